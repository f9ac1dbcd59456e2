package facts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Changes reports whether a call writes, moves or removes the file at a path, or moves or removes a folder above it.
func (f *Facts) Changes(call Call, path Expr) bool {
	own, access := f.FileOf(call)
	if access == WritesFile && f.SamePath(own, path) || call.Creates && f.SamePath(call.With(call.Arg(1)), path) {
		return true
	}
	switch call.Verb() {
	case "rename":
		return f.isInside(path, own) || f.isInside(path, call.With(call.Arg(1)))
	case "rm", "rmdir":
		return f.turnsOn(call, "recursive") && f.isInside(path, own)
	}
	return false
}

// Verb is what the callback, promise and synchronous forms of a file API have in common.
func (c Call) Verb() string {
	return strings.TrimSuffix(lastName(c.Title()), "Sync")
}

// turnsOn reports whether the options in a call's second argument set a switch.
func (f *Facts) turnsOn(call Call, option string) bool {
	value, _ := f.Option(call.With(call.Arg(1)), option)
	return value.Exists() && !isFalsy(value.Node)
}

// isInside reports whether a path is spelled as a folder's and then more, or the folder as its `dirname`.
func (f *Facts) isInside(path, folder Expr) bool { return f.depthIn(path, folder) > 0 }

// depthIn is how many levels a path is seen to lie below a folder, or 0.
func (f *Facts) depthIn(path, folder Expr) int {
	folder = Original(folder)
	if !folder.Arg(1).Exists() && f.Call(folder).Is("path.dirname") && f.SamePath(folder.With(folder.Arg(0)), path) {
		return 1
	}
	if above := f.Text(folder); above != "" {
		if rest, found := strings.CutPrefix(f.Text(path), strings.TrimSuffix(above, "/")+"/"); found && rest != "" && !climbs(rest) {
			return strings.Count(rest, "/") + 1
		}
	}
	depth := 0
	for range maxHops {
		if path = Original(path); climbs(path.Source()) {
			break
		}
		if f.extendsJoin(path, folder) {
			return depth + len(path.Args()) - len(folder.Args())
		}
		base, levels := f.baseOf(path)
		if !base.Exists() {
			break
		}
		if path, depth = base, depth+levels; f.SamePath(path, folder) {
			return depth
		}
	}
	return 0
}

// climbs finds a `..` in a path, or in the code that spells one.
func climbs(text string) bool { return strings.Contains(strings.ReplaceAll(text, "...", ""), "..") }

// baseOf splits a path that is put together into the folder with which it begins, and the number of levels that it adds.
func (f *Facts) baseOf(path Expr) (folder Expr, levels int) {
	switch {
	case f.Call(path).Is("path.join", "path.resolve") && path.Arg(1).Exists():
		return path.With(path.Arg(0)), len(path.Args()) - 1
	case path.Kind() == syntax.Template && strings.HasPrefix(path.Source(), "`${"+path.Child(0).Source()+"}/"):
		return path.With(path.Child(0)), strings.Count(path.Source(), "/")
	case path.Kind() == syntax.Binary && path.Op() == "+":
		if rest := f.Text(path.With(path.Child(1))); strings.HasPrefix(rest, "/") {
			return path.With(path.Child(0)), strings.Count(rest, "/")
		}
		return f.baseOf(path.With(path.Child(0)))
	}
	return Expr{}, 0
}

// extendsJoin reports whether a path joins the same parts as a folder does, and then more.
func (f *Facts) extendsJoin(path, folder Expr) bool {
	parts, shared := path.Args(), folder.Args()
	return len(shared) > 0 && len(parts) > len(shared) &&
		slices.EqualFunc(parts[:len(shared)], shared, func(a, b Node) bool { return f.SamePath(path.With(a), folder.With(b)) }) &&
		f.Call(folder).Is("path.join", "path.resolve") && f.Call(path).API == f.Call(folder).API
}

// SamePath reports whether two expressions surely give the same text.
func (f *Facts) SamePath(a, b Expr) bool {
	if a, b = Original(a), Original(b); a != b {
		a, b = Original(cmp.Or(f.Formula(a), a)), Original(cmp.Or(f.Formula(b), b))
	}
	switch {
	case !a.Exists() || a.Kind() != b.Kind():
		return a.Exists() && b.Exists() && f.Text(a) != "" && f.Text(a) == f.Text(b)
	case a == b:
		return true
	case a.Kind() == syntax.String:
		return a.Name() == b.Name()
	case a.Is(syntax.Ident, syntax.Member):
		p, q := f.Place(a), f.Place(b)
		return p.Overlaps(q) && p.Path == q.Path && !p.Keyed() || f.takeSameItems(a, b)
	}
	return a.AlikeBy(b.Node, func(x, y Node) bool { return x.Name() == y.Name() || f.takeSameItems(a.With(x), b.With(y)) }) && f.sameOperands(a, b)
}

// Formula is what a call of a plain function gives, if the function does nothing but return it.
func (f *Facts) Formula(call Expr) Expr {
	if call.Kind() != syntax.Call || call.Method() != "" {
		return Expr{}
	}
	result := f.soleResultOf(only(f.Call(call).Funcs), call)
	if !result.Exists() || usesArguments(result.Node) {
		return Expr{}
	}
	return result
}

// takeSameItems reports whether two variables are those of two loops that each go over all of one list, which stays as it is.
func (f *Facts) takeSameItems(a, b Expr) bool {
	if a.Kind() != syntax.Ident || a.Symbol() == b.Symbol() {
		return false
	}
	list := ListBehind(a.Node)
	takesAll := func(item Node) bool {
		loop, own := item.Symbol().Decl().Parent(), ListBehind(item)
		isFirst := loop.Kind() == syntax.Function && loop.Child(0) == item.Symbol().Decl() && GivenTo(loop).Receiver() == own
		return own.Symbol() == list.Symbol() && own.Func() == list.Func() && (isFirst || loop.Child(0) == own) &&
			!item.Symbol().Reassigned() && !hasBranches(loop)
	}
	return list.Kind() == syntax.Ident && takesAll(a.Node) && takesAll(b.Node) && !list.Symbol().Reassigned() && !f.near.isEdited(list.Symbol().Init())
}

// sameOperands compares the variables of two expressions that are spelled alike.
func (f *Facts) sameOperands(a, b Expr) bool {
	for effect := range a.All(syntax.Call, syntax.New, syntax.Update, syntax.Assign) {
		if f.Call(a.With(effect)).Role != Pure {
			return false
		}
	}
	return slices.EqualFunc(slices.Collect(a.All(syntax.Ident)), slices.Collect(b.All(syntax.Ident)), func(x, y Node) bool {
		p, q := Original(a.With(x)), Original(b.With(y))
		return p == q || x.Symbol() == y.Symbol() && !x.Symbol().Decl().Exists() || p.Is(syntax.String, syntax.Ident) && f.SamePath(p, q)
	})
}
