package worker

import (
	"context"
	"encoding/gob"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// silenceLimit is how many seconds a child may go without a notice before it counts as hung.
const silenceLimit = 30

// process is the parent's end of one child.
type process[Request, Response any] struct {
	setup   Setup
	cmd     *exec.Cmd
	orders  *gob.Encoder
	notices chan notice[Response] // closed once the child has ended and been waited for
	stderr  head
	used    bool
}

func start[Request, Response any](args []string, setup Setup) (*process[Request, Response], error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	p := &process[Request, Response]{setup: setup, cmd: exec.Command(self, args...), notices: make(chan notice[Response])}
	p.cmd.Env = []string{}
	if setup.Batch {
		p.cmd.Env = []string{"GODEBUG=gcstoptheworld=1"}
	}
	p.cmd.Stderr = &p.stderr
	stdin, inErr := p.cmd.StdinPipe()
	stdout, outErr := p.cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	p.orders = gob.NewEncoder(stdin)
	p.send(setup)
	go p.read(gob.NewDecoder(stdout))
	return p, nil
}

// send kills a child that cannot be reached, and the job then ends as for any other death.
func (p *process[Request, Response]) send(message any) {
	if p.orders.Encode(message) != nil {
		p.kill()
	}
}

func (p *process[Request, Response]) kill() { _ = p.cmd.Process.Kill() } // it may have ended already

func (p *process[Request, Response]) read(in *gob.Decoder) {
	defer close(p.notices)
	for {
		var next notice[Response]
		if in.Decode(&next) != nil {
			p.kill()
			_ = p.cmd.Wait() // autopsy reads the exit status
			return
		}
		p.notices <- next
	}
}

// end kills the child and waits until it is gone.
func (p *process[Request, Response]) end() {
	p.kill()
	for range p.notices {
	}
}

// gone reports whether an idle child has ended.
func (p *process[Request, Response]) gone() bool {
	select {
	case <-p.notices:
		return true
	default:
		return false
	}
}

// run sees one job through to its answer or the child's death, even once ctx is cancelled.
func (p *process[Request, Response]) run(ctx context.Context, job Job[Request]) (response Response, death *Death) {
	p.send(order[Request]{Request: job.Request(!p.used), Time: job.Time, Trace: job.Trace})
	p.used = true
	// Silence is counted in ticks, which stop while the user has the whole program suspended.
	seconds := time.NewTicker(time.Second)
	defer seconds.Stop()
	var active []string
	for silence, cancelled := 0, ctx.Done(); death == nil; {
		select {
		case <-cancelled:
			cancelled = nil
			p.send(order[Request]{Cancel: true})
		case <-seconds.C:
			if silence++; silence >= silenceLimit {
				death = &Death{Cause: "the worker process stopped answering"}
			}
		case n, alive := <-p.notices:
			silence, death = 0, n.Death
			switch {
			case !alive:
				death = new(p.autopsy())
			case n.Done:
				return n.Response, nil
			case n.Begin != "":
				active = append(active, n.Begin)
			case n.End != "":
				active = removeLast(active, n.End)
			case n.Progress > 0 && job.Progress != nil && ctx.Err() == nil:
				job.Progress(n.Progress)
			}
		}
	}
	p.end()
	if death.Culprit == "" && len(active) > 0 {
		death.Culprit = active[len(active)-1]
	}
	return response, death
}

func removeLast(items []string, item string) []string {
	for i, candidate := range slices.Backward(items) {
		if candidate == item {
			return slices.Delete(items, i, i+1)
		}
	}
	return items
}

// autopsy puts the last words of Go's runtime into one line, without the stack trace.
func (p *process[Request, Response]) autopsy() Death {
	text, _, _ := strings.Cut(string(p.stderr), "\ngoroutine ")
	for line := range strings.Lines(text) {
		switch {
		case strings.Contains(line, "stack exceeds"):
			return Death{Cause: stackCause()}
		case strings.Contains(line, "out of memory"), strings.Contains(line, "cannot allocate memory"):
			return outOfMemory(p.setup.Memory)
		}
		for _, prefix := range []string{"panic: ", "fatal error: "} {
			if what, found := strings.CutPrefix(line, prefix); found {
				return Death{Cause: "internal error: " + strings.TrimSpace(what)}
			}
		}
	}
	return Death{Cause: "the worker process ended (" + p.cmd.ProcessState.String() + ")", Cumulative: true} // as by an OOM killer
}

// head keeps the start of what is written to it.
type head []byte

func (h *head) Write(data []byte) (int, error) {
	const size = 4096
	*h = append(*h, data[:min(len(data), size-len(*h))]...)
	return len(data), nil
}
