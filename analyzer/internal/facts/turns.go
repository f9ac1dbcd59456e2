package facts

import "slices"

// Turn says where in a turn of the event loop some code runs.
type Turn struct {
	Queue     Queue // of the macrotask: Timer, Immediate, IO or Listener, or Sync if Context says
	Context   Context
	Microtask bool // the code runs while the microtask queue drains
	IsTicked  bool // a nextTick lies on the way to it
	At        Node // what makes it a microtask, if anything but being an ES module's top level does
}

func (t Turn) isLike(other Turn) bool {
	return t.Queue == other.Queue && t.Context == other.Context && t.Microtask == other.Microtask
}

// maxTurnFuncs bounds the search for the turns of one node.
const maxTurnFuncs = 40

// Turns lists the ways in which n can come to run.
func (f *Facts) Turns(n Node) []Turn {
	return f.turnsFrom(n, search{}, false)
}

// TurnsOf lists the turns of a step, given the calls through which its run reaches it. A listener takes the turn of
// its emits, if they all have the same one.
func (f *Facts) TurnsOf(step Step) []Turn {
	e := step.Expr
	for e.Frame.Caller != nil && len(f.lastAwaits(e.Node, Microtasks)) == 0 {
		e = e.Caller()
	}
	return f.turnsFrom(e.Node, search{}, true)
}

type turnSearch struct {
	*Facts
	followsEmits bool
	seen         map[Node]bool
	turns        []Turn
}

// search is how far one path outwards has come.
type search struct {
	Turn
	settled bool // a tick or microtask has been passed, which decides Microtask
	pending *handover
}

func (f *Facts) turnsFrom(n Node, at search, followsEmits bool) []Turn {
	s := turnSearch{Facts: f, followsEmits: followsEmits, seen: map[Node]bool{}}
	s.visit(n, at)
	return s.turns
}

// visit goes outwards to the macrotask.
func (s *turnSearch) visit(n Node, at search) {
	if !at.settled {
		if last := s.lastAwaits(n, Microtasks); len(last) > 0 {
			at.Microtask, at.At, at.settled = true, last[0], true
		}
	}
	if last := s.lastAwaits(n, Unseen); len(last) > 0 {
		for _, await := range last {
			s.resumes(s.Awaited(At(await)), at.Turn)
		}
		return
	}
	fn := n.Func()
	if s.seen[fn] || len(s.seen) > maxTurnFuncs {
		return
	}
	s.seen[fn] = true
	for link, pending := range s.onward(fn, at.pending) {
		s.cross(link, search{at.Turn, at.settled, pending})
	}
}

func (s *turnSearch) cross(link Link, at search) {
	switch emitted := s.emitTurns(link, at); {
	case link.Inline():
		s.visit(link.Node, at)
	case link.Queue.IsPrompt():
		at.IsTicked = at.IsTicked || link.Queue == Tick
		if !at.settled && link.Queue == Microtask {
			at.Microtask, at.At = true, link.Node
		}
		if at.settled = true; link.Role != Then || !s.resumes(s.Wait(link.Subject()), at.Turn) {
			s.visit(link.Node, at)
		}
	case len(emitted) > 0:
		for _, turn := range emitted {
			s.add(turn)
		}
	default:
		at.Queue, at.Context = link.Queue, link.Context
		if link.Context == Startup && !at.settled {
			at.Microtask = s.unit(link.Func).IsModule()
		} else if !link.Known() {
			at.Context = Uncalled
		}
		s.add(at.Turn)
	}
}

// emitTurns lists the turns in which the project emits the event of a link, if they are all alike.
func (s *turnSearch) emitTurns(link Link, at search) (turns []Turn) {
	if !s.followsEmits || !link.Subscribes() || link.Context != NoContext || s.Event(link.Call) == "" {
		return nil
	}
	at.pending = nil
	for _, emit := range s.Emits(link.Subject(), s.Event(link.Call)) {
		turns = append(turns, s.turnsFrom(emit.Node, at, false)...)
		if len(turns) == 0 || !each(turns, turns[0].isLike) {
			return nil
		}
	}
	return turns
}

// resumes adds the turn in which a wait ends, unless that is the turn in which it began.
func (s *turnSearch) resumes(wait Wait, turn Turn) bool {
	switch wait.Kind {
	case Microtasks:
		return false
	case Unseen:
		turn.Context = Uncalled
	case EventLoop:
		turn.Queue = wait.On.Queue
	}
	s.add(turn)
	return true
}

func (s *turnSearch) add(turn Turn) {
	if !slices.Contains(s.turns, turn) {
		s.turns = append(s.turns, turn)
	}
}
