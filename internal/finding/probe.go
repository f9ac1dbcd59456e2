package finding

// Probe tells the confirmer where to watch while the code runs, and how to get there.
type Probe struct {
	Marks []Mark
	// Mains are files to run so that the site may be reached, likeliest first: the file whose top
	// level leads to it or registers the handler that does.
	Mains []string
	// Entries are exported functions that lead to the site, nearest first, to call as a last resort.
	Entries []Entry
	// Wants are what the conditions that lead to the site ask for, outermost first.
	Wants []Want
	// Tests are those of the conditions that a made-up value leaves open, nearest first.
	Tests []Test
	// Signal is one whose handler leads to it, if there is one. Uncaught errors count, under their events' names.
	Signal string
	// Failure says that some way to it is taken only after a failure.
	Failure bool
}

// Want says that a variable or property must be a text, or be true if Text is empty. Name is empty if unknown.
type Want struct{ Name, Text string }

// Test is an expression that has to be truthy, or falsy, and whose outcome rests on one value.
type Test struct {
	Span
	Subject Span // the expression that gives the value
	Holds   bool
	IsCase  bool // the test is the value of a case, and its subject that of the switch
}

// Role is the part that a marked piece of code plays in a hazard.
type Role string

// The span of a Loop is the loop's body, and that of a Frame is the function's body. Every other
// span is an expression that can be replaced by a call returning its value.
const (
	Site  Role = "site"  // the call that the finding is about
	Other Role = "other" // a call made by the other party
	Loop  Role = "loop"  // the loop that the finding is about
	Frame Role = "frame" // the function whose calls must be told apart
	Read  Role = "read"  // an expression that reads the shared state
	Write Role = "write" // the assignment or call that changes it
	Gap   Role = "gap"   // what is awaited while the hazard is open; it is no part of the fault itself
)

// Mark is one piece of code to watch.
type Mark struct {
	Span
	Role Role
	// State, for a Read or Write, is an expression without side effects that yields the shared state
	// in the mark's scope, such as `total`, `this.items` or `cache.get(key)`. For a Frame it yields
	// an array of the function, its receiver and its arguments.
	State string
}

// Entry is an exported function or method.
type Entry struct {
	File   string
	Maker  *Entry     // a function to call first, whose result then takes the place of the module's exports
	Export []string   // property names from the module's exports; empty for `module.exports` itself
	Method string     // set when Export names a class: the method to call on an instance
	New    bool       // Export names a class
	Params []string   // the parameters' names, empty where one is a pattern
	Reads  [][]string // for each of them, properties that the function reads
}
