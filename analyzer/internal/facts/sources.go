package facts

import (
	"math"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Where a variable or a property gets its value from, one step back.

// greatest is the only one of some sources, or else the one that gives the greatest number.
func (f *Facts) greatest(sources []Expr) Expr {
	if len(sources) == 1 {
		return sources[0]
	}
	var best Expr
	greatest := math.Inf(-1)
	for _, source := range sources {
		if numbers, _ := f.AsNumbers(source); len(numbers) > 0 && slices.Max(numbers) > greatest {
			best, greatest = source, slices.Max(numbers)
		}
	}
	return best
}

// sources lists the expressions that are stored in a variable or a property, directly or through a pattern.
func (f *Facts) sources(operand Expr) (sources []Expr) {
	if definition := Definition(operand); definition.Exists() {
		return []Expr{definition}
	}
	if operand.Kind() == syntax.Member {
		return f.propertySources(operand.With(operand.Child(0)), operand.Name())
	}
	targets, _ := seenBy(operand.Node, targetsOf(operand.Node))
	if decl := operand.Symbol().Decl(); decl.Exists() && !operand.Symbol().Reassigned() {
		targets = []Node{decl}
	}
	for _, target := range targets {
		sources = append(sources, f.storedIn(Expr{target, operand.Frame.scope(target.Func())})...)
	}
	return sources
}

// storedIn lists what one assignment or declaration gives a target, which may be a part of a flat pattern.
func (f *Facts) storedIn(target Expr) (sources []Expr) {
	holder := patternAround(target.Node).Parent()
	given := target.With(holder.Child(1))
	if holder.Kind() != syntax.Declarator && holder.Op() != "=" || !given.Exists() {
		return nil
	}
	switch parent := target.Parent(); {
	case parent == holder:
		return []Expr{given}
	case parent.Kind() == syntax.Property && parent.Parent().Parent() == holder:
		return f.propertySources(given, parent.Name())
	case parent.Kind() == syntax.Array && parent.Parent() == holder:
		for _, array := range f.Values(given) {
			if item := array.Child(target.Position()); array.Node.Kind() == syntax.Array && item.Exists() {
				sources = append(sources, array.With(item))
			}
		}
	}
	return sources
}

// propertySources lists what the objects that an expression may be are given for a property.
func (f *Facts) propertySources(object Expr, name string) (sources []Expr) {
	for _, v := range f.Values(object) {
		if v.Kind != Literal && v.Kind != Instance || len(f.definitions(v, name)) > maxAssignments {
			continue
		}
		for _, definition := range f.definitions(v, name) {
			at := Expr{definition, f.far.makerFrame(v, definition)}
			if definition.Kind() == syntax.Member {
				sources = append(sources, f.storedIn(at)...)
			} else if definition.Child(0).Exists() && definition.Child(0).Kind() != syntax.Function {
				sources = append(sources, at.With(definition.Child(0)))
			}
		}
	}
	return sources
}
