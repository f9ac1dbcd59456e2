package rules

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

var blockingCall = &Rule{
	ID:       "blocking-call",
	Summary:  "A synchronous API stops the event loop inside a handler or a repeating timer.",
	Severity: finding.Warning,
	Options:  []Option{everywhere},
	Check:    checkBlockingCall,
	Judge:    blockingCallJudge,
}

var everywhere = Option{Name: "everywhere", Summary: "Report blocking calls in every asynchronous callback.", Default: false}

func checkBlockingCall(p *Pass) {
	var funcs []Node
	stops := map[Node][]stop{}
	for _, blocking := range p.Calls() {
		api, name := p.Applied(blocking)
		if !api.Blocks || writesToTerminal(p, blocking) || isOutOfTheWay(p, blocking.Node) {
			continue
		}
		route, context := handlerRoute(p, blocking.Node)
		if route == nil && p.RunsOnce(blocking.Node) {
			continue
		}
		if route == nil {
			route, context = emitRoute(p, blocking.Node)
		}
		if route == nil {
			route, context = roundRoute(p, blocking.Node)
			if route != nil && isSeldom(p, route, blocking.Node) {
				continue
			}
		}
		if route == nil && p.Enabled(everywhere) {
			route, context = callbackRoute(p, blocking.Node), facts.NoContext
		}
		if route == nil {
			continue
		}
		found := report{
			Message: fmt.Sprintf("%s blocks the event loop inside %s", function(name), article(context.String())),
			Why:     "until it returns, no other request, timer or I/O callback can run",
			Help:    fmt.Sprintf("use %s, or do this once at start-up", cmp.Or(api.Instead, "an asynchronous form")),
		}
		if route.Exists() {
			found.Chain = chain(route, context)
		}
		fn := blocking.Func()
		if stops[fn] = append(stops[fn], stop{blocking.Node, name, found}); len(stops[fn]) == 1 {
			funcs = append(funcs, fn)
		}
	}
	for _, fn := range funcs {
		reportStops(p, stops[fn])
	}
}

// stop is a blocking call with its finding.
type stop struct {
	at, name Node
	found    report
}

// manyStops is the number of blocking calls from which their function is one fault: it was written synchronously.
const manyStops = 3

func reportStops(p *Pass, stops []stop) {
	if len(stops) >= manyStops {
		for _, next := range stops[1:] {
			stops[0].found.Related = append(stops[0].found.Related, note(next.at, "%s blocks too", function(next.name)))
		}
		stops = stops[:1]
	}
	for _, s := range stops {
		p.Report(s.at, s.found, site(s.at))
	}
}

func writesToTerminal(p *Pass, blocking call) bool {
	descriptor := blocking.With(blocking.Arg(0))
	fd, constant := p.Number(descriptor)
	name := p.Value(descriptor).Name
	return blocking.Is("fs.writeSync") && (constant && fd <= 2 || name == "process.stdout.fd" || name == "process.stderr.fd")
}

// isHarmlessAt reports whether code runs at most once, only as the process ends, or off the main thread.
func isHarmlessAt(p *Pass, n Node) bool {
	return p.RunsOnce(n) || isOutOfTheWay(p, n)
}

func isOutOfTheWay(p *Pass, n Node) bool { return p.LeadsToExit(n) || p.InWorker(n) }

func handlerRoute(p *Pass, n Node) (*facts.Route, facts.Context) {
	route := p.RepeatedRoute(n, func(runsOnce func(Node) bool) *facts.Route { return nearestHandler(p, n, runsOnce) })
	if route == nil {
		return nil, facts.NoContext
	}
	return route, p.ContextOf(route.Link)
}

func nearestHandler(p *Pass, n Node, runsOnce func(Node) bool) *facts.Route {
	if runsOnce(n) {
		return nil
	}
	return p.FirstRoute(n, func(route *facts.Route) facts.Choice {
		switch context := p.ContextOf(route.Link); {
		case route.IsDoubtful(n, reach(p, route, n)) || shutdownName.MatchString(facts.FuncName(route.Func)) || p.IsSwitchedOff(route, n):
			return facts.Ignore
		case context.Repeats() && !p.InWorker(route.Node) && !p.IsLifecycleCommand(route, n) && !isSeldom(p, route, n) &&
			(context != facts.Interval || !isLastTick(p, route, n)):
			return facts.Accept
		case context != facts.NoContext || runsOnce(route.Node) || isOutOfTheWay(p, route.Node):
			return facts.Ignore
		}
		return facts.Follow
	})
}

var (
	shutdownName = regexp.MustCompile(`(?i)shutdown|terminat`)
	briefAPI     = regexp.MustCompile(`^fs\.(exists|[lf]?stat|access|realpath|readlink|mkdir|unlink|close|chmod|utimes)Sync`)
)

// reach is the distance from a handler up to which a call behind several conditions is reported. The longer a chain,
// the likelier it is that the handler's arguments rule it out, and a long stop is worth more of that risk.
func reach(p *Pass, route *facts.Route, n Node) int {
	api, _ := p.Applied(p.Call(facts.At(n)))
	switch name := api.Name; {
	case !strings.HasPrefix(name, "fs."):
		return 12
	case briefAPI.MatchString(name), route.Context == facts.Message && p.Value(route.Subject()).Name == "process":
		return 4
	}
	return 7
}

// largeTick is the number of nodes from which a function is searched for `clearInterval` by its name alone.
const largeTick = 1000

