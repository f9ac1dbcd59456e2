package facts

import (
	"path"
	"slices"
	"strings"
)

// A handler may be a property of an object that an API is given, at a path such as `resolvers/Query/user`.
// Following every function in every object would be slow, so a path is followed only if it can still
// become one that a package in use has.

var (
	packageOptions = map[string][]string{} // the endings of the Options of each package's APIs
	routeEndings   = endings(routeOptions)
)

// endings lists each path whole, and what is left of it after each slash.
func endings(paths []string) (all []string) {
	for _, rest := range paths {
		for more := true; more; _, rest, more = strings.Cut(rest, "/") {
			all = append(all, rest)
		}
	}
	return all
}

func noteOptions(api *API) {
	if len(api.Options) > 0 {
		specifier, _, _ := strings.Cut(api.Name, ".")
		packageOptions[specifier] = append(packageOptions[specifier], endings(api.Options)...)
	}
}

// mayLeadToHandler reports whether a path from an object is the end of one that a handler can have.
func (p *Program) mayLeadToHandler(object Node, option string) bool {
	unit := p.unit(object)
	return matchesAny(routeEndings, option) || matchesAny(unit.group.options, option) ||
		slices.ContainsFunc(unit.routes(), func(route fileRoute) bool { return route.exports == anyAction && matches("*", option) })
}

func matches(pattern, option string) bool {
	isMatch, _ := path.Match(pattern, option)
	return isMatch
}

func matchesAny(patterns []string, option string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, option) })
}
