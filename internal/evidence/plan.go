// Package evidence is the language in which rules and the runner talk without knowing each other.
// A Plan tells the runner how to drive a program, a Run says what happened, and a rule's Judge says
// whether that was its fault.
package evidence

import "github.com/looplint/looplint/internal/finding"

// Global is the object that marked source reports to.
const Global = "__looplint"

// Plan is one way to drive a program.
type Plan struct {
	Setup
	Entry    *finding.Entry // a function to call once the main file has run
	Roles    []finding.Role // of each mark
	Files    []string       // those known to lead to the marks
	Tests    []finding.Test // on the way to them
	Hints    Hints
	Furnish  Lack   // what is made up when the program asks for it and it is missing
	Signal   string // to send after the other inputs, as Signals does with any
	Failure  bool   // the first thing that a stub, a server or a command is asked for fails
	Schedule string // replay this execution and no other
}

// Lack is a set of the kinds of thing that a program can ask for and not find.
type Lack uint8

// The kinds.
const (
	LacksFiles       Lack = 1 << iota
	LacksSettings         // environment variables, and servers on local ports
	LacksInput            // arguments, standard input, headers, the part of a worker, data that suits its reader, and stubs that pass the tests and end
	LacksPreparation      // what a caller would see to: options, a call such as `connect`, an abort
	LacksGlobals          // the names that a test runner or a compiler to CommonJS supplies
)

// Hints are words from the source, from which the driver makes up inputs.
type Hints struct {
	Paths   []string // may be URL paths
	Methods []string // HTTP methods
	Fields  []string // may be fields of a request's body or query
	Words   []string // may be the values that the code expects in them
	Headers []string // may be those of a request
	Options []string // may be read from a copy of some options
	Wants   []finding.Want
}

// Setup is the circumstances that a rule asks for. The zero value runs the program once as it is,
// with two inputs at a time for each handler.
type Setup struct {
	Executions int     // how many schedules to try
	ForProof   bool    // more than one is tried only if the first assumes nothing, as the next setup forces the fault
	MaxStallMs float64 // how much delay they may need; 0 for the default
	Bursts     []int   // sizes of further groups of inputs, for a handler that reached a mark
	Signals    bool    // send the signals that the program handles, after the other inputs
	Bystander  bool    // a timer falls due while the marked code runs, and a blocking call takes a while
	Outlive    bool    // the process goes on after an uncaught exception
	Reject     bool    // the promise from the site rejects
	Slow       bool    // the first stub or unknown peer answers later than the program's intervals
	Again      bool    // call the marked function again, with the same arguments and with others, and try every kind of input
	Undriven   bool    // tried only if no input has got to the marks, as the handler may keep calls apart on purpose
	Impatient  bool    // each sender hangs up a moment after it has sent its input
	Command    Command
}

// Command is how an unknown command behaves. By default it prints a line and succeeds.
type Command string

// The other behaviours.
const (
	Noisy   Command = "noisy"   // prints a line on standard error too
	Failing Command = "failing" // prints a line on standard error alone, and fails
	Chatty  Command = "chatty"  // prints more than a pipe holds
	Daemon  Command = "daemon"  // never ends
)
