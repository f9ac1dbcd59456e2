package facts

import (
	"regexp"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// State that a project keeps on the global object. `globalThis.db`, `global.db` and a bare `db` are one place, in
// all the files that imports connect.

// globalKey starts the Path of such a place, which keeps it apart from the exports of the file that is its Root.
const globalKey = ".@global"

// isGlobalObject recognises `globalThis`, `global` and a constant that holds either.
func isGlobalObject(n Node) bool {
	if n.Kind() == syntax.Ident && n.Symbol().Decl().Exists() && !n.Symbol().Reassigned() {
		n = n.Symbol().Init()
	}
	return n.Kind() == syntax.Ident && namesGlobalObject(n.Symbol())
}

func namesGlobalObject(symbol syntax.Symbol) bool {
	return !symbol.Decl().Exists() && (symbol.Name() == "globalThis" || symbol.Name() == "global")
}

// builtIn matches what Node has or may come to have as a global. Assigning to one patches the platform.
var builtIn = regexp.MustCompile(`^([A-Z]+[a-z].*|JSON|URL|console|process|fetch|crypto|performance|navigator|localStorage|sessionStorage|` +
	`(set|clear)(Timeout|Interval|Immediate)|queueMicrotask|structuredClone|atob|btoa|eval|(de|en)codeURI.*|parse(Int|Float)|require|module|exports|__dirname|__filename|window|self)$`)

// noteGlobals records the globals that the file assigns to.
func (u *Unit) noteGlobals() {
	for symbol := range u.Symbols() {
		if namesGlobalObject(symbol) {
			u.noteProperties(symbol)
		} else if symbol.Reassigned() && !symbol.Decl().Exists() {
			u.globals = append(u.globals, symbol.Name())
		}
	}
	slices.Sort(u.globals)
	u.globals = slices.DeleteFunc(slices.Compact(u.globals), builtIn.MatchString)
}

// noteProperties records those set through a name of the global object. They may be any at all if the file uses a
// computed key or hands the object on.
func (u *Unit) noteProperties(object syntax.Symbol) {
	for use := range object.Reads() {
		switch parent := use.Parent(); {
		case parent.Kind() == syntax.Member && parent.Has(syntax.Target):
			u.globals = append(u.globals, parent.Name())
		case parent.Kind() == syntax.Declarator && namesGlobalObject(object) && isGlobalObject(parent.Child(0)):
			u.noteProperties(parent.Child(0).Symbol())
		case parent.Kind() == syntax.Index && parent.Has(syntax.Target), parent.Is(syntax.Assign, syntax.Declarator), use.PassedTo().Exists():
			u.globals = append(u.globals, anyKey)
		}
	}
}

// global is the place of the global that an identifier or property names, if the project sets it by name alone.
func (p *Program) global(n Node) Place {
	home := p.firstToSet(n.Name(), n)
	if home == nil || p.firstToSet(anyKey, n) != nil {
		return Place{}
	}
	return Place{Root: home.Root(), Path: globalKey + "." + n.Name()}
}

// platformKey starts the Path of a place that platformObject gives.
const platformKey = ".@platform"

// platformObject is a place for `process` or the global object itself, within one file. Node and other files use them
// too, so only pruned facts have it: state that is kept there can excuse a finding but make none.
func (f *Facts) platformObject(n Node) Place {
	switch {
	case f.pruning == nil:
	case isGlobalObject(n):
		return Place{Root: n.File().Root(), Path: platformKey + "Global"}
	case n.Name() == "process":
		return Place{Root: n.File().Root(), Path: platformKey + "Process"}
	}
	return Place{}
}

// firstToSet is the first of the units connected with n's that assigns to a global.
func (p *Program) firstToSet(name string, n Node) *Unit {
	for _, unit := range p.globals[name] {
		if unit.group == p.unit(n).group {
			return unit
		}
	}
	return nil
}

// globalUsers lists the units that may write to a global, or to a part of it.
func (p *Program) globalUsers(name string, root Node) []*Unit {
	users := p.users(name, root)
	for _, unit := range p.globals[name] {
		if unit.group == p.unit(root).group && !slices.Contains(users, unit) {
			users = append(users, unit)
		}
	}
	return users
}
