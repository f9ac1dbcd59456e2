package facts

import (
	"iter"
	"slices"
	"sort"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Sources lists the reads that an expression's value comes from, looking through local variables.
// Each is a step of the run, so it is known when it happened.
func (r *Run) Sources(e Expr) []Step {
	if _, known := r.sources[e]; !known {
		if r.sources == nil {
			r.sources = map[Expr][]Step{}
		}
		r.sources[e] = r.findSources(e)
	}
	return r.sources[e]
}

// maxSources bounds the reads that one value is traced to.
const maxSources = 48

func (r *Run) findSources(e Expr) []Step {
	var sources []Step
	queue, seen := []Expr{e}, map[Expr]bool{}
	for ; len(queue) > 0 && len(sources) < maxSources; queue = queue[1:] {
		for _, read := range r.Inside(queue[0], Read) {
			sources = append(sources, read)
			if variable := rootOf(read.Expr); !seen[variable] && variable.Kind() == syntax.Ident {
				seen[variable] = true
				queue = append(queue, r.assignedBefore(variable)...)
			}
		}
	}
	return sources[:min(len(sources), maxSources)]
}

func rootOf(e Expr) Expr {
	for e.Is(syntax.Member, syntax.Index) {
		e.Node = e.Child(0)
	}
	return e
}

// assignedBefore lists what a local variable was given before a use of it.
func (r *Run) assignedBefore(use Expr) []Expr {
	scope := use.Frame.scope(use.Symbol().Decl().Func())
	if !scope.Within(r.Frame) {
		return nil
	}
	if arg, known := scope.argument(Param(use.Node)); known && Param(use.Node).Exists() && scope != r.Frame {
		return []Expr{arg}
	}
	var values []Expr
	for target := range use.Symbol().Targets() {
		if holder := patternAround(target).Parent(); holder.Is(syntax.Declarator, syntax.Assign) && holder.Before(use.Node) {
			values = append(values, Expr{holder.Child(1), scope})
		} else if holder.Kind() == syntax.ForEach {
			values = append(values, Expr{holder.Child(0), scope})
		}
	}
	for _, item := range gatheredBefore(use.Node) {
		values = append(values, Expr{item, scope})
	}
	return values
}

// gatheredBefore lists what a function has pushed on to a list of its own, which began empty, before a use of it.
func gatheredBefore(use Node) (items []Node) {
	list := use.Symbol().Init()
	if !isEmptyArray(list) || IsTop(list.Func()) {
		return nil
	}
	looked := 0
	for read := range use.Symbol().Reads() {
		if looked++; !read.Before(use) || looked > maxSources {
			break
		}
		if push := read.MethodCall(); push.Method() == "push" && push.Func() == list.Func() {
			items = append(items, push.Args()...)
		}
	}
	return items
}

// During lists the steps that evaluating an expression takes, in helpers too.
func (r *Run) During(e Expr) []Step {
	steps := r.within(e.Frame)
	steps = steps[sort.Search(len(steps), func(i int) bool {
		n := steps[i].In(e.Frame)
		return e.Contains(n) || !n.Before(e.Node)
	}):]
	return steps[:sort.Search(len(steps), func(i int) bool { return !e.Contains(steps[i].In(e.Frame)) })]
}

// Inside lists those of them that have one action.
func (r *Run) Inside(e Expr, action Action) []Step {
	var steps []Step
	for _, step := range r.During(e) {
		if step.Does == action {
			steps = append(steps, step)
		}
	}
	return steps
}

// Tested lists the reads on which it depends whether a step of the run happens.
func (f *Facts) Tested(run *Run, step Step) []Step { return slices.Collect(f.tested(run, step)) }

// TestedAfter lists those of them that come after an earlier step.
func (f *Facts) TestedAfter(run *Run, earlier, step Step) []Step {
	reads := slices.Collect(run.readsOf(f.GuardsSince(earlier.Expr, step.Expr, run.Frame)))
	return slices.DeleteFunc(reads, func(read Step) bool { return !earlier.Precedes(read) })
}

func (f *Facts) tested(run *Run, step Step) iter.Seq[Step] {
	return run.readsOf(f.Guards(step.Expr, run.Frame))
}

func (r *Run) readsOf(guards []Guard) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		for _, guard := range guards {
			if guard.Kind() == syntax.Block {
				continue
			}
			for _, read := range r.Sources(guard.Expr) {
				if !yield(read) {
					return
				}
			}
		}
	}
}

func isFalsy(n Node) bool {
	return n.Kind() == syntax.Nullish || n.Is(syntax.Boolean, syntax.Number) && n.Number() == 0
}

// InWorker reports whether n runs only on a worker thread.
func (f *Facts) InWorker(n Node) bool {
	if !n.Exists() || !f.unit(n).importsAny("worker_threads", "node:worker_threads") {
		return false
	}
	for at := n; at.Kind() != syntax.Program; at = at.Func() {
		for _, guard := range f.GuardsWithin(At(at), Node{}) {
			guard = guard.Plain()
			switch f.Value(guard.Expr).Name {
			case "worker_threads.isMainThread":
				return !guard.Holds
			case "worker_threads.parentPort":
				return guard.Holds
			}
		}
	}
	return f.unit(n).accesses("parentPort", "workerData") && !f.unit(n).accesses("isMainThread", "Worker")
}

func (u *Unit) importsAny(specifiers ...string) bool {
	return slices.ContainsFunc(specifiers, func(specifier string) bool {
		_, found := u.Imports[specifier]
		return found
	})
}

func (u *Unit) accesses(names ...string) bool {
	for _, name := range names {
		for range u.Accesses(name) {
			return true
		}
	}
	return false
}

// IsGuarded reports whether a step is, or depends on, a test of a place that one of the steps writes.
func (f *Facts) IsGuarded(step Step, from *Frame, steps ...[]Step) bool {
	tests := f.Guards(step.Expr, from)
	if step.Does == Read && (IsTested(step.Node) || isAnswer(step.Node) && IsTested(step.Frame.Call)) {
		tests = append(tests, Guard{Expr: step.Expr})
	}
	for _, test := range tests {
		for _, read := range f.Run(test.Frame).Sources(test.Expr) {
			for _, list := range steps {
				if slices.ContainsFunc(list, func(s Step) bool { return s.Does == Write && s.Place.Overlaps(read.Place) }) {
					return true
				}
			}
		}
	}
	return false
}

// isAnswer reports whether a function returns n, as it is or through operators.
func isAnswer(n Node) bool {
	for n.Parent().Is(syntax.Unary, syntax.Binary, syntax.Logical) {
		n = n.Parent()
	}
	return n.Parent().Kind() == syntax.Return
}

// NamesProperty reports whether an expression looks at one of some properties, as `a.name` and `'name' in a` do.
func NamesProperty(n Node, names ...string) bool {
	for part := range n.Own(syntax.Member, syntax.String) {
		if slices.Contains(names, part.Name()) {
			return true
		}
	}
	return false
}
