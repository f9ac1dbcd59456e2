// Package finding holds the plain data that the analyzer, the confirmer, the reporters and the
// language server pass to each other. All of it can cross to and from the worker process.
package finding

// Span is a range of a file's decoded text, in bytes, with an exclusive end.
// File is a slash-separated path from the project's root.
type Span struct {
	File       string
	Start, End int
}

// Severity says how much a finding matters.
type Severity string

// The severities, least first.
const (
	Info    Severity = "info"
	Warning Severity = "warning"
	Error   Severity = "error"
)

// Finding is one suspected hazard.
type Finding struct {
	Span
	Rule     string
	Severity Severity
	Message  string // what can go wrong, in the user's names; stands alone
	Related  []Note // the other party
	Chain    []Note // how the code is reached, from the handler's registration inwards
	Why      string
	Help     string // one next step
	Fix      *Fix
	Probe    Probe
	Proof    Proof
}

// Note is a remark about another place.
type Note struct {
	Span
	Message string
}

// Fix is a mechanical remedy. An unsafe one can change what correct code does.
type Fix struct {
	Title string
	Safe  bool
	Edits []Edit
}

// Edit replaces a span with text whose lines end in LF.
type Edit struct {
	Span
	Text string
}

// Problem is a reason why a file could not be checked.
type Problem struct {
	Span
	Message string
	Syntax  bool // the file does not parse
}
