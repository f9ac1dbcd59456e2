package heap

import (
	"reflect"
	"runtime"
	"slices"
	"strings"
)

// What the walk knows about goja. If a name here goes out of date, it sees more and merges less.
var (
	// Caches, random seeds, and the stacks of the interpreter, which are empty between callbacks.
	skippedFields = []string{
		"goja.Runtime.vm", "goja.Runtime.hash", "goja.Runtime._collator", "goja.Runtime.parserOptions",
		"goja.Runtime.fieldsInfoCache", "goja.Runtime.methodsInfoCache", "goja.Runtime.stringSingleton",
		"goja.generator.vm", "goja.baseJsFuncObject.src", "goja.regexpPattern.regexp2Wrapper",
		"goja.orderedMap.hash", "goja.orderedMap.hashTable", "goja.mapEntry.hNext",
		"goja.objectGoReflect.fieldsInfo", "goja.objectGoReflect.methodsInfo",
	}

	// Pointers to what never changes and is shared between executions.
	constantTypes = []string{"*goja.Program", "*goja.objectTemplate", "*time.Location"}

	// The entries of WeakMaps, which the collector can change at any time.
	hiddenTypes = []string{"goja.weakMapRefs"}

	// Parts of the names of the closures that hold no state which is not also reachable in plain sight.
	inertClosures = []string{
		"(*Runtime).newNativeFuncConstruct", "(*Runtime).wrapNativeConstruct", "(*Runtime).wrapReflectFunc",
		"(*Runtime).get", "(*Runtime).create", "(*Runtime).iteratorProtoAccessor", "(*Runtime).newNativeConstruct", "goja.create", "(*objectGoReflect)", "reflect.methodValueCall", ".nextResult-fm",
		// looplint's natives keep their state in the machine, or in a struct that the script holds.
		"looplint/runner/",
	}
)

// plan is how to walk the values of one type.
type plan struct {
	id         int
	ignored    bool
	constant   bool
	hidden     bool
	reflected  bool
	properties bool
	key, elem  *plan
	fields     []field
}

type field struct {
	index int
	plan  *plan
}

func (n *Names) planFor(t reflect.Type) *plan {
	if p, ok := n.plans[t]; ok {
		return p
	}
	p := &plan{
		id:         len(n.plans) + 1,
		ignored:    n.ignored(t),
		constant:   slices.Contains(constantTypes, t.String()),
		hidden:     slices.Contains(hiddenTypes, t.String()),
		reflected:  t == reflect.TypeFor[reflect.Value](),
		properties: t == reflect.TypeFor[properties](),
	}
	n.plans[t] = p
	if p.ignored || p.constant || p.hidden || p.reflected {
		return p
	}
	switch t.Kind() {
	case reflect.Map:
		p.key, p.elem = n.planFor(t.Key()), n.planFor(t.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Array:
		p.elem = n.planFor(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if f := t.Field(i); f.Tag.Get("heap") != "-" && !slices.Contains(skippedFields, t.String()+"."+f.Name) {
				p.fields = append(p.fields, field{i, n.planFor(f.Type)})
			}
		}
	}
	return p
}

// isInert reports whether a Go function's behaviour is fixed by its code and by what the walk sees.
func (n *Names) isInert(code uintptr) bool {
	inert, ok := n.inert[code]
	if !ok {
		name := runtime.FuncForPC(code).Name()
		isMethod := strings.HasSuffix(name, "-fm")
		inert = isMethod && strings.Contains(name, "goja.(*Runtime).") ||
			!isMethod && !strings.Contains(name, ".func") && !strings.HasPrefix(name, "reflect.") ||
			slices.ContainsFunc(inertClosures, func(part string) bool { return strings.Contains(name, part) })
		n.inert[code] = inert
	}
	return inert
}
