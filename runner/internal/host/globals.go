package host

import (
	"slices"

	"github.com/dop251/goja"
)

// unmodelledGlobals exist in Node. Left out, they would raise a ReferenceError that Node does not;
// as stand-ins, they stop the run when it comes to depend on them.
var unmodelledGlobals = []string{
	"Blob", "ByteLengthQueuingStrategy", "CompressionStream", "CountQueuingStrategy", "CryptoKey", "DecompressionStream",
	"File", "FormData", "PerformanceEntry", "PerformanceMark", "PerformanceMeasure", "PerformanceResourceTiming",
	"ReadableByteStreamController", "ReadableStreamBYOBReader", "ReadableStreamBYOBRequest", "ReadableStreamDefaultController",
	"TextDecoderStream", "TextEncoderStream", "TransformStream", "TransformStreamDefaultController", "URLPattern", "WebSocket",
	"WritableStream", "WritableStreamDefaultController", "WritableStreamDefaultWriter",
}

// global makes the value of a lazy global.
func (r *Realm) global(name string) goja.Value {
	if !slices.Contains(unmodelledGlobals, name) {
		return r.Require("globals/" + name)
	}
	standIn, _ := goja.AssertFunction(r.Require("internal/modules/unmodelled"))
	value, err := standIn(goja.Undefined(), r.VM.ToValue(name))
	check(err)
	return value
}
