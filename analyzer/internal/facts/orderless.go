package facts

import (
	"cmp"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// IsOrderless reports whether the two sides of a conflict come to the same in either order.
func (f *Facts) IsOrderless(c Conflict) bool {
	a, b, both := updateOf(c.A), updateOf(c.B), []Step{c.A, c.B}
	return c.A.Place.Path == c.B.Place.Path && (complements(a, b) || complements(b, a)) || f.fillsUnorderedList(c) ||
		each(both, addsUpCopy) || each(both, addsToEntry) || each(both, keepsSorted) || each(both, removesByValue)
}

// assignmentAround is the assignment to an access's own variable that it is, or is a part of.
func assignmentAround(access Step) Node {
	write := access.Node
	for write.Exists() && !write.Is(syntax.Assign, syntax.Statement) {
		write = write.Parent()
	}
	if write.Op() != "=" || write.Child(0).Kind() != syntax.Ident || write.Child(0).Symbol().Decl() != access.Place.Root {
		return Node{}
	}
	return write
}

// keepsSorted recognises a part of `list = [...list, item].sort()`, or of the same with `concat`.
func keepsSorted(access Step) bool {
	write := assignmentAround(access)
	sorted := write.Child(1)
	first := sorted.Receiver().Child(0)
	isCopy := first.Kind() == syntax.Spread || sorted.Receiver().Method() == "concat"
	return (sorted.Method() == "sort" || sorted.Method() == "toSorted") && isCopy && first.Child(0).Alike(write.Child(0))
}

// addsToEntry recognises a part of `sums.set(key, (sums.get(key) ?? 0) + n)`, or of the same with a property.
func addsToEntry(access Step) bool {
	write := access.Node
	if access.Does == Read {
		write = cmp.Or(access.MethodCall(), write).Parent().Parent().Parent()
	}
	sum := write.Last()
	start := sum.Child(0)
	if sum.Op() != "+" && sum.Op() != "-" || start.Kind() != syntax.Logical || start.Op() == "&&" || start.Child(1).Kind() != syntax.Number {
		return false
	}
	old := start.Child(0)
	return write.Op() == "=" && old.Alike(write.Child(0)) ||
		write.Method() == "set" && old.Method() == "get" && old.Receiver().Alike(write.Receiver()) && old.Arg(0).Alike(write.Arg(0))
}

// removesByValue recognises a part of `list.splice(list.indexOf(item), 1)`.
func removesByValue(access Step) bool {
	splice := access.Node
	if access.Does == Read {
		splice = access.MethodCall().PassedTo()
	}
	return splice.Method() == "splice" && splice.Arg(0).Method() == "indexOf" && splice.Arg(0).Receiver().Alike(splice.Receiver()) && !splice.Arg(2).Exists()
}

// addsUpCopy recognises a part of `sum = { ...sum, bytes: sum.bytes + n }`.
func addsUpCopy(access Step) bool {
	write := assignmentAround(access)
	target, object := write.Child(0), write.Child(1)
	if object.Kind() != syntax.Object {
		return false
	}
	for _, part := range object.Children() {
		if isCopy := part.Kind() == syntax.Spread && part.Child(0).Alike(target); !isCopy && !addsToNumber(part, target) {
			return false
		}
	}
	keys := func(n Node) int { return len(slices.Collect(n.Own(syntax.Property))) }
	return object.Child(0).Kind() == syntax.Spread || keys(object) == keys(target.Symbol().Init())
}

// addsToNumber recognises `bytes: sum.bytes + n`, where the variable starts with a number under that key.
func addsToNumber(property, variable Node) bool {
	sum := property.Child(0)
	old := sum.Child(0)
	return (sum.Op() == "+" || sum.Op() == "-") && old.Kind() == syntax.Member && old.Name() == property.Name() && old.Child(0).Alike(variable) &&
		!Mentions(sum.Child(1), variable.Symbol()) && slices.ContainsFunc(slices.Collect(variable.Symbol().Init().Own(syntax.Property)), func(start Node) bool {
		return start.Name() == property.Name() && start.Child(0).Kind() == syntax.Number
	})
}

// update is a write, with `x = x || y` and `x ||= y` in one form.
type update struct {
	op    string // a logical operator, "=", "..." for `x = {...x, key}`, or the name of a method
	value Expr
}

// updateOf describes a write, or the write whose own target a step reads. It is empty for any other read, and
// for a write whose result is used.
func updateOf(access Step) update {
	write := access.Node
	if access.Does == Read {
		if write = access.Parent().Parent(); access.Parent().Kind() == syntax.Spread || write.Method() == "filter" {
			write = write.Parent()
		}
	}
	target, value := write.Child(0), access.With(write.Child(1))
	isTarget := func(n Node) bool { return n.Alike(target) && (access.Does == Write || n == access.Node) }
	switch {
	case write.Parent().Kind() != syntax.Statement && !write.Parent().Has(syntax.Implicit):
	case write.Kind() == syntax.Call && access.Does == Write:
		return update{op: write.Method()}
	case write.Kind() != syntax.Assign:
	case write.Op() == "=" && value.Kind() == syntax.Logical && isTarget(value.Child(0)):
		return update{value.Op(), value.With(value.Child(1))}
	case write.Op() == "=" && value.Kind() == syntax.Conditional && isTarget(value.Child(0)) && value.Child(2).Kind() == syntax.Boolean && isFalsy(value.Child(2)):
		return update{"&&", value.With(value.Child(1))}
	case write.Op() == "=" && value.Kind() == syntax.Conditional && isTarget(value.Child(0)) && value.Child(1).Kind() == syntax.Boolean && !isFalsy(value.Child(1)):
		return update{"||", value.With(value.Child(2))}
	case write.Op() == "=" && value.Kind() == syntax.Object && value.Child(0).Kind() == syntax.Spread && isTarget(value.Child(0).Child(0)):
		return update{"...", value}
	case write.Op() == "=" && value.Method() == "filter" && value.Receiver().Alike(target) && len(Written(value.Arg(0)).Params()) == 1:
		return update{op: "filter"}
	case access.Does == Write && write.Op() == "=":
		return update{"=", value}
	case access.Does == Write:
		return update{access.Operator(), value}
	}
	return update{}
}

// complements reports whether two updates are one of the pairs that leave each other's work alone.
func complements(a, b update) bool {
	switch {
	case a.op == "push":
		return b.op == "unshift"
	case a.op == "filter":
		return b.op == "filter"
	case a.op == "=": // a value, and a default for it
		return (b.op == "??" || b.op == "||" && !isBoolean(a.value.Node)) && !isFalsy(a.value.Node)
	case a.op == "||", a.op == "&&":
		return b.op == a.op && isBoolean(a.value.Node) && isBoolean(b.value.Node)
	case a.op == "..." && b.op == "...":
		keys, others := addedKeys(a.value), addedKeys(b.value)
		return !slices.Contains(keys, "") && !slices.ContainsFunc(others, func(key string) bool { return key == "" || slices.Contains(keys, key) })
	}
	return false
}

func isBoolean(n Node) bool {
	return n.Kind() == syntax.Boolean || n.Op() == "!" || slices.Contains(comparisons, n.Op()) || n.Callee().Name() == "Boolean"
}

// spreadsIn reports whether a write of the form `x = {...x, key}` adds the key that a step reads.
func spreadsIn(write, read Step) bool {
	u := updateOf(write)
	return u.op == "..." && slices.ContainsFunc(addedKeys(u.value), func(key string) bool { return write.Place.with("." + key).Overlaps(read.Place) })
}

// addedKeys lists the keys that follow the first spread of an object. One that is not spelled out, or whose value
// comes from what is spread, is empty.
func addedKeys(object Expr) (keys []string) {
	spread := object.Child(0).Child(0)
	for i, property := range object.Children() {
		switch {
		case i == 0:
		case slices.ContainsFunc(slices.Collect(property.Own(spread.Kind())), spread.Alike):
			keys = append(keys, "")
		case property.Kind() == syntax.Spread:
			keys = append(keys, patchKeys(object.With(property.Child(0)))...)
		default:
			keys = append(keys, property.Name())
		}
	}
	return keys
}

// patchKeys lists the keys of the literal that a helper is given, as in `setState({ ready })`. One that is unknown is empty.
func patchKeys(patch Expr) (keys []string) {
	literal := Definition(patch)
	if !Param(patch.Node).Exists() || literal.Kind() != syntax.Object {
		return []string{""}
	}
	for _, property := range literal.Children() {
		keys = append(keys, property.Name())
	}
	return keys
}

// fillsUnorderedList reports whether both sides add to a list that is read, but only in ways that ignore the order of its items.
func (f *Facts) fillsUnorderedList(c Conflict) bool {
	list := c.A.Place
	if c.A.Change != Append || c.B.Change != Append || list.Root.Kind() != syntax.Ident || list.Path != "" || list.Root.Symbol().Init().Kind() != syntax.Array {
		return false
	}
	isRead := false
	ofNumbers := each([]Step{c.A, c.B}, func(push Step) bool { return IsCount(Original(push.With(push.Arg(0))).Node) })
	for use := range list.Root.Symbol().Reads() {
		if use.MethodCall().Method() == "push" && use.MethodCall().Parent().Is(syntax.Statement, syntax.Return) {
			continue
		}
		if isRead = true; !f.ignoresOrder(use, ofNumbers) {
			return false
		}
	}
	return isRead
}

func (f *Facts) ignoresOrder(use Node, ofNumbers bool) bool {
	call, parent := use.MethodCall(), use.Parent()
	takerIs := func(arg Node, names ...string) bool {
		return arg.PassedTo().Exists() && slices.Contains(names, f.Value(At(arg.PassedTo().Callee())).Name)
	}
	switch {
	case parent.Kind() == syntax.Spread:
		return takerIs(parent, "Math.max", "Math.min")
	case call.Method() == "reduce":
		reducer := only(f.Funcs(At(call.Arg(0)))).Node
		sum := soleResult(reducer)
		addsNumbers := Original(At(call.Arg(1))).Kind() == syntax.Number || ofNumbers && !call.Arg(1).Exists()
		return addsNumbers && sum.Op() == "+" && sum.Child(0).Symbol() == reducer.Child(0).Symbol() && len(reducer.Params()) == 2
	case call.Exists():
		return slices.Contains([]string{"some", "every", "includes"}, call.Method())
	}
	return parent.Kind() == syntax.Member && parent.Name() == "length" || takerIs(use, "Object.fromEntries", "Map") ||
		takerIs(use, "Set") && slices.Contains([]string{"size", "has"}, parent.Parent().Name())
}
