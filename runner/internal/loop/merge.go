package loop

import (
	"io/fs"
	"reflect"

	"github.com/looplint/looplint/runner/internal/heap"
	"github.com/looplint/looplint/runner/internal/load"
)

const (
	nodeEffort  = 6
	longestRest = 256
)

// Heaps lets the executions of one search compare their states by content and not by history. That
// finds callbacks whose order makes no difference, at the price of a walk of the heap at each choice.
type Heaps struct {
	names *heap.Names
	rest  int // how many chances to let pass after a walk that came to nothing
	wait  int
}

// NewHeaps returns a value for Config.Heaps.
func NewHeaps() *Heaps {
	loader := reflect.TypeFor[load.Loader]().PkgPath()
	return &Heaps{names: heap.NewNames(func(t reflect.Type) bool {
		// The project's files and their compiled code never change, and describe covers the process.
		return t == reflect.TypeFor[fs.FS]() || t == reflect.TypeFor[*process]() ||
			t.PkgPath() == loader
	})}
}

// contents describes the program's state by its heap and output, if it can.
func (w *world) contents() ([]byte, bool) {
	h, p := w.Heaps, w.processes[0]
	if h == nil || w.ByCallbacks || len(w.processes) > 1 || len(p.unjudged) > 0 {
		return nil, false
	}
	if h.wait > 0 {
		h.wait--
		return nil, false
	}
	walker := h.names.Walker()
	walker.Add(p.realm)
	for _, queue := range p.queues() {
		walker.Add(queue)
	}
	walker.Add(p.random)
	walker.Add(w.log.stdout)
	text, nodes, ok := walker.Result()
	w.result.Effort += nodes * nodeEffort
	if ok {
		h.rest = 0
	} else {
		h.rest = min(2*h.rest+1, longestRest)
		h.wait = h.rest
	}
	return text, ok
}
