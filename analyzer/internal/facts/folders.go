package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// isInside reports whether a path is spelled as a folder's and then more, or the folder as its `dirname`.
func (f *Facts) isInside(path, folder Expr) bool { return f.depthIn(path, folder) > 0 }

// depthIn is how many levels a path is seen to lie below a folder, or 0.
func (f *Facts) depthIn(path, folder Expr) int {
	inner, outer := f.spell(path), f.spell(folder)
	if outer.dirnameOf.Exists() && f.SamePath(outer.dirnameOf, path) {
		return 1
	}
	if outer.text != "" {
		if rest, found := strings.CutPrefix(inner.text, strings.TrimSuffix(outer.text, "/")+"/"); found && rest != "" && !climbs(rest) {
			return strings.Count(rest, "/") + 1
		}
	}
	for depth, hops := 0, 0; inner.base.Exists() && hops < maxHops; hops++ {
		if f.extendsJoin(inner, outer) {
			return depth + len(inner.parts) - len(outer.parts)
		}
		if depth += inner.levels; f.SamePath(inner.base, folder) {
			return depth
		}
		inner = f.spell(inner.base)
	}
	return 0
}

// extendsJoin reports whether a path joins the same parts as a folder does, and then more.
func (f *Facts) extendsJoin(path, folder *spelling) bool {
	return folder.join != nil && path.join == folder.join && len(path.parts) > len(folder.parts) &&
		slices.EqualFunc(path.parts[:len(folder.parts)], folder.parts, f.SamePath)
}

// spelling is how the code puts a path together.
type spelling struct {
	text      string // if it is constant
	dirnameOf Expr
	base      Expr // the folder with which it begins, unless it is seen to climb out of that
	levels    int  // that it adds to the base
	join      *API // `path.join` or `path.resolve`
	parts     []Expr
}

func (f *Facts) spell(path Expr) *spelling {
	s, known := f.spellings[path]
	if !known {
		s = f.findSpelling(Original(path))
		f.spellings[path] = s
	}
	return s
}

func (f *Facts) findSpelling(path Expr) *spelling {
	s := &spelling{text: f.Text(path)}
	switch call, first := f.Call(path), path.With(path.Child(0)); {
	case call.Is("path.dirname"):
		s.dirnameOf = path.With(path.Arg(0))
	case call.Is("path.join", "path.resolve") && path.Arg(1).Exists():
		for _, part := range path.Args() {
			s.parts = append(s.parts, path.With(part))
		}
		s.join, s.base, s.levels = call.API, s.parts[0], len(s.parts)-1
	case path.Kind() == syntax.Template && strings.HasPrefix(path.Source(), "`${"+first.Source()+"}/"):
		s.base, s.levels = first, strings.Count(path.Source(), "/")
	case path.Kind() == syntax.Binary && path.Op() == "+":
		s.base, s.levels = f.baseOfSum(path)
		return s
	}
	if s.base.Exists() && climbs(path.Source()) {
		s.base = Expr{}
	}
	return s
}

// baseOfSum splits a path that is put together with `+` at its last part that begins with a slash.
func (f *Facts) baseOfSum(path Expr) (base Expr, levels int) {
	for ; path.Kind() == syntax.Binary && path.Op() == "+"; path = path.With(path.Child(0)) {
		rest := f.Text(path.With(path.Child(1)))
		if climbs(rest) {
			break
		}
		if strings.HasPrefix(rest, "/") {
			return path.With(path.Child(0)), strings.Count(rest, "/")
		}
	}
	return Expr{}, 0
}

// climbs finds a `..` in a path, or in the code that spells one.
func climbs(text string) bool { return strings.Contains(strings.ReplaceAll(text, "...", ""), "..") }
