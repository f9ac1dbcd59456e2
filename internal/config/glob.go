package config

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// globs is a list of patterns in which the last one that matches decides.
type globs []glob

type glob struct {
	pattern   string
	exception bool
}

// newGlob reads a pattern as .gitignore would: one with no slash inside matches at any depth.
func newGlob(text string) (g glob, valid bool) {
	text, g.exception = strings.CutPrefix(text, "!")
	text = strings.TrimSuffix(text, "/")
	g.pattern = strings.TrimPrefix(path.Clean(text), "/")
	if !strings.Contains(text, "/") {
		g.pattern = "**/" + g.pattern
	}
	return g, text != "" && !strings.HasPrefix(g.pattern, "../") && doublestar.ValidatePattern(g.pattern)
}

// match reports whether the patterns, which start at dir, match a name or a directory above it.
func (gs globs) match(dir, name string) bool {
	if dir != "." {
		var inside bool
		if name, inside = strings.CutPrefix(name, dir+"/"); !inside {
			return false
		}
	}
	for _, g := range slices.Backward(gs) {
		for at := name; at != "."; at = path.Dir(at) {
			if doublestar.MatchUnvalidated(g.pattern, at) {
				return !g.exception
			}
		}
	}
	return false
}

func (gs globs) hasExceptions() bool {
	return slices.ContainsFunc(gs, func(g glob) bool { return g.exception })
}
