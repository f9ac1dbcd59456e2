package rewrite

import (
	"reflect"
	"sync"
)

// visitor returns the node that takes the place of the one it is given. goja has no walker of its own.
type visitor func(node any) any

// children visits the nodes directly under node, which is a pointer to one of goja's structs.
func (visit visitor) children(node any) {
	parent := reflect.ValueOf(node).Elem()
	for _, i := range childFields(parent.Type()) {
		visit.slot(parent.Field(i))
	}
}

func (visit visitor) slot(slot reflect.Value) {
	switch slot.Kind() {
	case reflect.Slice:
		for i := range slot.Len() {
			visit.slot(slot.Index(i))
		}
	case reflect.Struct:
		visit.children(slot.Addr().Interface())
	default:
		if slot.IsNil() {
			return
		}
		before := slot.Interface()
		if after := visit(before); after != before {
			slot.Set(reflect.ValueOf(after))
		}
	}
}

var fieldsByType sync.Map

func childFields(node reflect.Type) []int {
	if fields, ok := fieldsByType.Load(node); ok {
		return fields.([]int)
	}
	var fields []int
	for field := range node.Fields() {
		switch kind := field.Type.Kind(); {
		case field.Name == "DeclarationList", field.Name == "File": // the first repeats bindings of the body
		case kind == reflect.Interface && field.Type.NumMethod() == 0: // a number's value
		case kind == reflect.Interface, kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Struct:
			fields = append(fields, field.Index[0])
		}
	}
	fieldsByType.Store(node, fields)
	return fields
}
