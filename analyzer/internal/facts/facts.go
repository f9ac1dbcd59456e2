package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Facts answers questions for the analysis of one file, and remembers the answers. Each file has its
// own, so that its findings depend neither on threads nor on which other files are being reported.
type Facts struct {
	*Program
	Unit *Unit
	*memory

	extra map[string]*API
	// near knows a parameter's value only from a frame. far also looks at the function's callers,
	// which it finds with near. Two fixed levels keep the call graph from depending on itself.
	near, far *resolver

	hasOutline, hasCalls bool // they are in memory

	callsTo    map[string][]Call
	starters   []Starter
	eventIndex map[eventUse][]Node
	events     map[eventUse][]Call
	writers    map[writersKey]map[Node][]Step
	links      map[Node][]Link
	runs       map[*Frame]*Run
	sketches   map[Expr]*Run
	tasks      map[*Run][]Task
	waits      map[Expr]Wait
	sinks      map[Expr]Call // by pipe
	spellings  map[Expr]*spelling
	exits      map[Node][]Guard // by block
	passable   map[Expr]int     // by block: how many of its first exits are known not to be always taken
	awaits     map[Node][]Node  // by function
	interrupts map[Node]Interruptions
	once       map[Node]bool
	repeating  map[Node]bool // by timeout
	replaced   map[replacedKey]bool
	keptAsSet  map[[2]Node]bool  // by object and definition of a property
	setOn      map[property]bool // by variable
	exposed    map[Node][]Node   // by object
	pruning    *pruning          // nil unless the facts are pruned

	assigned, limited nameIndex
	sorted            map[Node][]Place // by root

	waiting   int // how many calls of Wait are under way
	waitsLeft int // how many more expressions the outermost of them may look at
}

// New starts the analysis of a unit. Handlers and blocking name more APIs, as Value.Name spells them.
func New(program *Program, unit *Unit, handlers, blocking []string) *Facts {
	f := &Facts{
		Program: program, Unit: unit, memory: spareMemory.Get().(*memory),
		extra:   map[string]*API{},
		callsTo: map[string][]Call{}, events: map[eventUse][]Call{},
		writers: map[writersKey]map[Node][]Step{}, links: map[Node][]Link{},
		runs: map[*Frame]*Run{}, sketches: map[Expr]*Run{}, tasks: map[*Run][]Task{}, waits: map[Expr]Wait{},
		sinks: map[Expr]Call{}, spellings: map[Expr]*spelling{},
		exits: map[Node][]Guard{}, passable: map[Expr]int{}, awaits: map[Node][]Node{}, interrupts: map[Node]Interruptions{},
		once: map[Node]bool{}, repeating: map[Node]bool{}, assigned: nameIndex{}, limited: nameIndex{},
		replaced: map[replacedKey]bool{}, keptAsSet: map[[2]Node]bool{}, setOn: map[property]bool{}, exposed: map[Node][]Node{},
	}
	for _, name := range handlers {
		f.extra[name] = &API{Name: name, Queue: Listener, Context: Request, Takes: EveryArg}
	}
	for _, name := range blocking {
		f.extra[name] = &API{Name: name, Blocks: true}
	}
	f.near = newResolver(f, nil, &f.nearValues)
	f.far = newResolver(f, f.near, &f.farValues)
	return f
}

// Calls lists the file's calls that may concern the event loop, in the order of the source.
func (f *Facts) Calls() []Call {
	if !f.hasCalls {
		f.hasCalls = true
		for n := range f.Unit.Root().All(syntax.Call, syntax.New) {
			if !f.mayMatter(n) {
				continue
			}
			if call := f.near.call(At(n)); call.Known() || len(call.Funcs) > 0 {
				f.calls = append(f.calls, call)
			}
		}
	}
	return f.calls
}

// CallsTo lists the file's calls of the named APIs.
func (f *Facts) CallsTo(names ...string) []Call {
	key := strings.Join(names, " ")
	if _, known := f.callsTo[key]; !known {
		f.callsTo[key] = f.CallsWhere(func(call Call) bool { return call.Is(names...) })
	}
	return f.callsTo[key]
}

// CallsWhere lists the file's calls that pass a test.
func (f *Facts) CallsWhere(test func(Call) bool) []Call {
	var calls []Call
	for _, call := range f.Calls() {
		if test(call) {
			calls = append(calls, call)
		}
	}
	return calls
}

// Functions lists the file's functions.
func (f *Facts) Functions() []Node { return f.outlined().funcs[1:] }

// Awaiting lists the file's functions, and its top level, where they await.
func (f *Facts) Awaiting() []Node {
	var funcs []Node
	for _, fn := range f.outlined().funcs {
		if (fn.Has(syntax.Async) || fn.Kind() == syntax.Program && f.Unit.ESM) && len(f.Awaits(fn)) > 0 {
			funcs = append(funcs, fn)
		}
	}
	return funcs
}

// outline is a file's functions, after its top level, and its loops.
type outline struct{ funcs, loops, iterations, overCalls []Node }

func (f *Facts) outlined() *outline {
	o := &f.outline
	if !f.hasOutline {
		f.hasOutline = true
		for n := range f.Unit.Root().All(syntax.Program, syntax.Function, syntax.While, syntax.DoWhile, syntax.ForEach) {
			switch {
			case !n.IsLoop():
				o.funcs = append(o.funcs, n)
			case n.Kind() != syntax.ForEach:
				o.loops = append(o.loops, n)
			case n.Has(syntax.Async):
				o.iterations = append(o.iterations, n)
			}
			if n.Kind() == syntax.ForEach && n.Child(0).Kind() == syntax.Call {
				o.overCalls = append(o.overCalls, n)
			}
		}
	}
	return o
}

// Suspends reports whether n itself awaits.
func Suspends(n Node) bool {
	for range n.Awaits() {
		return true
	}
	return awaitsDisposal(n)
}

// awaitsDisposal reports whether n itself has an `await using`.
func awaitsDisposal(n Node) bool {
	for declarator := range n.Own(syntax.Declarator) {
		if declarator.Has(syntax.Async) {
			return true
		}
	}
	return false
}

// Yields reports whether n itself yields to the caller of a generator.
func Yields(n Node) bool {
	for range n.Own(syntax.Yield) {
		return true
	}
	return false
}

// SelfCalls lists the calls by which a function of this file invokes itself, or its helpers invoke it.
func (f *Facts) SelfCalls(fn Node) []Call {
	var calls []Call
	candidates := slices.Collect(fn.Own(syntax.Call))
	for _, n := range candidates {
		helper := n.Callee().Symbol().Decl()
		if IsThis(n.Receiver()) && f.mayMatter(n) {
			helper = only(f.near.call(At(n)).Funcs).Node
		}
		if helper != fn && helper.Kind() == syntax.Function && helper.Size() <= smallHelper {
			candidates = slices.AppendSeq(candidates, helper.Own(syntax.Call))
		}
	}
	for _, n := range candidates {
		if n.Callee().Name() == FuncName(fn) {
			if call := f.Call(At(n)); len(call.Funcs) == 1 && call.Funcs[0].Node == fn {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// MethodCalls lists the file's calls of a method with this name, on any object.
func (f *Facts) MethodCalls(name string) []Node {
	var calls []Node
	for access := range f.Unit.Accesses(name) {
		if call := access.CalledBy(); call.Kind() == syntax.Call {
			calls = append(calls, call)
		}
	}
	return calls
}
