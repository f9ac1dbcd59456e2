package rules

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
)

// isTestBody recognises `test('name', async () => …)` and a test's hooks, which a rejection fails whenever it comes.
func isTestBody(p *Pass, fn Node) bool {
	return isGivenToRunner(p, fn, 0, "beforeEach", "afterEach", "beforeAll", "afterAll") || isGivenToRunner(p, fn, 1, "test", "it")
}

// isTestCode reports whether a node is in a test, a hook or a suite.
func isTestCode(p *Pass, n Node) bool {
	for fn := n.Func(); fn.Exists(); fn = fn.Func() {
		if isTestBody(p, fn) || isGivenToRunner(p, fn, 1, "describe", "suite") {
			return true
		}
	}
	return false
}

func isGivenToRunner(p *Pass, fn Node, position int, names ...string) bool {
	test, body := facts.GivenThrough(fn)
	return body == facts.Written(test.Arg(position)) &&
		slices.ContainsFunc(strings.Split(p.Value(facts.At(test.Callee())).Name, "."), func(name string) bool { return slices.Contains(names, name) })
}
