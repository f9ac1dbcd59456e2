package evidence

import (
	"fmt"
	"iter"
	"slices"

	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/trace"
)

// Run is one execution under a plan.
type Run struct {
	Order       trace.Order `json:"-"`
	Events      []*Event
	Truncated   bool // there were too many events to keep, so the lack of one proves nothing
	Stretches   []*Stretch
	Waiting     []*Waiter // at the end
	Steps       int
	Effort      int // what it cost, in loop iterations
	EndMs       float64
	Lines       []Value // of standard output and error, as a terminal shows them
	Files       []WrittenFile
	Assumptions []Assumption
	Lacks       Lack // what it asked for and did not find
	Abridged    bool // stubs stand in for some of the project's own modules
	Outside     bool // it depends on something other than its own code, or offers something to other code
}

// WrittenFile is a file that a run changed in memory.
type WrittenFile struct {
	Path   Value
	Digest string // of the contents, or "removed" or "directory"
	Size   int
}

func (f WrittenFile) describe() string {
	switch {
	case f.Digest == "removed":
		return "removes " + f.Path.Text
	case f.Digest == "directory":
		return "makes the folder " + f.Path.Text
	case f.Size == 1:
		return "leaves 1 byte in " + f.Path.Text
	}
	return fmt.Sprintf("leaves %d bytes in %s", f.Size, f.Path.Text)
}

// Match picks events.
type Match func(*Event) bool

// Is matches events of a kind. With roles, only those inside a mark that has one of them.
func Is(kind Kind, roles ...finding.Role) Match {
	return func(e *Event) bool { return e.Kind == kind && (len(roles) == 0 || slices.Contains(roles, e.Role)) }
}

// And narrows a match.
func (m Match) And(other Match) Match {
	return func(e *Event) bool { return m(e) && other(e) }
}

// Or widens a match.
func (m Match) Or(other Match) Match {
	return func(e *Event) bool { return m(e) || other(e) }
}

// Of narrows a match to one task, emitter, promise, child or input.
func (m Match) Of(subject int) Match {
	return m.And(func(e *Event) bool { return e.Subject == subject })
}

// In narrows a match to one evaluation of a mark.
func (m Match) In(hit int) Match {
	return m.And(func(e *Event) bool { return e.Hit == hit })
}

// After narrows a match to what follows an event.
func (m Match) After(event *Event) Match {
	return m.And(func(e *Event) bool { return e.Index > event.Index })
}

// Before narrows a match to what precedes an event.
func (m Match) Before(event *Event) Match {
	return m.And(func(e *Event) bool { return e.Index < event.Index })
}

// Each yields the matching events in order.
func (r *Run) Each(match Match) iter.Seq[*Event] {
	return func(yield func(*Event) bool) {
		for _, event := range r.Events {
			if match(event) && !yield(event) {
				return
			}
		}
	}
}

// All returns the matching events.
func (r *Run) All(match Match) []*Event { return slices.Collect(r.Each(match)) }

// First returns the first matching event, or nil.
func (r *Run) First(match Match) *Event {
	for event := range r.Each(match) {
		return event
	}
	return nil
}

// Last returns the last matching event, or nil.
func (r *Run) Last(match Match) *Event {
	for _, event := range slices.Backward(r.Events) {
		if match(event) {
			return event
		}
	}
	return nil
}

// Never reports that the run is known to have no matching event.
func (r *Run) Never(match Match) bool { return !r.Truncated && r.First(match) == nil }

// Hit returns the event that began an evaluation of a mark, or nil.
func (r *Run) Hit(hit int) *Event { return r.First(Is(Reached).In(hit)) }

// From matches the events in callbacks that descend from a mark with the given role.
func (r *Run) From(role finding.Role) Match {
	hits := map[int]bool{}
	for event := range r.Each(Is(Reached, role)) {
		hits[event.Hit] = true
	}
	return func(e *Event) bool { return hits[e.Via] }
}

// Touched reports whether any marked code ran.
func (r *Run) Touched() bool { return len(r.Stretches) > 0 || r.First(Is(Reached)) != nil }

// Unanswered returns the inputs that were sent before an event and were still open at it.
func (r *Run) Unanswered(at *Event) []*Event {
	return r.All(Is(Sent).Before(at).And(func(sent *Event) bool {
		return r.First(Is(Answered).Of(sent.Subject).Before(at)) == nil && r.First(Is(Closed).Of(sent.Subject).Before(at)) == nil
	}))
}
