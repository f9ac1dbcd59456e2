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
	return (&turnSearch{Facts: f}).from(n, search{})
}

// TurnsOf lists the turns of a step, given the calls through which its run reaches it. A listener takes the turn of
// its emits, if they all have the same one.
func (f *Facts) TurnsOf(step Step) []Turn {
	e := step.Expr
	for e.Frame.Caller != nil && len(f.lastAwaits(e.Node, Microtasks)) == 0 {
		e = e.Caller()
	}
	return (&turnSearch{Facts: f, followsEmits: true}).from(e.Node, search{})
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

func (s *turnSearch) from(n Node, at search) []Turn {
	s.seen = map[Node]bool{}
	s.visit(n, at)
	return s.turns
}

// visit goes outwards to the macrotask.
func (s *turnSearch) visit(n Node, at search) {
	if last := s.lastAwaits(n, Microtasks); len(last) > 0 {
		if !at.settled {
			at.Microtask, at.At, at.settled = true, last[0], true
		}
		last = s.lastAwaits(n, Unseen)
		for _, await := range last {
			s.resumes(s.Awaited(At(await)), at.Turn)
		}
		if len(last) > 0 {
			return
		}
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
	switch {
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
	case s.followsEmits && link.Subscribes() && s.joinsEmits(link.Call, at):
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

// joinsEmits adds the turn in which the project emits an event, if there is only one.
func (s *turnSearch) joinsEmits(subscription Call, at search) bool {
	event := s.Event(subscription)
	if event == "" || subscription.Context != NoContext {
		return false
	}
	at.pending = nil
	emitting := turnSearch{Facts: s.Facts}
	for _, emit := range s.Emits(subscription.Subject(), event) {
		if !each(emitting.from(emit.Node, at), func(turn Turn) bool { return turn.isLike(emitting.turns[0]) }) {
			return false
		}
	}
	for _, turn := range emitting.turns {
		s.add(turn)
	}
	return len(emitting.turns) > 0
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
