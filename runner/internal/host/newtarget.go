package host

import (
	"reflect"

	"github.com/dop251/goja"
)

// goja sets new.target only when Go enters a function, as it does for every `new`. A plain call from JavaScript
// keeps the caller's, so a function that is called from within a constructor seems to be constructed.
//
// native('newTarget') takes the value that goja gave and returns the right one. It looks at the frame that calls
// it, so it must be called straight from the function whose new.target it is.
func init() {
	natives["newTarget"] = func(r *Realm) any {
		return func(call goja.FunctionCall) goja.Value {
			if callerEnteredFromGo(r.VM) {
				return call.Argument(0)
			}
			return goja.Undefined()
		}
	}
}

// haltingPC marks the frame that goja puts under a function that Go enters.
const haltingPC = -2

// callerEnteredFromGo is asked by a native, whose caller is the last of goja's saved frames.
func callerEnteredFromGo(vm *goja.Runtime) bool {
	frames := reflect.ValueOf(vm).Elem().FieldByName("vm").Elem().FieldByName("callStack")
	return frames.Index(frames.Len()-2).FieldByName("pc").Int() == haltingPC
}
