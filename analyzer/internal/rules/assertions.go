package rules

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The names in the common assertion libraries.
var (
	truthAssertion     = regexp.MustCompile(`(^|\.)(assert|strict|ok)$`)
	comparingAssertion = regexp.MustCompile(`(?i)equals?$|^(is|same)$`)
	matcher            = regexp.MustCompile(`^to(Be|Equal|StrictEqual|HaveLength|$)`)
)

// isAssertedEmpty reports whether a test asserts that a value is not there yet, as `expect(called).toBe(false)` does.
func isAssertedEmpty(p *Pass, read step) bool {
	nameOf := func(call Node) string { return cmp.Or(call.Method(), p.Value(read.With(call.Callee())).Name) }
	if negation := read.Parent(); negation.Op() == "!" {
		return truthAssertion.MatchString(nameOf(negation.PassedTo()))
	}
	assertion := read.PassedTo()
	if chain := assertion.Parent(); chain.Kind() == syntax.Member && matcher.MatchString(chain.Name()) {
		for chain.Parent().Kind() == syntax.Member {
			chain = chain.Parent()
		}
		return isPlaceholder(p, read.With(chain.CalledBy().Arg(0)))
	}
	name := nameOf(assertion)
	return name == "notOk" || comparingAssertion.MatchString(name) &&
		slices.ContainsFunc(assertion.Args(), func(arg Node) bool { return isPlaceholder(p, read.With(arg)) })
}
