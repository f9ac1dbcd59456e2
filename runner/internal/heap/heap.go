// Package heap describes everything that a JavaScript program can still reach, so that two executions
// can be found to be in the same state though they came there by different routes.
//
// goja has no API for this, so the walk uses reflection and knows only which fields to leave out.
// It errs on one side: whatever it cannot see into, such as the Go closure behind a promise's resolve
// function, makes the whole description opaque, and an opaque description equals no other.
package heap

import (
	"cmp"
	"encoding/binary"
	"math"
	"reflect"
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// maxNodes bounds one walk. A larger heap is opaque.
const maxNodes = 50_000

// Names numbers what the executions of one search share, such as types and compiled code.
type Names struct {
	plans   map[reflect.Type]*plan
	shared  map[any]int // by pointer, which also keeps the address from being used again
	inert   map[uintptr]bool
	ignored func(reflect.Type) bool
	walker  Walker
}

// NewNames starts a numbering. Values of an ignored type must not change what a program does next.
func NewNames(ignored func(reflect.Type) bool) *Names {
	n := &Names{plans: map[reflect.Type]*plan{}, shared: map[any]int{}, inert: map[uintptr]bool{}, ignored: ignored}
	n.walker.seen = map[address]int{}
	return n
}

// Walker describes one heap. Objects are numbered as they are met, so addresses do not show.
type Walker struct {
	names  *Names
	text   []byte
	seen   map[address]int
	keys   []unistring.String // a stack, for sorting
	opaque bool
}

type address struct {
	pointer uintptr
	plan    int
}

// Walker starts a description, in the memory of the one before.
func (n *Names) Walker() *Walker {
	clear(n.walker.seen)
	n.walker = Walker{names: n, seen: n.walker.seen, text: n.walker.text[:0], keys: n.walker.keys}
	return &n.walker
}

// Add describes all that is reachable from root. Struct fields tagged `heap:"-"` are left out.
func (w *Walker) Add(root any) {
	v := reflect.ValueOf(root)
	w.walk(v, w.names.planFor(v.Type()))
}

// Result returns the description, unless it is opaque, and the number of objects visited.
func (w *Walker) Result() (text []byte, nodes int, ok bool) {
	return w.text, len(w.seen), !w.opaque
}

func (w *Walker) number(n int) { w.text = binary.AppendVarint(w.text, int64(n)) }

func (w *Walker) walk(v reflect.Value, p *plan) {
	if w.opaque || p.ignored {
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		w.pointer(v, p)
	case reflect.Interface:
		w.dynamic(v.Elem())
	case reflect.Struct:
		w.structure(v, p)
	case reflect.Slice, reflect.Array:
		w.list(v, p)
	case reflect.Map:
		if p.properties && v.CanAddr() {
			w.properties(*(*properties)(v.Addr().UnsafePointer()))
		} else {
			w.table(v, p)
		}
	case reflect.Func:
		w.function(v)
	default:
		w.scalar(v)
	}
}

func (w *Walker) scalar(v reflect.Value) {
	switch {
	case v.Kind() == reflect.String:
		w.number(v.Len())
		w.text = append(w.text, v.String()...)
	case v.CanInt():
		w.text = binary.AppendVarint(w.text, v.Int())
	case v.CanUint():
		w.text = binary.AppendUvarint(w.text, v.Uint())
	case v.CanFloat():
		w.text = binary.AppendUvarint(w.text, math.Float64bits(v.Float()))
	case v.IsZero():
		w.number(0)
	case v.Kind() == reflect.Bool:
		w.number(1)
	default:
		w.opaque = true
	}
}

func (w *Walker) dynamic(v reflect.Value) {
	if !v.IsValid() {
		w.number(0)
		return
	}
	p := w.names.planFor(v.Type())
	w.number(p.id)
	w.walk(v, p)
}

func (w *Walker) pointer(v reflect.Value, p *plan) {
	switch {
	case v.IsNil():
		w.number(0)
	case p.constant:
		w.number(w.names.share(v.UnsafePointer()))
	case w.first(v, p):
		w.walk(v.Elem(), p.elem)
	}
}

// first numbers a pointer or a map, and reports whether it is new.
func (w *Walker) first(v reflect.Value, p *plan) bool {
	at := address{v.Pointer(), p.id}
	if id, ok := w.seen[at]; ok {
		w.number(id)
		return false
	}
	w.seen[at] = len(w.seen) + 1
	w.number(-1)
	w.opaque = w.opaque || len(w.seen) > maxNodes
	return true
}

func (w *Walker) structure(v reflect.Value, p *plan) {
	switch {
	case p.reflected && v.CanAddr():
		// This is how goja holds a Go value that it has handed to a script.
		w.dynamic(*(*reflect.Value)(v.Addr().UnsafePointer()))
	case p.reflected || p.hidden:
		w.opaque = true
	default:
		for _, f := range p.fields {
			w.walk(v.Field(f.index), f.plan)
		}
	}
}

func (w *Walker) list(v reflect.Value, p *plan) {
	w.number(v.Len())
	switch {
	case v.Len() > 100*maxNodes:
		w.opaque = true
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		w.text = append(w.text, v.Bytes()...)
	default:
		for i := range v.Len() {
			w.walk(v.Index(i), p.elem)
		}
	}
}

// properties is an object's table of properties. Most maps are these, and reflection is slow on maps.
type properties = map[unistring.String]goja.Value

func (w *Walker) properties(table properties) {
	w.number(len(table))
	start := len(w.keys)
	for name := range table {
		w.keys = append(w.keys, name)
	}
	names := w.keys[start:]
	slices.Sort(names)
	for _, name := range names {
		w.number(len(name))
		w.text = append(w.text, name...)
		w.dynamic(reflect.ValueOf(table[name]))
	}
	w.keys = w.keys[:start]
}

func (w *Walker) table(v reflect.Value, p *plan) {
	if w.number(v.Len()); v.Len() == 0 {
		return
	}
	type entry struct {
		text       string
		rank       int64
		key, value reflect.Value
	}
	entries := make([]entry, 0, v.Len())
	for each := v.MapRange(); each.Next(); {
		e := entry{key: each.Key(), value: each.Value()}
		switch {
		case e.key.Kind() == reflect.String:
			e.text = e.key.String()
		case e.key.CanInt():
			e.rank = e.key.Int()
		case e.key.Kind() == reflect.Pointer:
			e.rank = int64(w.seen[address{e.key.Pointer(), p.key.id}])
		}
		entries = append(entries, e)
	}
	order := func(a, b entry) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.text, b.text)) }
	slices.SortFunc(entries, order)
	for i, e := range entries {
		if i > 0 && order(entries[i-1], e) == 0 {
			w.opaque = true // the keys have no order that repeats
		}
		w.walk(e.key, p.key)
		w.walk(e.value, p.elem)
	}
}

func (w *Walker) function(v reflect.Value) {
	code := v.Pointer()
	w.text = binary.AppendUvarint(w.text, uint64(code))
	w.opaque = w.opaque || code != 0 && !w.names.isInert(code) && !w.captured(v)
}

func (n *Names) share(pointer any) int {
	if n.shared[pointer] == 0 {
		n.shared[pointer] = len(n.shared) + 1
	}
	return n.shared[pointer]
}
