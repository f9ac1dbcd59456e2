package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// keeper is what a call's result is stored in: the target itself, its property with a key, or its list.
// The target of a list that nothing stores is that list.
type keeper struct {
	target        Node
	key           string
	isList, isMap bool
	ofPairs       bool // the call makes pairs, and the target has their values
}

func keeperOf(call Node) keeper {
	k := keeper{isList: mapperOf(call).Exists()}
	call = storedAs(call)
	value := call
	switch user := call.Parent(); {
	case user.Kind() == syntax.Property:
		if k.key, value = user.Name(), user.Parent(); k.key == "" {
			return keeper{}
		}
		k.isList = false
	case k.isList && user.Arg(0) == call && (user.Method() == "fromEntries" || isNew(user, "Map")):
		k.ofPairs, k.isMap, value = true, user.Kind() == syntax.New, user
	case user.Kind() == syntax.Array && user.Child(1) == call && user.PassedTo().Method() == "push":
		k.key, k.isList, value = pairValue, false, user
	}
	item := value
	if value.Parent().Kind() == syntax.Array {
		k.isList, value = true, value.Parent()
	}
	if k.isList {
		copied := outermostCopy(value)
		if value == item {
			item = copied
		}
		value = copied
	}
	switch holder := value.Parent(); {
	case addsItem(holder) && value == item, holder.Method() == "set" && holder.Arg(1) == item:
		k.target, k.isList, k.isMap = holder.Receiver(), true, holder.Method() == "set"
	case holder.Kind() != syntax.Declarator && (holder.Kind() != syntax.Assign || holder.Parent().Kind() != syntax.Statement):
		if k.isList {
			k.target = value
		}
	case holder.Child(0).Kind() == syntax.Index && !k.isList:
		k.target, k.isList = holder.Child(0).Child(0), true
	case k.key != "" && holder.Child(0).Kind() != syntax.Ident:
	case value == item.Parent() && holder.Child(0).Kind() == syntax.Array:
		k.target, k.isList = holder.Child(0).Child(item.Position()), false
	default:
		k.target = holder.Child(0)
	}
	return k
}

// storedAs is the expression as which a call's result is stored. A variable may only name it on its way into a list or an object.
func storedAs(call Node) Node {
	item := choiceAround(call)
	variable := item.Parent().Child(0).Symbol()
	if variable.Init() != item || variable.Reassigned() {
		return item
	}
	sole := soleRead(variable)
	literal := sole.Parent()
	if literal.Kind() == syntax.Property {
		literal = literal.Parent()
	}
	isStored := addsItem(literal) || literal.Method() == "set" ||
		literal.Is(syntax.Array, syntax.Object) && (addsItem(literal.Parent()) || literal.Parent().Kind() == syntax.Declarator)
	if isStored && sole.Func() == call.Func() && sole.Loop() == call.Loop() {
		return sole
	}
	return item
}

// choiceAround is the largest expression that gives a value on some condition, such as `wanted && value`, or else the value.
func choiceAround(value Node) Node {
	for value.Parent().Is(syntax.Conditional, syntax.Logical) && value.Parent().Child(0) != value {
		value = value.Parent()
	}
	return value
}

func addsItem(call Node) bool {
	return call.Method() == "push" || call.Method() == "add" && isNew(call.Receiver().Symbol().Init(), "Set")
}

func isNew(n Node, class string) bool { return n.Kind() == syntax.New && n.Callee().Name() == class }

// isFilling reports whether a use of a collection only adds to it, or asks for its size.
func isFilling(use Node, key string) bool {
	switch access := use.Parent(); access.Kind() {
	case syntax.Index:
		return access.Child(0) == use && access.Has(syntax.Target)
	case syntax.Member:
		return slices.Contains([]string{"push", "add", "set", "length", "size"}, access.Name()) && access.Name() != key
	}
	return false
}

// ComesFirst reports whether nothing but constants is awaited ahead of a promise in its list or object.
func (k Kept) ComesFirst() bool {
	if k.MakesList() || k.Each.Child(0).Method() == "pop" {
		return false
	}
	item := storedAs(k.Call)
	if property := item.Parent(); property.Kind() == syntax.Property {
		record := property.Parent()
		if record.Parent().Kind() == syntax.Declarator {
			return firstComputed(record) == item
		}
		item = record
	}
	if list := item.Parent(); list.Kind() == syntax.Array && list.PassedTo().Method() != "push" {
		return firstComputed(list) == item
	}
	return isFirstFilling(keeperOf(k.Call).target)
}

// firstComputed is the first value in an array or object literal that is not a constant.
func firstComputed(literal Node) Node {
	for _, value := range literal.Children() {
		if value.Kind() == syntax.Property {
			value = value.Child(0)
		}
		if !IsScalar(value) {
			return value
		}
	}
	return Node{}
}

// isFirstFilling reports whether a use adds one item to a collection that was made empty, and that nothing used before.
func isFirstFilling(use Node) bool {
	variable := use.Symbol()
	made := variable.Init()
	isEmpty := made.Is(syntax.Array, syntax.Object) && !made.Child(0).Exists() || made.Kind() == syntax.New && !made.Arg(0).Exists()
	if call := use.MethodCall(); !isEmpty || made.Loop() != use.Loop() || made.Func() != use.Func() && !IsTop(use.Func()) ||
		call.Method() == "push" && call.Arg(1).Exists() {
		return false
	}
	for first := range variable.Reads() {
		return first == use && !variable.Reassigned()
	}
	return false
}
