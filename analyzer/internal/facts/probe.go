package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/finding"
)

const (
	maxMains   = 3
	maxEntries = 3
	maxReached = 16 // functions searched for them
)

// Ways finds the files to run, and the exported functions to call, so that n may be reached.
func (f *Facts) Ways(n Node) (mains []string, entries []finding.Entry) {
	var tops []*Unit
	reached := map[Node]bool{}
	f.FirstRoute(n, func(route *Route) Choice {
		if route.Context == Startup {
			tops = append(tops, f.unit(route.Func))
		} else if !reached[route.Func] && len(entries) < maxEntries {
			entries = append(entries, f.entries(route.Func)...)
		}
		if reached[route.Func] = true; len(reached) > maxReached {
			return Ignore
		}
		return Follow
	})
	for _, top := range tops {
		for _, main := range append(f.startersOf(top), top.Path) {
			if len(mains) < maxMains && !slices.Contains(mains, main) {
				mains = append(mains, main)
			}
		}
	}
	return mains, entries
}

// startersOf finds the nearest file that imports a unit, at any remove, and that nothing imports.
func (f *Facts) startersOf(unit *Unit) []string {
	queue := []*Unit{unit}
	for i := 0; i < len(queue) && i < maxReached; i++ {
		importers := f.importers(queue[i].Root())
		if len(importers) == 0 {
			return []string{queue[i].Path}
		}
		queue = append(queue, importers...)
	}
	return nil
}

// IsPublic reports whether code outside a function's file can get at it.
func (f *Facts) IsPublic(fn Node) bool { return len(f.entries(fn)) > 0 }

// entries says how to call a function from outside its file, if it is exported.
func (f *Facts) entries(fn Node) []finding.Entry {
	if fn.Kind() != syntax.Function {
		return nil
	}
	entry := finding.Entry{File: fn.File().Path}
	for _, param := range fn.Params() {
		entry.Params = append(entry.Params, param.Bare().Name())
	}
	exported := ClassOf(fn)
	entry.New = exported != fn
	if name := propertyName(fn); !entry.New && name != "" {
		if self := only(f.near.receivers(At(fn))); self.Kind == Instance && self.Class != fn {
			exported, entry.Method, entry.New = self.Class, name, true
		}
	}
	path, found := f.exportPath(exported, 2)
	if !found || entry.Method != "" && entry.Method[0] == '#' {
		return nil
	}
	entry.Export = path
	return []finding.Entry{entry}
}

// exportPath finds the properties that lead from a file's exports to a value of that file.
func (f *Facts) exportPath(value Node, depth int) ([]string, bool) {
	for _, use := range f.near.flow(value).Uses {
		parent := use.Parent()
		target := parent.Child(0)
		switch {
		case use.File() != value.File():
		case parent.Kind() == syntax.Export:
			return []string{parent.Name()}, true
		case parent.Kind() == syntax.Assign && isModuleExports(target):
			return []string{}, true
		case parent.Kind() == syntax.Assign && target.Kind() == syntax.Member && target.Child(0).Name() == "exports":
			return []string{target.Name()}, true
		case parent.Kind() == syntax.Property && depth > 0 && (parent.Parent().Kind() == syntax.Object || parent.Has(syntax.Static)):
			if path, found := f.exportPath(parent.Parent(), depth-1); found {
				return append(path, parent.Name()), true
			}
		}
	}
	return nil, false
}

func propertyName(fn Node) string {
	switch parent := fn.Parent(); {
	case parent.Is(syntax.Property, syntax.Field):
		return parent.Name()
	case parent.Kind() == syntax.Assign && parent.Child(0).Kind() == syntax.Member:
		return parent.Child(0).Name()
	}
	return ""
}

// FuncName is what the user calls a function or class. It is empty for an anonymous one.
func FuncName(fn Node) string {
	fn = ClassOf(fn)
	switch name := propertyName(fn); {
	case fn.Name() != "":
		return fn.Name()
	case name != "":
		return name
	case fn.Parent().Is(syntax.Declarator, syntax.Assign):
		return fn.Parent().Child(0).Name()
	}
	return ""
}
