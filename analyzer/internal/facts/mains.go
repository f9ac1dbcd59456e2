package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

const maxMains = 3

// mainsOf lists the files to run so that some top levels run too. Tests come last.
func (f *Facts) mainsOf(tops []*Unit) (mains []string) {
	var programs, tests []*Unit
	for _, top := range tops {
		if isTest(top) {
			tests = append(tests, top)
		} else {
			programs = append(programs, f.starterOf(top), top)
		}
	}
	for _, unit := range append(programs, tests...) {
		if len(mains) < maxMains && !slices.Contains(mains, unit.Path) {
			mains = append(mains, unit.Path)
		}
	}
	return mains
}

// starterOf finds a file that imports a unit, at any remove, and that only tests import. It is the nearest
// one that comes by a call of `listen`, or else the nearest. Failing both, it is the unit.
func (f *Facts) starterOf(unit *Unit) *Unit {
	type chain struct {
		*Unit
		listens bool
	}
	var starters []*Unit
	queue := []chain{{unit, false}}
	for i := 0; i < len(queue) && i < maxReached; i++ {
		listens, before := queue[i].listens || queue[i].accesses("listen"), len(queue)
		for _, importer := range queue[i].importers {
			if !isTest(importer) {
				queue = append(queue, chain{importer, listens})
			}
		}
		if len(queue) == before && listens {
			return queue[i].Unit
		} else if len(queue) == before {
			starters = append(starters, queue[i].Unit)
		}
	}
	return append(starters, unit)[0]
}

var (
	testModules = []string{"node:test", "vitest", "@jest/globals", "mocha", "ava", "tap", "tape", "uvu"}
	testGlobals = []string{"describe", "xdescribe", "suite", "it", "test", "jest"}
)

func isTest(unit *Unit) bool {
	return needsTestRunner(unit) || slices.ContainsFunc(unit.Modules, func(module Node) bool { return slices.Contains(testModules, module.Name()) })
}

// needsTestRunner reports whether a unit's top level calls a global that only a test runner provides.
func needsTestRunner(unit *Unit) bool {
	for call := range unit.Root().Own(syntax.Call) {
		callee := rootOf(At(call.Callee()))
		if callee.Kind() == syntax.Ident && !callee.Symbol().Decl().Exists() && slices.Contains(testGlobals, callee.Name()) {
			return true
		}
	}
	return false
}
