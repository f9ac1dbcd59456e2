package load

import "github.com/dop251/goja"

// goja's own stack overflow cannot be caught by a program, so program functions check the depth
// themselves and throw a RangeError, as V8 does at about the same depth.
const (
	maxDepth = 10400
	// A built-in function that calls back into JavaScript counts for more. Unwinding through such
	// frames takes time quadratic in their number.
	nativeFrameWeight = 12
	// Measuring copies the stack, so it is done as seldom as this guess at a call's weight allows.
	weightPerCall = 16
	minInterval   = 32
)

type stackGuard struct {
	countdown int
	frames    []goja.StackFrame
}

func (g *stackGuard) check(vm *goja.Runtime) {
	if g.countdown--; g.countdown > 0 {
		return
	}
	g.frames = vm.CaptureCallStack(0, g.frames[:0])
	depth := len(g.frames)
	for i := range g.frames {
		if g.frames[i].SrcName() == "<native>" {
			depth += nativeFrameWeight
		}
	}
	g.countdown = max((maxDepth-depth)/weightPerCall, minInterval)
	if depth > maxDepth {
		overflow, err := vm.New(vm.Get("RangeError"), vm.ToValue("Maximum call stack size exceeded"))
		if err != nil {
			panic(err)
		}
		panic(overflow)
	}
}
