package rules

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Whether a read of a whole list or object uses what is in it now, or only hands it on to be filled later.

// usesContents is false for a read that only passes on a list or object, to be filled later, or one with other contents.
func usesContents(p *Pass, read, write step, task facts.Task) bool {
	if !isOfWhole(read, write) {
		return !read.Has(syntax.Target)
	}
	initial, _ := p.Initial(read.Place)
	return isPlaceholder(p, initial) && consumes(p, read, task)
}

// isOfWhole reports whether a read is of the list or object that a write changes a part of.
func isOfWhole(read, write step) bool {
	return read.Kind() != syntax.Call && !facts.IsCount(read.Node) && !read.Has(syntax.Target) &&
		(len(read.Place.Path) < len(write.Place.Path) || write.Kind() == syntax.Call && read.Place.Path == write.Place.Path)
}

// consumes reports whether a read of a whole list or object takes it to be complete.
func consumes(p *Pass, read step, task facts.Task) bool {
	parcel, isWrapped := parcelOf(read.Node)
	parent, user := parcel.Parent(), p.Call(read.With(parcel.PassedTo()))
	isFinal := !isWrapped || task.On.Role != facts.Subscribe && !maySignalEnd(p, read.With(parcel))
	switch {
	case parent.Kind() == syntax.Return:
		return read.Frame.Caller == nil && isFinal && task.On.Role != facts.Subscribe && !hasMethods(read.Node) && (!isWrapped || task.Start.Fork != nil)
	case serialises(p, user):
		return true
	case user.Role == facts.Settle, user.Is("Promise.resolve"), facts.Param(user.Callee()).Exists():
		return isFinal
	case isInForEach(task) && isFinal && isDelivered(user, parcel):
		return true
	case isWrapped, isKeptIterator(parent.CalledBy()):
		return false
	case user.Exists():
		return user.Role == facts.Pure || user.Role == facts.Combine || user.Is("Array.from") ||
			user.Is("Object.assign") && parcel != user.Arg(0) || p.Value(user.With(user.Callee())).Name == "Buffer.concat"
	}
	return parent.Is(syntax.Member, syntax.ForEach, syntax.Spread, syntax.Template) || parent.Op() == "+" ||
		parent.Kind() == syntax.Declarator && parent.Child(0).Kind() == syntax.Array
}

// isKeptIterator recognises `const rest = list.values()`, where only other functions use the iterator. It sees what is added later.
func isKeptIterator(c Node) bool {
	if !slices.Contains([]string{"values", "keys", "entries"}, c.Method()) || c.Parent().Kind() != syntax.Declarator || c.Parent().Child(0).Kind() != syntax.Ident {
		return false
	}
	return !slices.ContainsFunc(slices.Collect(c.Parent().Child(0).Symbol().Reads()), func(use Node) bool { return use.Func() == c.Func() })
}

// parcelOf is the largest expression that is a value, or wraps it in objects and arrays.
func parcelOf(value Node) (parcel Node, isWrapped bool) {
	for parcel = value; ; parcel = parcel.Parent() {
		switch parent := parcel.Parent(); {
		case parent.Is(syntax.Property, syntax.Object, syntax.Array) && !parent.Has(syntax.Target):
			isWrapped = true
		case parent.Kind() != syntax.Conditional || parent.Test() == parcel:
			return parcel, isWrapped
		}
	}
}

// serialises reports whether a call turns what it is given into text, or copies it in depth, at once.
func serialises(p *Pass, c call) bool {
	return c.Role == facts.Output || slices.Contains([]string{"json", "send", "postMessage"}, c.Method()) ||
		slices.Contains([]string{"JSON.stringify", "structuredClone"}, p.Value(c.With(c.Callee())).Name) ||
		c.Method() == "render" && p.Value(c.Subject()).Name == "Response"
}

// isDelivered reports whether a value goes to code that is out of sight as a result: in an event, as the body of a
// response, or to a call that the function waits for or ends with.
func isDelivered(user call, value Node) bool {
	if target := value.Parent().Child(0); value.Parent().Op() == "=" {
		return target.Kind() == syntax.Member && target.Name() == "body" && facts.Param(target.Child(0)).Exists()
	}
	return user.Method() == "emit" || user.Kind() == syntax.Call && user.Opaque() && user.Parent().Is(syntax.Await, syntax.Return)
}

// hasMethods reports whether a variable's object is given functions, and so lives on and is no result.
func hasMethods(variable Node) bool {
	for use := range variable.Symbol().Reads() {
		if member := use.Parent(); member.Has(syntax.Target) && member.Parent().Last().Kind() == syntax.Function {
			return true
		}
	}
	return false
}

// maySignalEnd reports whether a parcel gives its receiver something to wait with: a promise, a function or an emitter.
func maySignalEnd(p *Pass, parcel expr) bool {
	for part := range parcel.Own(syntax.Ident, syntax.Call, syntax.New, syntax.Function) {
		value := facts.Original(parcel.With(part))
		isWrapped := part.Parent().Is(syntax.Property, syntax.Array)
		if isWrapped && (p.Value(value).Kind == facts.Func || p.Type(p.Value(value)) != "" && value.Kind() == syntax.New) ||
			(isWrapped || value.Is(syntax.Call, syntax.New)) && p.Wait(value).Kind == facts.EventLoop {
			return true
		}
	}
	return false
}

// isSerialisedByCaller reports whether some call of a function gives its result straight to a call that serialises it.
func isSerialisedByCaller(p *Pass, fn Node) bool {
	return slices.ContainsFunc(p.Links(fn), func(link facts.Link) bool {
		result := link.Node
		if result.Parent().Kind() == syntax.Await {
			result = result.Parent()
		}
		return link.Direct && serialises(p, p.Call(facts.At(result.PassedTo())))
	})
}
