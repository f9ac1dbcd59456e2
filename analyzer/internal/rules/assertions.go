package rules

import (
	"cmp"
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

// isAssertedEmpty reports whether a test asserts that a value is not there yet, as `expect(called).toBe(false)` does.
func isAssertedEmpty(p *Pass, read step) bool {
	nameOf := func(call Node) string {
		if method := call.Method(); method != "" {
			return method
		}
		return p.Value(read.With(call.Callee())).Name
	}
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
		if name := cmp.Or(parent.Method(), p.Value(read.With(parent.Callee())).Name); parent.Kind() == syntax.Call &&
			(truthAssertion.MatchString(name) || comparingAssertion.MatchString(name) || matcher.MatchString(name)) {
			return true
		}
	}
	return false
}
