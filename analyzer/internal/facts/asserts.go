package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The tests that stop a run by throwing, from an assertion or from a helper such as `ensureIdle()`.

// isAssertion reports whether a call is of `assert`, one of its methods, or a package's `invariant`.
func (f *Facts) isAssertion(call Expr) bool {
	callee := only(f.near.values(call.With(call.Callee())))
	return callee.Kind != Func && (strings.HasPrefix(callee.Name, "assert") || strings.HasSuffix(callee.Name, "invariant"))
}

// isAsserted reports whether a read goes into a test that throws when it fails.
func (f *Facts) isAsserted(read Step) bool {
	for parent, child := range read.Ancestors() {
		switch {
		case parent.Kind() == syntax.Call && parent.Parent().Kind() == syntax.Statement && f.isAssertion(read.With(parent)):
			compares := strings.HasSuffix(strings.ToLower(parent.Callee().Name()), "equal")
			return child == parent.Arg(0) || compares && child == parent.Arg(1)
		case parent.Kind() >= syntax.Declarator:
			return ThrowsOn(read.Node)
		}
	}
	return false
}

// ThrowsOn reports whether n is in the test of an `if` that has a branch which ends in a throw.
func ThrowsOn(n Node) bool {
	for parent, child := range n.Ancestors() {
		if parent.Kind() >= syntax.Declarator {
			return parent.Kind() == syntax.If && child == parent.Test() &&
				(leaves(parent.Child(1)) == syntax.Throw || leaves(parent.Child(2)) == syntax.Throw)
		}
	}
	return false
}

// assertedBefore lists the asserted reads that a run has got past when it takes a step.
func (f *Facts) assertedBefore(run *Run, step Step) (reads []Step) {
	if run.asserted == nil {
		run.asserted = []int{}
		for i := range run.Steps {
			if run.Steps[i].Does == Read && f.isAsserted(run.Steps[i]) {
				run.asserted = append(run.asserted, i)
			}
		}
	}
	first, _ := slices.BinarySearch(run.asserted, step.index-horizon)
	end, _ := slices.BinarySearch(run.asserted, step.index)
	for _, i := range run.asserted[first:end] {
		if read := run.Steps[i]; wholeTest(read).Dominates(step) && throwsPast(read, step) {
			reads = append(reads, read)
		}
	}
	return reads
}

// wholeTest puts a read in the place of the chain of `&&` and `||` that it is a part of.
func wholeTest(read Step) Step {
	for parent := range read.Ancestors() {
		if parent.Kind() >= syntax.Declarator {
			break
		}
		if parent.Kind() == syntax.Logical {
			read.Node = parent
		}
	}
	return read
}

// Asserted lists the reads that the assertions and throwing tests ahead of a step depend on.
func (f *Facts) Asserted(run *Run, step Step) (reads []Step) {
	for _, read := range f.assertedBefore(run, step) {
		reads = append(reads, run.Sources(read.Expr)...)
	}
	return reads
}

// Required lists those that a helper makes for a test of its own. What is handed to an assertion is only believed to hold.
func (f *Facts) Required(run *Run, step Step) (reads []Step) {
	for _, test := range f.assertedBefore(run, step) {
		for _, read := range run.Sources(test.Expr) {
			if ThrowsOn(test.Node) && read.Frame == test.Frame && !step.Frame.Within(test.Frame) {
				reads = append(reads, read)
			}
		}
	}
	return reads
}

// Checked lists the reads that are tested or asserted on the way to a step.
func (f *Facts) Checked(run *Run, step Step) []Step {
	return append(f.Tested(run, step), f.Asserted(run, step)...)
}

// throwsPast reports whether an error that is thrown at one step keeps a later one from being taken.
func throwsPast(thrower, later Step) bool {
	frame := Meet(thrower.Expr, later.Expr)
	for e := thrower.Expr; e.Frame != frame; e = e.Caller() {
		if Caught(e.Node) || e.Func().Has(syntax.Async) || e.Frame.Call.Kind() == syntax.New && !e.Frame.bound {
			return false // an async function, or a promise's executor, makes a rejection of it
		}
	}
	try := CatcherOf(thrower.In(frame))
	return !try.Exists() || try.Child(0).Contains(later.In(frame)) ||
		!try.Contains(later.In(frame)) && leaves(try.Child(1).Last()) != syntax.None
}
