package evidence

import "github.com/looplint/looplint/internal/finding"

// Kind says what an event records, and so which of its fields are set.
type Kind string

// Marked code.
const (
	Reached  Kind = "reached"  // evaluation of a mark begins; Value is its state
	Left     Kind = "left"     // it ends without throwing; Subject is its result, Value its state
	Outdated Kind = "outdated" // the write whose hit is Subject changed what the read in Hit saw, to Value
	Final    Kind = "final"    // Value is the state of a Write mark when the run ends
)

// The loop. Subject is the task, and Name the API that made it.
const (
	Scheduled  Kind = "scheduled"  // Ms is a timer's delay
	Ran        Kind = "ran"        // Ms is a timer's due time; Count is 1 if it kept the loop alive
	Overflowed Kind = "overflowed" // a delay of Value was cut to 1 ms
	Blocked    Kind = "blocked"    // a synchronous API ran for Ms
	Printed    Kind = "printed"    // Count bytes went to standard output or error
	Unhandled  Kind = "unhandled"  // the promise in Subject was rejected with no handler; Name is set for a TypeError
	Crashed    Kind = "crashed"    // nothing caught the exception in Value
	Exited     Kind = "exited"     // process.exit was called; Count is the bytes in file streams that no write is under way for
)

// Emitters. Subject is the emitter and Value the event's name, as is Name for error, exit and close.
const (
	Emitted    Kind = "emitted"    // by marked code, to Count listeners
	Subscribed Kind = "subscribed" // the event had fired Count times before
	Heard      Kind = "heard"      // the subscription in Hit is called
	Kept       Kind = "kept"       // Count listeners that a mark added are still there when the run ends
)

// File streams that an Other mark gave. Subject is the stream.
const (
	Unflushed Kind = "unflushed" // it holds Count bytes as the site in Hit is reached or heard
	Flushed   Kind = "flushed"   // Count bytes reached its file
)

// Child processes. Subject is the child.
const (
	Spawned     Kind = "spawned"     // Name is "detached" if it is
	ChildOutput Kind = "childOutput" // the program received some of its output
	ChildEnded  Kind = "childEnded"
	PipeFull    Kind = "pipeFull"  // it stopped, because its output is not read
	NoChannel   Kind = "noChannel" // the program looked for its send method, and it has none
)

// OutputDropped is output that was thrown away, unread, as its child exited. Subject is the stream.
const OutputDropped Kind = "outputDropped"

// The driver. Subject numbers the input, and Name says what it is.
const (
	Sent     Kind = "sent"
	Answered Kind = "answered" // Value is the response or result
	Closed   Kind = "closed"   // the sender hung up, or its input was not understood
)

// Event is one thing that happened in a run.
type Event struct {
	Kind    Kind
	Index   int // its place in Run.Events
	Step    int // counts callbacks, microtasks included
	Task    int // counts macrotasks
	Queue   string
	Phase   string
	TimeMs  float64
	Mark    int // the innermost mark being evaluated, or -1
	Hit     int // numbers that evaluation, from 1
	Via     int // the hit whose work this callback descends from, or 0
	Flow    int // the hit of the Frame mark that this descends from, or 0
	Subject int
	Name    string // from the runtime's own vocabulary, never from the program
	Value   Value
	Count   int
	Ms      float64
	Place   Place

	Role   finding.Role // of Mark
	Origin finding.Span // Place in the original source
	At     finding.Span // Mark's span, or else Origin
}

// Place is a position in the marked source.
type Place struct {
	File         string
	Line, Column int
}

// Value is something that the program computed. Compare keys and show texts: the text is withheld
// where it could give away a data file.
type Value struct {
	Key, Text string
}

// Stretch sums up the passes through one Site or Loop mark within one macrotask.
type Stretch struct {
	Mark     int
	Task     int
	Count    int
	Open     int // passes that never ended
	Steps    int // callbacks in which there was a pass
	LastStep int
	FromMs   float64 // start of the longest run of passes within one callback
	ToMs     float64 // and its end
	Waiting  []*Waiter

	At finding.Span
}

// Waiter is work that was scheduled and had not run, or a handle that keeps the loop alive.
type Waiter struct {
	API   string
	Queue string // empty for a handle
	DueMs float64
	Owner int // the child process that a handle belongs to, or 0
	Place Place

	At finding.Span
}

// Assumption is something that the driver made up.
type Assumption struct {
	Kind string
	Name Value
}
