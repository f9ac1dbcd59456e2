package heap

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/dop251/goja"
)

// Each program does the same for inputs 0 and 1 but for one thing, which only a closure holds.
func TestClosuresAreSeenInto(t *testing.T) {
	const prelude = `var kept = [], pending = () => new Promise((resolve) => kept.push(resolve));`
	for name, c := range map[string]struct {
		body  string
		equal bool
	}{
		"the order of resolving":    {`Promise.all([pending(), pending(), pending()]); kept[n](n); kept[1 - n](1 - n)`, true},
		"a value that all holds":    {`Promise.all([n, pending()])`, false},
		"one that allSettled holds": {`Promise.allSettled([n, pending()])`, false},
		"a suspended local":         {`(async (local) => { await pending(); return local; })(n)`, false},
		"a reaction's variable":     {`pending().then(((local) => function () { return local; })(n))`, false},
		"finally's variable":        {`pending().finally(((local) => () => local)(n))`, false},
		"swapped resolvers":         {`globalThis.both = [pending(), pending()]; kept = [kept[n], kept[1 - n]]`, false},
		"a resolver that was used":  {`pending(); kept[1] = new Promise(() => {}); if (n) kept[0]({ then() {} })`, false},
		"a bound argument":          {`kept[0] = function () {}.bind(null, n)`, false},
		"a bound this":              {`kept[0] = (() => {}).bind(n)`, false},
	} {
		t.Run(name, func(t *testing.T) {
			program := goja.MustCompile("", prelude+"var n = input; "+c.body+"; n = input = undefined;", true)
			names := NewNames(func(reflect.Type) bool { return false })
			describe := func(input int) []byte {
				vm := goja.New()
				if err := vm.Set("input", input); err != nil {
					t.Fatal(err)
				}
				if _, err := vm.RunProgram(program); err != nil {
					t.Fatal(err)
				}
				walker := names.Walker()
				walker.Add(vm)
				text, _, ok := walker.Result()
				if !ok {
					t.Fatal("the heap is opaque: a layout in closures.go no longer fits goja")
				}
				return bytes.Clone(text)
			}
			first := describe(0)
			if !bytes.Equal(first, describe(0)) {
				t.Error("equal runs are described differently")
			}
			if equal := bytes.Equal(first, describe(1)); equal != c.equal {
				t.Errorf("described as equal: %v, want %v", equal, c.equal)
			}
		})
	}
}
