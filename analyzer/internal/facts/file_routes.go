package facts

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// fileRoute is a kind of file in which a framework calls some exports for each request.
type fileRoute struct {
	hint    string         // a part of every such path, which is quicker to look for
	path    *regexp.Regexp // its first group is the directory that `prerender` is looked for above and below
	exports string
	pages   string // the exports that may run only while the site is built
}

const (
	extension     = `\.[cm]?[jt]sx?$`
	changingVerbs = "POST PUT PATCH DELETE OPTIONS"
	anyAction     = "actions/*"
)

var fileRoutes = []fileRoute{
	// Next.js
	{"route.", regexp.MustCompile(`^((?:.*/)?app/(?:.*/)?)route` + extension), changingVerbs, "GET HEAD"},
	{"pages/", regexp.MustCompile(`^((?:.*/)?pages/)`), "getServerSideProps", ""},
	{"pages/", regexp.MustCompile(`^((?:.*/)?pages/api/)`), "default", ""},
	// Astro, which prerenders a GET unless the site's configuration says otherwise
	{"src/pages/", regexp.MustCompile(`^((?:.*/)?src/pages/)`), changingVerbs, ""},
	// SvelteKit, where any page that fetches from an endpoint can have it prerendered
	{"+", regexp.MustCompile(`^((?:.*/)?routes/)(?:.*/)?\+server` + extension), changingVerbs, "GET HEAD fallback"},
	{"+", regexp.MustCompile(`^((?:.*/)?routes/(?:.*/)?)\+(?:page|layout)\.server` + extension), anyAction, "load"},
	{"hooks.", regexp.MustCompile(`^((?:.*/)?src/)hooks\.server` + extension), "", "handle handleFetch"},
	// Remix and React Router
	{"app/ro", regexp.MustCompile(`^((?:.*/)?app/)(?:routes/|root` + extension + `)`), "action", "loader"},
}

var exportedRoute = &API{Name: "next", Queue: Listener, Context: Request}

// routes lists the kinds of route file that a unit is.
func (u *Unit) routes() (routes []fileRoute) {
	for _, route := range fileRoutes {
		if strings.Contains(u.Path, route.hint) && route.path.MatchString(u.Path) {
			routes = append(routes, route)
		}
	}
	return routes
}

// isFileRoute reports whether a function at a path in an export is called for each request.
func (r *resolver) isFileRoute(export Node, option string) bool {
	unit, name := r.unit(export), path.Join(export.Name(), option)
	return slices.ContainsFunc(unit.routes(), func(route fileRoute) bool {
		return matchesAny(strings.Fields(route.exports), name) || slices.Contains(strings.Fields(route.pages), name) &&
			!r.isForcedStatic(unit) && !r.isPrerendered(route.path.FindStringSubmatch(unit.Path)[1])
	})
}

// isForcedStatic recognises Next.js's `export const dynamic = 'force-static'`.
func (r *resolver) isForcedStatic(unit *Unit) bool {
	for setting := range unit.Definitions("dynamic") {
		if setting.Kind() == syntax.Export && r.text(At(setting.Child(0))) == "force-static" {
			return true
		}
	}
	return false
}

// isPrerendered reports whether a file in, above or below a directory turns `prerender` on.
func (r *resolver) isPrerendered(dir string) bool {
	for _, unit := range r.mentions[syntax.HashName("prerender")] {
		if own, _ := path.Split(unit.Path); !strings.HasPrefix(dir, own) && !strings.HasPrefix(own, dir) {
			continue
		}
		for setting := range unit.Definitions("prerender") {
			if v := only(r.values(At(setting.Child(0)))); v.Node.Kind() != syntax.Boolean || v.Number() != 0 {
				return true
			}
		}
	}
	return false
}
