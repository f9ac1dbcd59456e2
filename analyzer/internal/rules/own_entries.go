package rules

import (
	"regexp"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// hasOwnObject reports whether each of the overlapping calls is given another object, or another key, to write to.
func hasOwnObject(p *Pass, route *facts.Route, root *facts.Frame, stale staleWrite) bool {
	write, key := stale.write, keyOf(stale.write)
	if write.Kind() == syntax.Call && facts.IsCount(stale.read.Node) && facts.IsTested(stale.read.Node) {
		key = expr{} // a limit on the whole collection holds for every key
	}
	if isUnique(p, key, route, root) {
		return true
	}
	if route.Role == facts.Iterate {
		marksVisit := stale.pause.Func().Contains(route.Node) && write.Method() == "add" // of a walk that expects to meet an item again
		return !marksVisit && hasOwnKey(p, route, key)
	}
	if loop := route.Loop(); loop.Exists() {
		if loop.Kind() == syntax.While && loop.Child(0).Contains(key.Symbol().Decl()) {
			return true
		}
		anchor := p.Anchor(write.With(accessed(write)))
		return loop.Contains(anchor.Symbol().Decl()) || anchor.Is(syntax.Object, syntax.New) && loop.Contains(anchor.Node)
	}
	if key.Kind() == syntax.String && key.Parent() == route.Node {
		return !slices.ContainsFunc(p.Links(route.Func), func(other facts.Link) bool {
			return other.Node != route.Node && other.Node.Func() == route.Node.Func() && other.Child(key.Position()).Alike(key.Node)
		})
	}
	return route.Direct && slices.ContainsFunc(route.Args(), func(arg Node) bool {
		if object := p.Object(facts.At(arg)); !object.Overlaps(write.Place) || len(object.Path) >= len(write.Place.Path) {
			return false
		}

		return !slices.ContainsFunc(p.Links(route.Func), func(other facts.Link) bool {
			return other.Node != route.Node && slices.ContainsFunc(other.Args(), func(given Node) bool { return p.Same(facts.At(given), facts.At(arg)) })
		})
	})
}

// keyOf is the key of the entry that a write changes, or changes a property of.
func keyOf(write step) expr {
	if write.Kind() == syntax.Call {
		return facts.Original(write.With(write.Arg(0)))
	}
	entry := write.With(accessed(write))
	if entry.Kind() == syntax.Member {
		entry = facts.Original(entry.With(entry.Child(0)))
	}
	if entry.Kind() != syntax.Index && entry.Method() != "get" {
		return expr{}
	}
	return facts.Original(entry.With(entry.Child(1)))
}

// hasOwnKey reports whether the callback of a `map` or the like writes under a key made of its index, or of
// its whole item where nothing shows that the list repeats one.
func hasOwnKey(p *Pass, route *facts.Route, key expr) bool {
	list := route.Subject()
	if route.Is("Array.from") {
		list.Node = route.Arg(0)
	}
	for part := range key.Own(syntax.Ident) {
		source := facts.Original(key.With(part))
		decl := source.Symbol().Decl()
		if decl.Parent().Kind() == syntax.Array && decl.Position() == 0 {
			decl = decl.Parent() // the key of an entry
		}
		isWhole := part == key.Node || part.Parent().Kind() != syntax.Member
		if decl.Parent() == route.Func && isWhole && (decl.Position() == 1 || !mayRepeat(p, list)) {
			return true
		}
	}
	return false
}

// mayRepeat reports whether a list is written out with an item twice, or made of properties of other items.
func mayRepeat(p *Pass, list expr) bool {
	return slices.ContainsFunc(p.Values(list), func(v facts.Value) bool {
		if v.Node.Kind() != syntax.Array {
			return v.Method() == "map" || v.Method() == "fill" || v.Method() == "split"
		}
		seen := map[string][]Node{}
		for _, item := range v.Children() {
			if slices.ContainsFunc(seen[item.Name()], item.Alike) {
				return true
			}
			seen[item.Name()] = append(seen[item.Name()], item)
		}
		return false
	})
}

var idMaker = regexp.MustCompile(`^(crypto\.random(UUID|Bytes)|uuid\.v[147]|nanoid\.nanoid|Symbol)\(\)`)

// isUnique reports whether each run of a handler has a key that no other gets: its request or socket, a new id, or the next number.
func isUnique(p *Pass, key expr, route *facts.Route, root *facts.Frame) bool {
	if key.Kind() == syntax.Ident {
		return facts.Param(key.Node).Parent() == route.Func && (route.Context == facts.Request || route.Context == facts.Connection)
	}
	return key.Frame.Within(root) && (key.Op() == "++" || idMaker.MatchString(p.Value(key).Name))
}
