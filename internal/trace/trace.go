// Package trace holds what the runner found out about a program, as plain data.
// Its JSON form is the output of `looplint explain-order --format json`.
package trace

// Report lists the orders in which a program can run.
type Report struct {
	Version    int      `json:"version"`
	Node       string   `json:"node"`
	MaxStallMs float64  `json:"maxStallMs"`
	Complete   bool     `json:"complete"`
	Cut        string   `json:"cut,omitempty"` // the budget that ended an incomplete search
	Executions int      `json:"executions"`
	Orders     []Order  `json:"orders"`
	Witness    []string `json:"witness,omitempty"` // for the replay of a finding: what its runs show, and assume
}

// End is how an execution ends.
type End string

// The endings.
const (
	Exit    End = "exit"
	Starved End = "starved" // the tick or microtask queue never empties
	Blocked End = "blocked" // synchronous code never returns
	Running End = "running" // a server or an interval keeps the loop alive
)

// Order is one execution, standing for all those with the same output and ending.
type Order struct {
	Stdout   []string `json:"stdout"`
	Stderr   []string `json:"stderr"`
	End      End      `json:"end"`
	Exit     *int     `json:"exit"`
	StallMs  float64  `json:"stallMs"`
	Schedule string   `json:"schedule"`
	Steps    []Step   `json:"steps"`
	Choices  []Choice `json:"choices"`
	Waiting  []Task   `json:"waiting"` // what had been scheduled and had not run at the end
}

// Site is a place in the program. File is a slash-separated path, empty for the runtime's own work.
type Site struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// Task is a scheduled callback. Its site is that of the call that scheduled it.
type Task struct {
	Site
	ID     int     `json:"id"`              // numbers a process's tasks in the order in which they were scheduled
	Queue  string  `json:"queue"`           // main, tick, microtask, timer, immediate, io, pending, close or process
	API    string  `json:"api"`             // setTimeout, await, then, fs.readFile and so on
	Parent int     `json:"parent"`          // index of the step that scheduled it, or -1
	DueMs  float64 `json:"dueMs,omitempty"` // for a timer, when it falls due
}

// Step is a task that ran.
type Step struct {
	Task
	Turn   int      `json:"turn"`
	Phase  string   `json:"phase"`  // main, timers, pending, poll, check, close or exit
	TimeMs float64  `json:"timeMs"` // virtual time at its start
	Stdout []string `json:"stdout"`
	Repeat int      `json:"repeat,omitempty"` // above 1 when it stands for that many like steps
}

// Choice is a point at which the execution could have gone another way.
type Choice struct {
	Step    int     `json:"step"`    // index of the first step after the choice
	Why     string  `json:"why"`     // what happened here, such as "the 1 ms timer was already due"
	StallMs float64 `json:"stallMs"` // the delay that this outcome adds
}

// Failure is why a program could not be explained: a syntax error, an API that is not modelled or a limit.
type Failure struct {
	Site
	Message string `json:"message"`
}

func (f *Failure) Error() string { return f.Message }
