package rules

import (
	"regexp"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The names in the common assertion libraries.
var (
	truthAssertion     = regexp.MustCompile(`(^|\.)(assert|strict|ok)$`)
	comparingAssertion = regexp.MustCompile(`(?i)equals?$|^(is|same)$`)
	matcher            = regexp.MustCompile(`^to(Be|Equal|StrictEqual|HaveLength|$)`)
)

// assertionName is the method that a call names, or else the function that it stands for.
func assertionName(p *Pass, c expr) string {
	if method := c.Method(); method != "" {
		return method
	}
	return p.Value(c.With(c.Callee())).Name
}

// isAssertedEmpty reports whether a test asserts that a value is not there yet, as `expect(called).toBe(false)` does.
func isAssertedEmpty(p *Pass, read step) bool {
	if negation := read.Parent(); negation.Op() == "!" {
		return truthAssertion.MatchString(assertionName(p, read.With(negation.PassedTo())))
	}
	assertion := read.PassedTo()
	if chain := assertion.Parent(); chain.Kind() == syntax.Member && matcher.MatchString(chain.Name()) {
		for chain.Parent().Kind() == syntax.Member {
			chain = chain.Parent()
		}
		return isPlaceholder(p, read.With(chain.CalledBy().Arg(0)))
	}
	name := assertionName(p, read.With(assertion))
	return name == "notOk" || comparingAssertion.MatchString(name) &&
		slices.ContainsFunc(assertion.Args(), func(arg Node) bool { return isPlaceholder(p, read.With(arg)) })
}

// forbidsEarlyCall reports whether a flag only records that a callback has run, and it is an error to find it raised.
func forbidsEarlyCall(p *Pass, read, write step) bool {
	check := read.Parent()
	if check.Kind() != syntax.If || write.Stored().Source() != "true" || len(p.GuardsWithin(facts.At(write.Site().Node), Node{})) > 0 {
		return false
	}
	for n := range check.Child(1).Own(syntax.Throw, syntax.New, syntax.Call) {
		if n.Kind() == syntax.Throw || strings.HasSuffix(n.Callee().Name(), "Error") || n.Callee().Name() == "fail" {
			return true
		}
	}
	return false
}

// isInAssertion reports whether a read goes into an assertion of any kind.
func isInAssertion(p *Pass, read step) bool {
	for parent := range read.Ancestors() {
		if parent.Kind() >= syntax.Declarator {
			break
		}
		if parent.Kind() != syntax.Call {
			continue
		}
		if name := assertionName(p, read.With(parent)); truthAssertion.MatchString(name) || comparingAssertion.MatchString(name) || matcher.MatchString(name) {
			return true
		}
	}
	return false
}
