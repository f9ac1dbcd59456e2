package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// IsOffered reports whether a function is there for code outside the project to call: it is exported under
// a name that is not private by custom, from a file that the project's entry points pass on.
func (f *Facts) IsOffered(fn Node) bool {
	isComputed := fn.Parent().Kind() == syntax.Property && fn.Parent().Name() == ""
	return !isComputed && !strings.HasPrefix(FuncName(fn), "_") && f.IsPublic(fn) && f.isPassedOn(f.unit(fn), maxHops)
}

// isPassedOn reports whether nothing imports a unit, or such a unit exports what it imports from it.
func (f *Facts) isPassedOn(unit *Unit, depth int) bool {
	return len(unit.importers) == 0 || depth > 0 && slices.ContainsFunc(unit.importers, func(importer *Unit) bool {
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
