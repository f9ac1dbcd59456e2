// Package worker runs jobs in long-lived children of this binary, because some input is fatal to a
// Go process or cannot be interrupted. A child has a time limit, a memory cap and none of its parent's
// environment. It is replaced when it dies, and it exits as soon as its parent does.
package worker

import (
	"fmt"
	"time"
)

// Setup is what a child is told once, when it starts.
type Setup struct {
	Memory int64 // the cap, in bytes
	Heap   int64 // how far the heap may grow before its garbage is worth collecting
	// Batch says that pauses do not matter. Collecting garbage in one go takes a tenth off the CPU time of
	// an analysis, as the code never has to run beside the collector.
	Batch   bool
	Threads int
}

// stackLimit bounds recursion, and with it how deeply source may nest.
const stackLimit = 256 << 20

// order is a message to the child: a job, or the cancellation of the current one.
type order[Request any] struct {
	Cancel  bool
	Request Request
	Time    time.Duration
	Trace   bool
}

// notice is a message to the parent. One with no field set shows that the child is alive.
type notice[Response any] struct {
	Progress int
	Begin    string
	End      string
	Death    *Death
	Done     bool
	Response Response
}

// Death is the error of a job whose worker did not survive it.
type Death struct {
	Cause   string // names the limit, if one was passed
	Culprit string // the item being worked on, when that is certain
	// Cumulative says that the limit is one on the whole job, so the culprit may only be the last straw.
	Cumulative bool
}

func (d *Death) Error() string { return d.Cause }

func timeCause(limit time.Duration) string {
	return fmt.Sprintf("the time limit (%.0f s) was reached", limit.Seconds())
}

func outOfMemory(limit int64) Death {
	return Death{Cause: fmt.Sprintf("the memory limit (%d MB) was reached", limit>>20), Cumulative: true}
}

func stackCause() string {
	return fmt.Sprintf("the nesting limit (%d MB of stack) was reached", stackLimit>>20)
}
