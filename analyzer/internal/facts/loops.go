package facts

import "github.com/looplint/looplint/analyzer/internal/syntax"

// Advances reports whether a loop plainly changes a variable that its condition needs, as nearly all
// loops do. It spares those a closer look.
func Advances(loop Node) bool {
	for logical := range loop.Test().Own(syntax.Logical) {
		if logical.Op() != "&&" {
			return false
		}
	}
	for target := range loop.Own(syntax.Ident) {
		change := target.Parent()
		if target.Has(syntax.Target) && change.Is(syntax.Assign, syntax.Update) && Mentions(loop.Test(), target.Symbol()) &&
			(!replaces(change) || Mentions(change.Child(1), target.Symbol())) {
			return true
		}
	}
	return false
}

// Rounds is how often the innermost body of a counting loop runs, with the loops in it. It is 0 unless
// the bounds are constant and nothing leaves early.
func (f *Facts) Rounds(loop Node) float64 {
	rounds := f.ownRounds(loop)
	if rounds == 0 {
		return 0
	}
	inner := 1.0
	for nested := range loop.Body().Own(syntax.While) {
		if nested.Loop() == loop {
			inner = max(inner, f.Rounds(nested))
		}
	}
	return rounds * inner
}

func (f *Facts) ownRounds(loop Node) float64 {
	test := loop.Test()
	counter := test.Child(0).Symbol()
	if test.Child(0).Kind() == syntax.Update {
		counter = test.Child(0).Child(0).Symbol()
	}
	if test.Kind() != syntax.Binary || !counter.Init().Exists() || test.Child(1).Name() == "length" || len(Exits(loop)) > 0 {
		return 0
	}
	if bound := test.Child(1); loop.Size() > smallHelper/2 && only(f.near.values(At(bound))).Kind == Unknown {
		return 0 // not worth a search of the callers
	}
	limit, limited := f.Number(At(test.Child(1)))
	if !limited {
		return 0
	}
	start, started := f.Number(At(counter.Init()))
	stride := f.stride(loop, counter)
	if !started || stride == 0 {
		return 0
	}
	return max((limit-start)/stride, 0)
}

// isAlwaysEntered reports whether a loop's body is sure to run at least once.
func (f *Facts) isAlwaysEntered(loop Node) bool {
	test := loop.Test()
	switch {
	case loop.Kind() == syntax.ForEach:
		first := loop.Child(0).Child(0)
		return loop.Child(0).Kind() == syntax.Array && first.Exists() && first.Kind() != syntax.Spread
	case loop.Kind() == syntax.DoWhile:
		return true
	case test.Op() == "<" || test.Op() == "<=":
		initial := test.Child(0).Symbol().Init()
		start, started := f.Number(At(initial))
		limit, limited := f.Number(At(test.Child(1)))
		return loop.Child(0).Contains(initial) && started && limited && start < limit
	}
	return alwaysPasses(test)
}

// alwaysPasses recognises the test of `for (;;)`, `while (true)` and `while (1)`.
func alwaysPasses(test Node) bool {
	return !test.Exists() || test.Is(syntax.Boolean, syntax.Number) && !isFalsy(test)
}

// stride is what each round adds to a counter, or 0 if that is not constant.
func (f *Facts) stride(loop Node, counter syntax.Symbol) float64 {
	var stride float64
	for target := range counter.Targets() {
		if target == counter.Decl() {
			continue
		}
		change := target.Parent()
		op, operand := change.Op(), change.Child(1)
		if op == "=" && operand.Kind() == syntax.Binary && operand.Child(0).Symbol() == counter {
			op, operand = operand.Op()+"=", operand.Child(1)
		}
		amount, _ := f.Number(At(operand))
		if stride != 0 || !loop.Contains(change) {
			return 0
		}
		stride = map[string]float64{"++": 1, "--": -1, "+=": amount, "-=": -amount}[op]
	}
	return stride
}

// AsCalled lists a node as it stands, and as the first few callers of its function run it, with their arguments.
func (f *Facts) AsCalled(n Node) []Expr {
	forms := []Expr{At(n)}
	if len(n.Func().Params()) == 0 {
		return forms
	}
	for _, link := range f.Links(n.Func()) {
		if link.Direct && len(forms) < maxHops {
			forms = append(forms, Expr{n, f.enterLink(link, nil)})
		}
	}
	return forms
}

// Interruptions are what can keep a loop from running all its rounds in one go.
type Interruptions struct{ Suspends, Exits bool }

// Interruptions remembers its answer, as it is asked for each operation in a loop and has to read the whole loop.
func (f *Facts) Interruptions(loop Node) Interruptions {
	found, known := f.interrupts[loop]
	if !known {
		found = Interruptions{Suspends(loop), len(Exits(loop)) > 0}
		f.interrupts[loop] = found
	}
	return found
}
