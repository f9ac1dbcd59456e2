package facts

import (
	"maps"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Most calls in a project have nothing to do with the event loop, and resolving them all would take
// longer than parsing. So a method call is resolved only if its name is that of an API which rules look
// for, or of something in the project that mentions one.

// eventful holds the last part of the name of each such API.
var eventful = map[string]bool{"exit": true, "pipe": true}

func noteEventful(api *API) {
	if api.Queue != Sync && api.Context != Request && api.Role != Pure || api.Blocks ||
		api.Role == Emit || api.Role == Spawn || api.File != NoFile {
		eventful[lastName(api.Name)] = true
	}
}

func lastName(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

// NewUnit prepares a parsed file to be added to a program.
func NewUnit(file *syntax.File) *Unit {
	unit := &Unit{File: file, eventful: map[string]bool{}}
	var named []syntax.Symbol // the variables of functions
	for n := range file.Root().All(syntax.Module, syntax.Function) {
		if n.Kind() == syntax.Module {
			unit.Modules = append(unit.Modules, n)
			unit.hasFSExtra = unit.hasFSExtra || slices.Contains(fsExtraSpecifiers, n.Name())
			continue
		}
		if n.Has(syntax.Async) {
			unit.noteAround(n.Last())
		}
		if symbol := VariableOf(n); symbol.Name() != "" {
			named = append(named, symbol)
		}
	}
	unit.purpose = purposeOf(unit)
	unit.noteAPIs()
	unit.noteGlobals()
	// The callers of those functions in this file count too.
	for _, name := range slices.Collect(maps.Keys(unit.eventful)) {
		for access := range file.Accesses(name) {
			if access.CalledBy().Exists() {
				unit.noteAround(access)
			}
		}
	}
	for _, symbol := range named {
		if unit.eventful[symbol.Name()] {
			for use := range symbol.Reads() {
				unit.noteAround(use)
			}
		}
	}
	return unit
}

// noteAPIs records what holds each mention of an API.
func (u *Unit) noteAPIs() {
	for symbol := range u.Symbols() {
		if !u.isImportedAPI(symbol) {
			continue
		}
		for ident := range symbol.Idents() {
			if ident.Parent().Kind() != syntax.Member {
				u.noteAround(ident)
			}
		}
	}
	for _, name := range u.Names() {
		if !u.isAPIName(name) {
			continue
		}
		if !eventful[name] {
			u.eventful[name] = true
		}
		for access := range u.Accesses(name) {
			if name != "get" || access.Parent().Last().Kind() == syntax.Function {
				u.noteAround(access)
			}
		}
	}
}

func (u *Unit) isAPIName(name string) bool {
	return eventful[name] || u.hasFSExtra && fsExtraNames[name]
}

// isImportedAPI reports whether a variable is a global or an import that has an API's name, or is an import
// of such an API under another name.
func (u *Unit) isImportedAPI(symbol syntax.Symbol) bool {
	decl := symbol.Decl()
	if holder := decl.Parent(); holder.Kind() == syntax.Property {
		return u.isAPIName(holder.Name())
	}
	if !decl.Exists() {
		return eventful[symbol.Name()]
	}
	init := symbol.Init()
	return init.Kind() == syntax.Member && u.isAPIName(init.Name()) || init.Kind() == syntax.Call && init.Callee().Name() == "promisify"
}

// noteAround records the names of the properties and functions that hold a node.
func (u *Unit) noteAround(n Node) {
	for n = n.Parent(); n.Exists(); n = n.Parent() {
		switch {
		case n.Is(syntax.Property, syntax.Field, syntax.Export, syntax.Function):
			u.eventful[n.Name()] = true
		case n.Is(syntax.Assign, syntax.Declarator):
			u.eventful[n.Child(0).Name()] = true
		}
	}
}

// mayMatter reports whether a call is worth resolving in a search for APIs and the helpers that use them.
func (f *Facts) mayMatter(call Node) bool {
	switch callee := call.Callee(); {
	case callee.Kind() != syntax.Member || len(f.extra) > 0:
		return !Param(callee).Exists()
	case isReflective(call), callee.Name() == "forEach", callee.Name() == "map",
		methods[callee.Name()] != nil && (Written(call.Arg(0)).Has(syntax.Async) || eventful[call.Arg(0).Name()]):
		return true
	default:
		return eventful[callee.Name()] || f.eventfulNames[callee.Name()] > 0
	}
}
