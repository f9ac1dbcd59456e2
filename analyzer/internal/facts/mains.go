package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

const (
	maxMains     = 3
	maxImporters = 64 // files looked at on the way out from a top level
)

// mainsOf lists the files to run so that some top levels run too. Those that start a server come first, though
// they leave room for one more. Tests come last.
func mainsOf(tops []*Unit) (mains []string) {
	add := func(most int, units ...*Unit) {
		for _, unit := range units {
			if len(mains) < most && !slices.Contains(mains, unit.Path) {
				mains = append(mains, unit.Path)
			}
		}
	}
	addWithStarters := func(most int, units []*Unit) {
		for _, unit := range units {
			if len(mains) < most {
				add(most, starterOf(unit), unit)
			}
		}
	}
	programs := slices.DeleteFunc(slices.Clone(tops), isTest)
	addWithStarters(maxMains-1, servers(withImporters(programs...)))
	addWithStarters(maxMains, programs)
	add(maxMains, tops...)
	return mains
}

// withImporters adds the files that import some units, at any remove, the nearest first. It leaves out tests.
func withImporters(units ...*Unit) []*Unit {
	units = slices.Clip(units)
	for i := 0; i < len(units); i++ {
		for _, importer := range units[i].importers {
			if len(units) < maxImporters && !slices.Contains(units, importer) && !isTest(importer) {
				units = append(units, importer)
			}
		}
	}
	return units
}

// servers picks the units that call `listen`, first those that do so at their top level.
func servers(units []*Unit) (found []*Unit) {
	for _, wanted := range []purpose{listensAtOnce, listensLater} {
		for _, unit := range units {
			if unit.purpose == wanted {
				found = append(found, unit)
			}
		}
	}
	return found
}

// starterOf is the nearest file that leads to a unit and that only tests import. If there is none, it is the unit.
func starterOf(unit *Unit) *Unit {
	for _, candidate := range withImporters(unit) {
		if !slices.ContainsFunc(candidate.importers, func(importer *Unit) bool { return !isTest(importer) }) {
			return candidate
		}
	}
	return unit
}

// purpose is what a file is for, as far as that bears on running it. Of two that apply, the later counts.
type purpose uint8

const (
	listensLater purpose = iota + 1
	listensAtOnce
	importsTestRunner
	usesTestGlobals
)

var (
	testModules = []string{"node:test", "vitest", "@jest/globals", "mocha", "ava", "tap", "tape", "uvu"}
	testGlobals = []string{"describe", "xdescribe", "suite", "it", "test", "jest", "beforeAll", "beforeEach", "before"}
)

func isTest(unit *Unit) bool { return unit.purpose >= importsTestRunner }

// needsTestRunner reports whether a unit throws when it is run alone.
func needsTestRunner(unit *Unit) bool { return unit.purpose == usesTestGlobals }

func purposeOf(unit *Unit) (found purpose) {
	for symbol := range unit.Symbols() {
		if symbol.Decl().Exists() || !slices.Contains(testGlobals, symbol.Name()) {
			continue
		}
		for use := range symbol.Reads() {
			if use.Func().Kind() == syntax.Program && use.Parent().Is(syntax.Call, syntax.Member) && !IsConditional(use) {
				return usesTestGlobals
			}
		}
	}
	if slices.ContainsFunc(unit.Modules, func(module Node) bool { return slices.Contains(testModules, module.Name()) }) {
		return importsTestRunner
	}
	for listen := range unit.Accesses("listen") {
		if found = listensLater; listen.Func().Kind() == syntax.Program {
			return listensAtOnce
		}
	}
	return found
}
