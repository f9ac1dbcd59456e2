package facts

import "github.com/looplint/looplint/analyzer/internal/syntax"

// Calls whose callee may be either of two APIs, as in `(sync ? fs.readFileSync : fs.promises.readFile)(file)`.

// areOpposed reports whether only one of two APIs blocks, or whether they schedule for different phases.
func areOpposed(a, b *API) bool {
	return a.Blocks != b.Blocks || isScheduler(a) && isScheduler(b) && max(a.Queue, Microtask) != max(b.Queue, Microtask)
}

func isScheduler(api *API) bool { return api.Queue >= Tick && api.Queue <= Immediate }

// oneOf is the API that stands for a callee which may be two opposed ones, or none if that would be a guess. The second
// operand of `||` is a fallback. A branch that blocks is judged like one of an `if`: see callsTheOther.
func oneOf(callee Expr, first, second *API) *API {
	switch {
	case callee.Kind() == syntax.Logical, callee.Kind() == syntax.Conditional && first.Blocks:
		return first
	case callee.Kind() == syntax.Conditional && second.Blocks:
		return second
	}
	return noAPI
}

// callsTheOther reports whether the frame of a blocking call makes its callee's `?:` take a branch that does not block.
func (f *Facts) callsTheOther(call Expr) bool {
	if call.Kind() != syntax.Call {
		return false
	}
	choice := Original(call.With(call.Callee()))
	if choice.Kind() != syntax.Conditional || !f.Call(call).Blocks {
		return false
	}
	for i := 1; i <= 2; i++ {
		taken := f.far.api(f.Value(choice.With(choice.Child(3 - i))).Name)
		if taken != nil && !taken.Blocks && f.fails(branchGuard(choice, choice.Child(i))) {
			return true
		}
	}
	return false
}
