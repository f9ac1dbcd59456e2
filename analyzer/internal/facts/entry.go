package facts

import (
	"regexp"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/finding"
)

const (
	maxMakers  = 2  // calls that lead from a file's exports to a function
	maxHolders = 24 // objects, classes and functions looked at on the way there
)

// isPublic reports whether a function is among its file's exports, or is a method of one, under names
// that are not private by custom.
func (f *Facts) isPublic(fn Node) bool {
	entry := f.searchExports().entry(fn, 0)
	return entry != nil && !slices.ContainsFunc(append(entry.Export, FuncName(fn)), func(name string) bool { return strings.HasPrefix(name, "_") })
}

// entry says how to call a function from outside its file, by way of the fewest makers. It is nil if there is no way.
func (f *Facts) entry(fn Node) *finding.Entry {
	for makers := range maxMakers + 1 {
		if entry := f.searchExports().entry(fn, makers); entry != nil {
			return entry
		}
	}
	return nil
}

// exportSearch goes outwards from a value, through all that holds or returns it, to its file's exports.
// Each method returns an Entry with only its Maker and Export, and is told how many more makers it may use.
type exportSearch struct {
	*resolver
	seen map[Node]bool
}

func (f *Facts) searchExports() exportSearch { return exportSearch{f.near, map[Node]bool{}} }

// entry also fills in how the function is called.
func (s exportSearch) entry(fn Node, makers int) (entry *finding.Entry) {
	if fn.Kind() != syntax.Function || isHidden(fn) {
		return nil
	}
	class, name := ClassOf(fn), propertyName(fn)
	var self Value
	if class == fn && name != "" {
		self = only(s.receivers(At(fn)))
	}
	if self.Kind == Instance && self.Class != fn {
		entry = s.method(self.Class, name, makers)
	} else if entry = s.value(class, makers); entry != nil {
		entry.New = class != fn
	}
	if entry != nil {
		entry.File = fn.File().Path
		for _, param := range fn.Params() {
			entry.Params, entry.Reads = append(entry.Params, param.Bare().Name()), append(entry.Reads, propertiesRead(param.Bare()))
		}
	}
	return entry
}

// propertiesRead lists the first few properties that are read of a variable, or taken out of it by a pattern.
func propertiesRead(variable Node) (names []string) {
	const enough = 4
	for use := range variable.Symbol().Reads() {
		switch parent := use.Parent(); {
		case len(names) == enough:
			return names
		case parent.Kind() == syntax.Member:
			names = append(names, parent.Name())
		case parent.Kind() == syntax.Declarator && parent.Child(0).Kind() == syntax.Object:
			names = append(names, parent.Child(0).Child(0).Name())
		}
	}
	return names
}

// hiding matches TypeScript's modifiers before a member's name. The parser drops them.
var hiding = regexp.MustCompile(`\b(private|protected)([ \t]+(static|override|readonly|async|get))*[ \t*]+$`)

// isHidden reports whether a function is a member that only its own class may use.
func isHidden(fn Node) bool {
	const longestModifiers = 48
	member := fn.Parent()
	if member.Parent().Kind() != syntax.Class {
		return false
	}
	name := member.Span().Start
	return strings.HasPrefix(member.Name(), "#") || hiding.MatchString(fn.File().Text[max(name-longestModifiers, 0):name])
}

// method goes through the class if that can be had, and otherwise through an instance that the file makes
// or a class that inherits the method.
func (s exportSearch) method(class Node, name string, makers int) *finding.Entry {
	if s.isSpent(class) {
		return nil
	}
	if entry := s.value(class, makers); entry != nil {
		entry.Method, entry.New = name, true
		return entry
	}
	for _, use := range s.usesInFile(class) {
		var entry *finding.Entry
		if parent := use.Parent(); use.CalledBy().Kind() == syntax.New {
			entry = withProperty(s.value(parent, makers), name)
		} else if parent.Kind() == syntax.Class && len(s.definitions(Value{Kind: Instance, Class: parent}, name)) == 0 {
			entry = s.method(parent, name, makers)
		}
		if entry != nil {
			return entry
		}
	}
	return nil
}

func (s exportSearch) isSpent(value Node) bool { return s.seen[value] || len(s.seen) >= maxHolders }

func (s exportSearch) usesInFile(value Node) []Node {
	return slices.DeleteFunc(slices.Clone(s.flow(value).Uses), func(use Node) bool { return use.File() != value.File() })
}

// value prefers a use that exports the value itself.
func (s exportSearch) value(value Node, makers int) *finding.Entry {
	if s.isSpent(value) {
		return nil
	}
	s.seen[value] = true
	uses := s.usesInFile(value)
	for _, use := range uses {
		if path, found := exportedAs(use.Parent()); found {
			return &finding.Entry{Export: path}
		}
	}
	for _, use := range uses {
		if entry := s.outOf(use, makers); entry != nil {
			return entry
		}
	}
	return nil
}

func exportedAs(parent Node) (path []string, found bool) {
	switch target := parent.Child(0); {
	case parent.Kind() == syntax.Export:
		return []string{parent.Name()}, true
	case parent.Kind() == syntax.Assign && isModuleExports(target):
		return []string{}, true
	case parent.Kind() == syntax.Assign && target.Kind() == syntax.Member && target.Child(0).Name() == "exports":
		return []string{target.Name()}, true
	}
	return nil, false
}

// outOf goes on to the object that takes a use, or the function that returns it.
func (s exportSearch) outOf(use Node, makers int) *finding.Entry {
	parent := use.Parent()
	switch owner, target := parent.Parent(), parent.Child(0); {
	case parent.Kind() == syntax.Assign && target.Kind() == syntax.Member:
		return withProperty(s.object(target.Child(0), makers), target.Name())
	case parent.Kind() == syntax.Property && mixedInto(owner).Exists():
		return withProperty(s.object(mixedInto(owner), makers), parent.Name())
	case parent.Kind() == syntax.Property && (owner.Kind() == syntax.Object || parent.Has(syntax.Static)):
		return withProperty(s.value(owner, makers), parent.Name())
	case parent.Kind() == syntax.Return && makers > 0:
		if maker := s.entry(use.Func(), makers-1); maker != nil {
			return &finding.Entry{Maker: maker, Export: []string{}}
		}
	}
	return nil
}

// object goes on from where the object that an expression stands for is made.
func (s exportSearch) object(e Node, makers int) *finding.Entry {
	switch v := only(s.values(At(e))); {
	case !v.Exists() || v.File() != e.File():
	case v.Kind == Exports:
		return &finding.Entry{Export: []string{}}
	case v.Kind == Literal || v.Kind == Func || v.Kind == Instance:
		return s.value(v.Node, makers)
	}
	return nil
}

func withProperty(entry *finding.Entry, name string) *finding.Entry {
	if entry != nil {
		entry.Export = append(entry.Export, name)
	}
	return entry
}
