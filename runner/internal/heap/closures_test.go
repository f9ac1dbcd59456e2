package heap

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/dop251/goja"
)

func TestPendingPromisesAreDescribed(t *testing.T) {
	program := goja.MustCompile("", `
		var settlers = [], pending = () => new Promise((resolve) => settlers.push(resolve));
		var settle = (index, value) => settlers[index](value);
		Promise.all([pending(), pending(), pending()]).then(function () {});
		(async () => { await pending(); })();`, true)
	names := NewNames(func(reflect.Type) bool { return false })
	after := func(settlements ...[2]int) []byte {
		vm := goja.New()
		if _, err := vm.RunProgram(program); err != nil {
			t.Fatal(err)
		}
		settle, _ := goja.AssertFunction(vm.Get("settle"))
		for _, s := range settlements {
			if _, err := settle(nil, vm.ToValue(s[0]), vm.ToValue(s[1])); err != nil {
				t.Fatal(err)
			}
		}
		walker := names.Walker()
		walker.Add(vm)
		text, _, ok := walker.Result()
		if !ok {
			t.Fatal("the heap is opaque: a layout in closures.go no longer fits goja")
		}
		return bytes.Clone(text)
	}
	base := after([2]int{0, 7}, [2]int{1, 8})
	if !bytes.Equal(base, after([2]int{1, 8}, [2]int{0, 7})) {
		t.Error("the order in which two promises were resolved shows")
	}
	if bytes.Equal(base, after([2]int{0, 7}, [2]int{1, 9})) {
		t.Error("a promise's value does not show")
	}
	if bytes.Equal(base, after([2]int{0, 7}, [2]int{2, 8})) {
		t.Error("which promise is still pending does not show")
	}
}
