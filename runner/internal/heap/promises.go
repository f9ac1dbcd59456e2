package heap

import (
	"reflect"

	"github.com/dop251/goja"
)

// IsHandled reports whether a promise has ever been given a reaction, so that its rejection would not be reported.
func IsHandled(promise *goja.Promise) bool {
	return reflect.ValueOf(promise).Elem().FieldByName("handled").Bool()
}
