package facts

import (
	"path"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// IsOffered reports whether a function is there for code outside the project to call: it is exported under
// a name that is not private by custom, from a file that the project's entry points pass on.
func (f *Facts) IsOffered(fn Node) bool {
	isComputed := fn.Parent().Kind() == syntax.Property && fn.Parent().Name() == ""
	return !isComputed && f.isPublic(fn) && f.isPassedOn(f.unit(fn), maxHops)
}

// isEntry reports whether nothing imports a unit that is near the project's top, or is an index. Deeper
// down, such files are plug-ins that are loaded by name.
func (u *Unit) isEntry() bool {
	return len(u.importers) == 0 && (strings.Count(u.Path, "/") < 2 || strings.HasPrefix(path.Base(u.Path), "index."))
}

// isPassedOn reports whether a unit is an entry point, or one exports what it imports from it.
func (f *Facts) isPassedOn(unit *Unit, depth int) bool {
	return unit.isEntry() || depth > 0 && slices.ContainsFunc(unit.importers, func(importer *Unit) bool {
		return slices.ContainsFunc(importer.Modules, func(module Node) bool {
			return f.imported(module) == unit && isReexported(module, maxHops)
		}) && f.isPassedOn(importer, depth-1)
	})
}

// isReexported reports whether an import, or a part of it, ends up among its file's exports.
func isReexported(value Node, depth int) bool {
	for parent, child := range value.Ancestors() {
		switch {
		case parent.Is(syntax.Export, syntax.ExportAll):
			return true
		case parent.Kind() == syntax.Assign:
			return isModuleExports(parent.Child(0)) || parent.Child(0).Child(0).Name() == "exports"
		case parent.Kind() == syntax.Declarator && depth > 0:
			for variable := range parent.Child(0).All(syntax.Ident) {
				for use := range variable.Symbol().Reads() {
					if isReexported(use, depth-1) {
						return true
					}
				}
			}
			return false
		case !parent.Is(syntax.Member, syntax.Property, syntax.Object, syntax.Spread) || child.CalledBy().Exists():
			return false
		}
	}
	return false
}