// isLastTick reports whether a repeating timer gets to n only as it stops: on a path that clears it, or on
// one that does not set it again.
func isLastTick(p *Pass, route *facts.Route, n Node) bool {
	return slices.ContainsFunc(route.Calls(n), func(onward Node) bool {
		if route.Is("timers.setTimeout") && onward.Func() == route.Node.Func() {
			return !facts.Reaches(onward, route.Node) && !facts.Reaches(route.Node, onward)
		}
		return slices.ContainsFunc(slices.Collect(onward.Func().Own(syntax.Call)), func(c Node) bool {
			if onward.Func().Size() > largeTick && c.Callee().Name() != "clearInterval" {
				return false
			}
			clearsOwn := p.Call(facts.At(c)).Is("timers.clearInterval", "timers.clearTimeout") &&
				p.Value(facts.At(c.Arg(0))).Node == route.Node
			return facts.Dominates(c, onward) && (clearsOwn || stopsInterval(p, c)) || clearsOwn && facts.AlwaysFollows(c, onward)
		})
	})
}

// stopsInterval recognises `clearInterval`, and a call of a helper that has one.
func stopsInterval(p *Pass, n Node) bool {
	stop := p.Call(facts.At(n))
	for _, helper := range stop.Funcs {
		for c := range helper.Own(syntax.Call) {
			if p.Call(facts.At(c)).Is("timers.clearInterval") && isOnlyIfSet(p, c) {
				return true
			}
		}
	}
	return stop.Is("timers.clearInterval")
}

// isOnlyIfSet reports whether a call depends on nothing but there being a value for its argument.
func isOnlyIfSet(p *Pass, n Node) bool {
	return !slices.ContainsFunc(p.GuardsWithin(facts.At(n), Node{}), func(guard facts.Guard) bool {
		guard.Holds = !guard.Holds
		return !guard.Absent().Alike(n.Arg(0))
	})
}

// seldom is the interval, in ms, from which a short stop for a file goes unnoticed.
const seldom = 3_600_000

func isSeldom(p *Pass, route *facts.Route, n Node) bool {
	if route.Queue != facts.Timer || route.Takes != facts.FirstArg && !route.Promise || p.Call(facts.At(n)).File != facts.ReadsFile {
		return false
	}
	ms, known := p.Delay(route.Call)
	return known && ms >= seldom
}

// emitRoute finds a handler that emits an event whose listener leads to n.
func emitRoute(p *Pass, n Node) (*facts.Route, facts.Context) {
	for listener := range p.Routes(n, func(route *facts.Route) facts.Choice {
		switch {
		case route.Role == facts.Subscribe:
			return facts.Accept
		case route.Inline() && !isHarmlessAt(p, route.Node):
			return facts.Follow
		}
		return facts.Ignore
	}) {
		for _, emit := range p.Emits(listener.Subject(), p.Event(listener.Call)) {
			if route, context := handlerRoute(p, emit.Node); route != nil && !isHarmlessAt(p, emit.Node) && !isRelay(p, route) {
				last := route
				for last.Inner != nil {
					last = last.Inner
				}
				last.Inner = listener
				return route, context
			}
		}
	}
	return nil, facts.NoContext
}

// isRelay reports whether a handler hears from the program's own workers or children, as one does that
// passes their events on to listeners that were written for a single process.
func isRelay(p *Pass, route *facts.Route) bool {
	sender := p.Value(route.Subject())
	return route.Context == facts.Message && (sender.Kind != facts.External || sender.Name == "Worker" || sender.Name == "ChildProcess")
}

// callbackRoute finds any asynchronous way to n. After an await, the route is an empty one.
func callbackRoute(p *Pass, n Node) *facts.Route {
	route := p.FirstRoute(n, func(route *facts.Route) facts.Choice {
		switch {
		case route.Context != facts.NoContext || isHarmlessAt(p, route.Node):
			return facts.Ignore
		case route.Queue != facts.Sync:
			return facts.Accept
		}
		return facts.Follow
	})
	if route == nil && slices.ContainsFunc(p.Turns(n), func(turn facts.Turn) bool { return turn.At.Exists() }) {
		return &facts.Route{}
	}
	return route
}

// The fault is the call blocking again and again, not once, while a second input or a due timer waits.
var blockingCallJudge = &evidence.Judge{
	Setups: []evidence.Setup{{Bursts: []int{2}}, {Bursts: []int{2}, Bystander: true}},
	Near:   func(run *evidence.Run) bool { return run.First(blockedAfterStart) != nil },
	See: func(run *evidence.Run) *evidence.Sighting {
		blocks := run.All(blockedAfterStart)
		if len(blocks) == 0 || blocks[0].Task == blocks[len(blocks)-1].Task {
			return nil
		}
		for _, block := range blocks {
			blocking := evidence.Say(block.At, "%s holds the thread", block.Name)
			if open := run.Unanswered(block); len(open) >= 2 {
				return run.Saw(fmt.Sprintf("with two inputs at once (%s), one had to wait while %s ran for the other", open[0].Name, block.Name),
					evidence.Say(finding.Span{}, "two at once: %s", open[0].Name), blocking,
					evidence.Say(finding.Span{}, "the other is held up until it returns"))
			}
			late := run.First(evidence.Is(evidence.Ran).After(block).And(func(e *evidence.Event) bool {
				return e.Queue == "timer" && block.TimeMs-block.Ms <= e.Ms && e.Ms+1 < block.TimeMs
			}))
			if late != nil {
				return run.Saw(fmt.Sprintf("a timer fell due while %s ran, and fired %s late", block.Name, evidence.Duration(late.TimeMs-late.Ms)),
					blocking, evidence.Say(late.At, "the timer fires %s late", evidence.Duration(late.TimeMs-late.Ms)))
			}
		}
		return nil
	},
}

var blockedAfterStart = evidence.Is(evidence.Blocked, finding.Site).And(func(e *evidence.Event) bool { return e.Task > 0 })
