package heap

import (
	"reflect"

	"github.com/dop251/goja"
)

// JobQueue points to the promise jobs that a runtime has yet to start on.
func JobQueue(vm *goja.Runtime) *[]func() {
	return (*[]func())(reflect.ValueOf(vm).Elem().FieldByName("jobQueue").Addr().UnsafePointer())
}
