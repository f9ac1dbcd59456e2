// Package walk finds a project's source files.
package walk

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"github.com/looplint/looplint/internal/parallel"
	"github.com/looplint/looplint/internal/source"
)

// ErrTooMany says that a walk gave up at its limit.
var ErrTooMany = errors.New("too many directory entries")

// Directories that hold other people's code or no code at all.
var skipped = []string{"node_modules", ".git", ".hg", ".svn", ".yarn", ".pnp.cjs", ".pnp.loader.mjs"}

// Walker lists source files. It never follows a symbolic link, so loops cannot trap it and no
// file is listed twice.
type Walker struct {
	Files   fs.FS
	Ignored func(name string, isDir bool) (bool, error) // what the project's configuration leaves out
	Limit   int                                         // the most entries to look at; 0 for no limit
}

// Listing is what a walk found. Its names are sorted.
type Listing struct {
	Sources    []string
	Minified   []string
	Unreadable map[string]error // directories
}

type traversal struct {
	Walker
	candidates []string
	unreadable map[string]error
	entries    int
}

// Walk lists the source files under a directory.
func (w Walker) Walk(dir string) (Listing, error) {
	patterns, ignored := w.inherited(dir, true)
	if ignored {
		patterns = nil // the user asked for it by name, and would otherwise get nothing
	}
	t := traversal{Walker: w, unreadable: map[string]error{}}
	if err := t.visit(dir, patterns); err != nil {
		return Listing{}, err
	}
	slices.Sort(t.candidates)

	kinds := make([]Kind, len(t.candidates))
	parallel.Each(context.Background(), len(kinds), func(i int) { kinds[i] = Classify(w.Files, t.candidates[i]) })
	listing := Listing{Unreadable: t.unreadable}
	for i, name := range t.candidates {
		switch kinds[i] {
		case Source:
			listing.Sources = append(listing.Sources, name)
		case Minified:
			listing.Minified = append(listing.Minified, name)
		}
	}
	return listing, nil
}

// Reaches reports whether a walk from the root would list a file.
func (w Walker) Reaches(name string) bool {
	if _, ignored := w.inherited(name, false); ignored {
		return false
	}
	ignored, _ := w.Ignored(name, false) // a broken configuration ignores nothing, so that checking reports it
	return !ignored && Classify(w.Files, name) == Source
}

func (t *traversal) visit(dir string, patterns []gitignore.Pattern) error {
	entries, err := fs.ReadDir(t.Files, dir)
	if err != nil {
		t.unreadable[dir] = err
		return nil
	}
	if t.entries += len(entries); t.Limit > 0 && t.entries > t.Limit {
		return ErrTooMany
	}
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == ".gitignore" }) {
		patterns = t.withPatternsOf(dir, patterns)
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if !entry.IsDir() && !entry.Type().IsRegular() || excluded(patterns, name, entry.IsDir()) {
			continue
		}
		ignored, err := t.Ignored(name, entry.IsDir())
		switch {
		case err != nil || ignored:
		case entry.IsDir():
			err = t.visit(name, patterns)
		default:
			t.candidates = append(t.candidates, name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// inherited returns the patterns of the directories above a name, and whether they exclude it.
func (w Walker) inherited(name string, isDir bool) (patterns []gitignore.Pattern, ignored bool) {
	dir := "."
	for _, part := range split(name) {
		patterns = w.withPatternsOf(dir, patterns)
		dir = path.Join(dir, part)
		if excluded(patterns, dir, isDir || dir != name) {
			return patterns, true
		}
	}
	return patterns, false
}

func (w Walker) withPatternsOf(dir string, patterns []gitignore.Pattern) []gitignore.Pattern {
	text, _ := source.Read(w.Files, path.Join(dir, ".gitignore")) // most directories have none
	patterns = slices.Clip(patterns)
	for line := range strings.Lines(text) {
		if line = strings.TrimRight(line, "\r\n"); strings.TrimSpace(line) != "" && line[0] != '#' {
			patterns = append(patterns, gitignore.ParsePattern(line, split(dir)))
		}
	}
	return patterns
}

func excluded(patterns []gitignore.Pattern, name string, isDir bool) bool {
	return slices.Contains(skipped, path.Base(name)) ||
		len(patterns) > 0 && gitignore.NewMatcher(patterns).Match(split(name), isDir)
}

func split(name string) []string {
	if name == "." {
		return nil
	}
	return strings.Split(name, "/")
}
