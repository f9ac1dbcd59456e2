package rules

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
)

// parallelMaps call their second argument for each item of their first, and do not wait in between unless told to.
var parallelMaps = strings.Fields("p-map async.each async.eachOf")

// throughPools makes a choice of concurrent routes see through the best-known packages that run several calls at once.
// It cannot tell which keys such calls get, and so leaves entries alone.
func throughPools(p *Pass, write step, choose func(*facts.Route) facts.Choice) func(*facts.Route) facts.Choice {
	return func(route *facts.Route) facts.Choice {
		if !route.Exists() || route.Direct || !route.Opaque() || write.Place.Keyed() {
			return choose(route)
		}
		callee := p.Value(route.With(route.Callee()))
		switch name := strings.Replace(callee.Name, ".default", "", 1); {
		case slices.Contains(parallelMaps, name) && (name != "p-map" || allowsSeveral(p, route.With(route.Arg(2)))):
			return facts.Accept
		case name == "p-limit()" && isAboveOne(p, callee.With(callee.Arg(0))):
			return facts.Follow
		}
		return choose(route)
	}
}

// allowsSeveral reports whether p-map's options leave its concurrency unlimited, or set it above 1.
func allowsSeveral(p *Pass, options expr) bool {
	limit, known := p.Option(options, "concurrency")
	return !options.Exists() || known && (!limit.Exists() || isAboveOne(p, limit))
}

func isAboveOne(p *Pass, e expr) bool {
	n, known := p.Number(e)
	return known && n > 1
}
