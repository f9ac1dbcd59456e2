package host

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// unmodelledGlobals exist in Node. Left out, they would raise a ReferenceError that Node does not;
// as stand-ins, they stop the run when it comes to depend on them.
var unmodelledGlobals = []string{
	"Blob", "ByteLengthQueuingStrategy", "CloseEvent", "CompressionStream", "CountQueuingStrategy", "CryptoKey",
	"DecompressionStream", "File", "FormData", "PerformanceResourceTiming", "ReadableByteStreamController",
	"ReadableStreamBYOBReader", "ReadableStreamBYOBRequest", "ReadableStreamDefaultController", "ReadableStreamDefaultReader",
	"TextDecoderStream", "TextEncoderStream", "TransformStream", "TransformStreamDefaultController", "URLPattern", "WebSocket",
	"WritableStream", "WritableStreamDefaultController", "WritableStreamDefaultWriter",
}

// singletonClasses are named after their one instance. They have no scripts of their own, since file
// names cannot differ by case alone.
var singletonClasses = []string{"Crypto", "Navigator", "Performance"}

// global makes the value of a lazy global.
func (r *Realm) global(name string) goja.Value {
	if slices.Contains(singletonClasses, name) {
		if instance, ok := r.Require("globals/" + strings.ToLower(name)).(*goja.Object); ok {
			return instance.Get("constructor")
		}
		return goja.Undefined()
	}
	if !slices.Contains(unmodelledGlobals, name) {
		return r.Require("globals/" + name)
	}
	standIn, _ := goja.AssertFunction(r.Require("internal/modules/unmodelled"))
	value, err := standIn(goja.Undefined(), r.VM.ToValue(name))
	check(err)
	return value
}
