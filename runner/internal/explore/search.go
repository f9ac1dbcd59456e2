// Package explore enumerates the executions of anything that makes its choices through a Path.
//
// An execution is replayed from the start up to the choice at which it departs from an earlier one.
// Those that need the least stall go first, and one that reaches a state seen before goes no further.
package explore

import "container/heap"

// maxBranches bounds the memory that untried options take.
const maxBranches = 500_000

// State identifies all that decides the rest of an execution, except the stall already spent.
type State [16]byte

// branch is an option that an execution left for another to take.
type branch struct {
	turn
	parent *branch // the departure before this one
	stall  int
	depth  int
	serial int
	taken  bool
}

// visit is what the search remembers of a state.
type visit struct {
	stall    int
	branches []*branch
}

// Search hands out paths until every option within the stall limit has been tried.
type Search struct {
	maxStall int
	queue    queue
	visits   map[State]visit
	serial   int
	started  bool
	overflow bool
}

// NewSearch starts a search of the executions that stall for at most maxStall milliseconds.
func NewSearch(maxStall int) *Search {
	return &Search{maxStall: maxStall, visits: map[State]visit{}}
}

// Done reports whether no path is left.
func (s *Search) Done() bool {
	for len(s.queue) > 0 && s.queue[0].taken {
		heap.Pop(&s.queue)
	}
	return s.started && len(s.queue) == 0
}

// Waiting is at least the number of options that are left to try.
func (s *Search) Waiting() int { return len(s.queue) }

// Overflowed reports whether options were dropped because too many were waiting.
func (s *Search) Overflowed() bool { return s.overflow }

// Next returns the path of the next execution. The search must not be done.
func (s *Search) Next() *Path {
	path := &Path{search: s, plan: Schedule{MaxStall: s.maxStall}}
	if s.started {
		path.last = heap.Pop(&s.queue).(*branch)
		path.last.taken = true
		path.plan.turns = make([]turn, path.last.depth)
		for b := path.last; b != nil; b = b.parent {
			path.plan.turns[b.depth-1] = b.turn
		}
	}
	s.started = true
	return path
}

// leave queues every option but the first.
func (s *Search) leave(path *Path, stalls []int) (branches []*branch) {
	if len(s.queue) >= maxBranches {
		s.overflow = true
		return nil
	}
	for option := 1; option < len(stalls); option++ {
		s.serial++
		b := path.branch(option)
		b.stall, b.serial = stalls[option], s.serial
		heap.Push(&s.queue, b)
		branches = append(branches, b)
	}
	return branches
}

// arrive picks the option for a path that has come to a state, or reports that it can stop.
func (s *Search) arrive(path *Path, state State, stalls []int) (option int, fresh bool) {
	earlier, seen := s.visits[state]
	if seen && earlier.stall < stalls[0] {
		return 0, false
	}
	if seen && earlier.stall == stalls[0] {
		// Being here already, the path takes over an option that would otherwise need a replay.
		for _, b := range earlier.branches {
			if !b.taken {
				b.taken = true
				return b.option, true
			}
		}
		return 0, false
	}
	for _, b := range earlier.branches {
		b.taken = true // this path reaches the same options with less stall
	}
	s.visits[state] = visit{stalls[0], s.leave(path, stalls)}
	return 0, true
}

// queue is a heap: least stall first, then fewest departures, then oldest.
type queue []*branch

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(b any)   { *q = append(*q, b.(*branch)) }

func (q queue) Less(i, j int) bool {
	a, b := q[i], q[j]
	if a.stall != b.stall {
		return a.stall < b.stall
	}
	if a.depth != b.depth {
		return a.depth < b.depth
	}
	return a.serial < b.serial
}

func (q *queue) Pop() any {
	last := len(*q) - 1
	b := (*q)[last]
	*q = (*q)[:last]
	return b
}
