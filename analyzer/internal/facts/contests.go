package facts

import (
	"regexp"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Contest is a Promise.race or Promise.any, with the promises in its list.
type Contest struct {
	Call
	Entrants []Node
}

// Contests lists the races that a promise is entered in.
func (f *Facts) Contests(promise Node) []Contest {
	var contests []Contest
	queue := []Node{promise}
	if IsDeferred(promise) {
		queue, _ = partUses(promise, "promise")
	}
	for i := 0; i < len(queue) && i < maxHops*maxHops; i++ {
		for _, use := range f.Flow(queue[i]).Uses {
			if chained := f.Call(At(use.MethodCall())); chained.Role == Then {
				queue = append(queue, chained.Node)
			}
			if fn := use.Func(); use.Kind() == syntax.Await && use.Parent().Next().Is(syntax.Throw, syntax.Return) && len(f.Awaits(fn)) == 1 &&
				(givesUp(use.Parent().Next()) || f.Awaited(At(use)).IsFor(Immediate)) {
				for _, link := range f.Links(fn) { // an async function that only waits and gives up, or answers in the same turn
					queue = append(queue, link.Node)
				}
			}
			if list := use.Parent(); list.Kind() == syntax.Array || use.PassedTo().Method() == "concat" {
				contests = append(contests, f.contestsOf(list)...)
			} else if pushedTo := Original(At(list.Receiver())); list.Method() == "push" && pushedTo.Kind() == syntax.Array {
				contests = append(contests, f.contestsOf(pushedTo.Node)...)
			}
		}
	}
	return contests
}

var deadlineWord = regexp.MustCompile(`(?i)timed?.?out|deadline|expire`)

// givesUp reports whether a statement throws, or returns nothing but word of a deadline.
func givesUp(end Node) bool {
	return end.Kind() == syntax.Throw || end.Child(0).Is(syntax.None, syntax.Nullish) || deadlineWord.MatchString(FuncName(end.Func())+end.Source())
}

// maxJoinedLists is how many lists are followed from one, through `concat` and spreads.
const maxJoinedLists = 8

// contestsOf lists the races over a list, or over a longer one that it is joined to.
func (f *Facts) contestsOf(list Node) []Contest {
	var contests []Contest
	lists := []Node{list}
	for i := 0; i < len(lists); i++ {
		for _, use := range f.Flow(lists[i]).Uses {
			var joined Node
			switch call, holder := f.Call(At(use.PassedTo())), use.Parent(); {
			case call.Is("Promise.race", "Promise.any"):
				contests = append(contests, Contest{Call: call, Entrants: f.itemsOf(lists[i])})
			case call.Method() == "concat":
				joined = call.Node
			case holder.Kind() == syntax.Spread && holder.Parent().Kind() == syntax.Array:
				joined = holder.Parent()
			}
			if joined.Exists() && len(lists) < maxJoinedLists && !slices.Contains(lists, joined) {
				lists = append(lists, joined)
			}
		}
	}
	return contests
}

// itemsOf lists what an array literal holds at first, or the parts of a `concat`, and what is pushed on to it.
func (f *Facts) itemsOf(list Node) []Node {
	var items []Node
	for _, item := range list.Children() {
		items = append(items, item)
	}
	for _, use := range f.Flow(list).Uses {
		if use.MethodCall().Method() == "push" {
			items = append(items, use.MethodCall().Args()...)
		}
	}
	return items
}

// PromiseOf is the promise that a scheduling call settles: its own, a deferred, or the `new Promise` around it.
func (f *Facts) PromiseOf(call Call) Node {
	if call.Promise {
		return call.Node
	}
	for _, callback := range call.Callbacks() {
		if v := f.Value(callback); f.api(v.Name) != nil && f.api(v.Name).Role == Settle {
			return v.Node
		}
	}
	for _, run := range f.Runs(call) {
		for step := range run.Own(Invoke) {
			if step.Call.Role == Settle {
				return f.Value(step.With(step.Callee())).Node
			}
		}
	}
	return Node{}
}

// FeedOneRace reports whether two scheduling calls settle one promise, or two in the same Promise.race.
func (f *Facts) FeedOneRace(a, b Call) bool {
	x, y := f.PromiseOf(a), f.PromiseOf(b)
	return x.Exists() && x == y || x.Exists() && y.Exists() && slices.ContainsFunc(f.Contests(x), func(contest Contest) bool {
		return slices.ContainsFunc(f.Contests(y), func(other Contest) bool { return other.Node == contest.Node })
	})
}
