package load

import "github.com/dop251/goja"

// goja's own stack overflow cannot be caught by a program, so program functions check the depth
// themselves and throw a RangeError, as V8 does at about the same depth. Depth counts goja's call
// contexts. As in V8, a getter, a constructor or a call through a built-in function takes more than one.
const (
	maxDepth = 10000
	// Measuring copies the stack, so it is done in coarse steps, and as seldom as this guess at the
	// most contexts between two calls in the program allows.
	depthStep    = 250
	depthPerCall = 16
	minInterval  = 32
)

type stackGuard struct {
	countdown int
	depth     int // at the last measurement, rounded down to a step
	frames    []goja.StackFrame
}

func (g *stackGuard) check(vm *goja.Runtime) {
	if g.countdown--; g.countdown > 0 {
		return
	}
	for g.depth > 0 && !g.deeperThan(vm, g.depth) {
		g.depth -= depthStep
	}
	for g.depth < maxDepth && g.deeperThan(vm, g.depth+depthStep) {
		g.depth += depthStep
	}
	g.countdown = max((maxDepth-g.depth)/depthPerCall, minInterval)
	if g.depth >= maxDepth {
		overflow, err := vm.New(vm.Get("RangeError"), vm.ToValue("Maximum call stack size exceeded"))
		if err != nil {
			panic(err)
		}
		panic(overflow)
	}
}

// deeperThan tests whether asking for a little more of the stack gives more. The length of the whole
// stack would not do: it omits some contexts, and adds the functions that are awaiting this one.
func (g *stackGuard) deeperThan(vm *goja.Runtime, depth int) bool {
	g.frames = vm.CaptureCallStack(depth, g.frames[:0])
	shorter := len(g.frames)
	g.frames = vm.CaptureCallStack(depth+depthPerCall, g.frames[:0])
	return len(g.frames) != shorter
}
