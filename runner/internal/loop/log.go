package loop

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/looplint/looplint/internal/trace"
)

// Limits on what is kept of an execution.
const (
	maxOutputBytes = 8 << 20
	maxOutputLines = 100_000
	maxChoices     = 1_000
	maxWaiting     = 1_000

	// Past this many steps a silent step is folded into any like one nearby, not only the one before it.
	plainSteps = 2_000
	foldWindow = 32
)

// log records the steps, choices and output of an execution.
type log struct {
	steps   []*step
	current *step
	count   int // every step, folded or not
	choices []choice

	stdout, stderr []byte
	lines          int
}

type step struct {
	task   *task
	parent *step
	serial int
	turn   int
	phase  string
	wall   time.Duration
	due    time.Duration
	from   int  // where its output starts in stdout
	wrote  int  // bytes, to either stream
	busy   bool // it scheduled something
	repeat int
	index  int // in the trace: that of the step it was folded into, or -1 if it is left out
}

type choice struct {
	step  int
	why   func() string
	stall int
}

func (s *step) recordedIndex() int {
	if s == nil {
		return -1
	}
	return s.index
}

func (l *log) begin(t *task, turn int, phase string, wall time.Duration) {
	l.settle()
	l.count++
	l.add(&step{task: t, parent: t.parent, serial: l.count, turn: turn, phase: phase, wall: wall, due: t.dueWall})
}

// scheduler returns the running step, for a task that it is scheduling.
func (l *log) scheduler() *step {
	if l.current != nil {
		l.current.busy = true
	}
	return l.current
}

// resume goes on with a step that other processes have interrupted.
func (l *log) resume(s *step) {
	if s != l.current {
		l.settle()
		l.add(&step{task: s.task, parent: s.parent, serial: s.serial, turn: s.turn, phase: s.phase, wall: s.wall})
	}
}

func (l *log) add(s *step) {
	s.from, s.repeat, s.index = len(l.stdout), 1, len(l.steps)
	l.steps, l.current = append(l.steps, s), s
}

// settle folds the latest step away if it says nothing new.
func (l *log) settle() {
	last := len(l.steps) - 1
	s := l.current
	if s == nil || last < 0 || l.steps[last] != s || s.wrote > 0 {
		return
	}
	if s.task.queue == "process" && !s.busy {
		l.steps, s.index = l.steps[:last], -1
		return
	}
	window := 1
	if last > plainSteps {
		window = foldWindow
	}
	for _, like := range slices.Backward(l.steps[max(0, last-window):last]) {
		if like.wrote == 0 && like.task.site == s.task.site && like.task.api == s.task.api {
			like.repeat++
			// Letting go of the links keeps an endless chain from filling the memory.
			l.steps, s.index, s.parent, s.task = l.steps[:last], like.index, nil, like.task
			return
		}
	}
}

func (l *log) chose(why func() string, stall int) {
	if len(l.choices) < maxChoices {
		l.settle()
		l.choices = append(l.choices, choice{len(l.steps), why, stall})
	}
}

// write adds output, and reports whether it is within the limits.
func (l *log) write(fd int, text string) bool {
	l.lines += strings.Count(text, "\n")
	if l.lines > maxOutputLines || len(l.stdout)+len(l.stderr)+len(text) > maxOutputBytes {
		return false
	}
	if l.steps[len(l.steps)-1] != l.current {
		s := *l.current // a choice in the middle of the step has folded it away
		l.add(&s)
	}
	l.current.wrote += len(text)
	if fd == 1 {
		l.stdout = append(l.stdout, text...)
	} else {
		l.stderr = append(l.stderr, text...)
	}
	return true
}

func (l *log) order() trace.Order {
	l.settle()
	order := trace.Order{Stdout: lines(l.stdout), Stderr: lines(l.stderr), Steps: []trace.Step{}, Choices: []trace.Choice{}}
	// A line belongs to the step that ends it, and an unfinished last line to the step that wrote last.
	line := 0
	for i, s := range l.steps {
		end := len(l.stdout)
		if i+1 < len(l.steps) {
			end = l.steps[i+1].from
		}
		next := line + bytes.Count(l.stdout[s.from:end], []byte("\n"))
		if end == len(l.stdout) {
			next = len(order.Stdout)
		}
		order.Steps = append(order.Steps, s.describe(order.Stdout[line:next:next]))
		line = next
	}
	for _, c := range l.choices {
		order.Choices = append(order.Choices, trace.Choice{Step: min(c.step, len(l.steps)), Why: c.why(), StallMs: float64(c.stall)})
	}
	return order
}

func (s *step) describe(stdout []string) trace.Step {
	described := trace.Step{Task: s.task.describe(), Turn: s.turn, Phase: s.phase, TimeMs: milliseconds(s.wall), Stdout: stdout}
	described.Parent = s.parent.recordedIndex()
	if described.Queue == "timer" {
		described.DueMs = milliseconds(s.due)
	}
	if s.repeat > 1 {
		described.Repeat = s.repeat
	}
	return described
}

func lines(output []byte) []string {
	if len(output) == 0 {
		return []string{}
	}
	return strings.Split(strings.TrimSuffix(string(output), "\n"), "\n")
}

// write takes what a process prints.
func (p *process) write(fd int, text string) {
	if fd == 1 && (p.parent == nil || p.parent.output == nil) {
		p.giveWay()
	}
	switch {
	case p.over || text == "":
	case p.parent != nil && p.parent.output != nil:
		p.parent.output(fd, text)
	case p.log.write(fd, text):
	default:
		const limit = "the output passed the limit of %d lines or %d MB"
		if end := p.diagnosis(4*(p.log.current.wrote+len(text)) > len(p.log.stdout)+len(p.log.stderr)); end != trace.Blocked {
			p.cut(end, limit, maxOutputLines, maxOutputBytes>>20)
		} else {
			p.failHere(fmt.Sprintf(limit, maxOutputLines, maxOutputBytes>>20))
		}
	}
}

// sites spells out where the program's steps were scheduled.
func (l *log) sites() string {
	var text []byte
	for _, s := range l.steps {
		if site := s.task.site; site.File != "" {
			text = fmt.Appendf(text, "%s:%d:%d\n", site.File, site.Line, site.Column)
		}
	}
	return string(text)
}
