package facts

import (
	"path"
	"slices"
	"strings"
)

// A handler may be a property of an object that an API is given, at a path such as `resolvers/Query/user`.
// Following every function in every object would be slow, so a path is followed only if it can still
// become one that a package in use has.

// packageOptions holds the Options of each package's APIs.
var packageOptions = map[string][]string{}

func noteOptions(api *API) {
	if len(api.Options) > 0 {
		specifier, _, _ := strings.Cut(api.Name, ".")
		packageOptions[specifier] = append(packageOptions[specifier], api.Options...)
	}
}

// mayLeadToHandler reports whether a path from an object is the end of one that a handler can have.
func (p *Program) mayLeadToHandler(object Node, option string) bool {
	unit := p.unit(object)
	isEndOf := func(pattern string) bool {
		parts := strings.Split(pattern, "/")
		return matches(path.Join(parts[max(len(parts)-strings.Count(option, "/")-1, 0):]...), option)
	}
	return slices.ContainsFunc(routeOptions, isEndOf) || slices.ContainsFunc(unit.group.options, isEndOf) ||
		slices.ContainsFunc(unit.routes(), func(route fileRoute) bool { return route.exports == anyAction && isEndOf("*") })
}

func matches(pattern, option string) bool {
	isMatch, _ := path.Match(pattern, option)
	return isMatch
}

func matchesAny(patterns []string, option string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, option) })
}
