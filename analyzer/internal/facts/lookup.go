package facts

import (
	"iter"
	"slices"
	"sort"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Lookups for what a rule asks at each of many sites, where a scan each time would be quadratic in a long function.

// nameIndex holds, for each function, some of its variables, properties and elements by name.
type nameIndex map[Node]map[string][]Node

// find lists those of one name. An index must always be given the same test.
func (index nameIndex) find(fn Node, name string, belongs func(Node) bool) []Node {
	if index[fn] == nil {
		index[fn] = map[string][]Node{}
		for n := range fn.Own(syntax.Ident, syntax.Member, syntax.Index) {
			if belongs(n) {
				index[fn][n.Name()] = append(index[fn][n.Name()], n)
			}
		}
	}
	return index[fn][name]
}

// AssignmentsTo lists the assignments in a node's function whose targets are written as that node is.
func (f *Facts) AssignmentsTo(n Node) iter.Seq[Node] {
	isAssigned := func(n Node) bool { return n.Parent().Kind() == syntax.Assign && n.Parent().Child(0) == n }
	return func(yield func(Node) bool) {
		for _, target := range f.assigned.find(n.Func(), n.Name(), isAssigned) {
			if target.Alike(n) && !yield(target.Parent()) {
				return
			}
		}
	}
}

// IsSorted reports whether the file sorts a list anywhere.
func (f *Facts) IsSorted(list Place) bool {
	if f.sorted == nil {
		f.sorted = map[Node][]Place{}
		for _, sorting := range append(f.MethodCalls("sort"), f.MethodCalls("toSorted")...) {
			place := f.Object(At(sorting.Receiver()))
			f.sorted[place.Root] = append(f.sorted[place.Root], place)
		}
	}
	return slices.ContainsFunc(f.sorted[list.Root], list.Overlaps)
}

// maxNeighbours is how many calls on either side of a node are near it.
const maxNeighbours = 64

// Near picks those around a node from calls that are in the order of the source.
func Near(calls []Call, n Node) []Call {
	next := sort.Search(len(calls), func(i int) bool { return beginsAfter(calls[i].Node, n) })
	return calls[max(0, next-maxNeighbours):min(len(calls), next+maxNeighbours)]
}

// beginsAfter reports whether n lies wholly after another node. Unlike Before, it splits a list that is in the order
// of the source in two, so it suits a binary search.
func beginsAfter(n, other Node) bool { return other.Before(n) && !n.Contains(other) }
