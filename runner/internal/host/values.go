package host

import (
	"math/big"
	"reflect"

	"github.com/dop251/goja"
	"golang.org/x/text/width"

	"github.com/looplint/looplint/runner/internal/heap"
)

// What util.inspect, util.types and the driver must know about a value, and JavaScript cannot ask.
func init() {
	natives["values"] = func(r *Realm) any {
		return map[string]any{
			"kindOf": func(call goja.FunctionCall) goja.Value { return r.VM.ToValue(kindOf(call.Argument(0))) },
			"promiseState": func(promise *goja.Promise) *goja.Object {
				return r.VM.NewArray(promiseStates[promise.State()], promise.Result())
			},
			"isHandled": func(value *goja.Object) bool {
				return value.ExportType() == reflect.TypeFor[*goja.Promise]() && heap.IsHandled(value.Export().(*goja.Promise))
			},
			"proxyParts": func(proxy goja.Proxy) *goja.Object { return r.VM.NewArray(proxy.Target(), proxy.Handler()) },
			"isWide": func(character rune) bool {
				kind := width.LookupRune(character).Kind()
				return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
			},
		}
	}
}

var promiseStates = map[goja.PromiseState]string{
	goja.PromiseStatePending:   "pending",
	goja.PromiseStateFulfilled: "fulfilled",
	goja.PromiseStateRejected:  "rejected",
}

// kindsByExport names the objects whose class is plain "Object" in goja.
var kindsByExport = map[reflect.Type]string{
	reflect.TypeFor[*goja.Promise]():    "Promise",
	reflect.TypeFor[goja.ArrayBuffer](): "ArrayBuffer",
	reflect.TypeFor[[][2]any]():         "Map",
	reflect.TypeFor[[]any]():            "Set",
	reflect.TypeFor[*big.Int]():         "BigInt",
	reflect.TypeFor[string]():           "Symbol",
}

// kindOf names what an object is inside, whatever its prototype claims. It is empty for a primitive.
func kindOf(value goja.Value) string {
	object, ok := value.(*goja.Object)
	if !ok {
		return ""
	}
	exported := object.ExportType()
	if exported == reflect.TypeFor[goja.Proxy]() {
		return "Proxy"
	}
	class := object.ClassName()
	if kind, ok := kindsByExport[exported]; ok && class == "Object" {
		return kind
	}
	return class
}
