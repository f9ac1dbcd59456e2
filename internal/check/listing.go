package check

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/looplint/looplint/internal/project"
	"github.com/looplint/looplint/internal/walk"
)

// A directory that nothing marks as a project may be /tmp or a home directory. Its other files
// serve as context only if it has at most this many entries.
const (
	oneShotEntries = 2_000
	sessionEntries = 50_000
)

// Covers reports whether a check of the whole project would report on a file.
func (s *Session) Covers(name string) bool {
	walker, err := s.walker()
	return err != nil || walker.Reaches(name)
}

// List returns the source files that a name stands for. A file that is named is listed unless
// it is not source or the configuration ignores it.
func (s *Session) List(name string) (walk.Listing, error) {
	walker, err := s.walker()
	if err != nil {
		return walk.Listing{}, err
	}
	if info, err := s.files.Stat(name); err != nil || !info.IsDir() {
		ignored, err := walker.Ignored(name, false)
		if ignored || walk.Classify(s.files, name) == walk.Other {
			return walk.Listing{}, err
		}
		return walk.Listing{Sources: []string{name}}, err
	}
	if name == "." {
		return s.listAll(walker)
	}
	return walker.Walk(name)
}

func (s *Session) walker() (walk.Walker, error) {
	tree, err := s.tree()
	return walk.Walker{Files: s.files, Ignored: tree.Ignored}, err
}

func (s *Session) listAll(walker walk.Walker) (walk.Listing, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.listing == nil {
		listing, err := walker.Walk(".")
		if err != nil && !errors.Is(err, walk.ErrTooMany) {
			return listing, err
		}
		s.listing = &listing
	}
	return *s.listing, nil
}

// listedUnder returns the known source files that are a name or lie under it. It needs the lock.
func (s *Session) listedUnder(name string) []string {
	if s.listing == nil {
		return nil
	}
	sources := s.listing.Sources
	if i, found := slices.BinarySearch(sources, name); found {
		return sources[i : i+1]
	}
	if name == "." {
		return sources
	}
	from, _ := slices.BinarySearch(sources, name+"/")
	to, _ := slices.BinarySearch(sources, name+"0") // the character after the slash
	return sources[from:to]
}

// withContext adds the rest of the project to the files to report on, since a hazard in one
// file may be reached only from another.
func (s *Session) withContext(names []string) ([]string, error) {
	if s.options.OneShot && len(names) == 1 && s.standsAlone(names[0]) {
		return names, nil
	}
	walker, err := s.walker()
	if err != nil {
		return nil, err
	}
	if _, marked := project.FindRoot(s.root); !marked {
		if walker.Limit = sessionEntries; s.options.OneShot {
			walker.Limit = oneShotEntries
		}
	}
	// A broken configuration elsewhere, as in a test fixture, must not stop this check.
	ignored := walker.Ignored
	walker.Ignored = func(name string, isDir bool) (bool, error) {
		ignored, err := ignored(name, isDir)
		return ignored || err != nil, nil
	}
	listing, err := s.listAll(walker)
	all := slices.Concat(listing.Sources, names)
	for name, override := range s.files.Overrides() {
		if override.HasText && !slices.Contains(all, name) && walker.Reaches(name) {
			all = append(all, name)
		}
	}
	slices.Sort(all)
	return slices.Compact(all), err
}

var (
	builtinImport = regexp.MustCompile(`(?:require\(|import\b[\w\s{},*$]*from )['"](?:node:[\w/]+|fs|fs/promises|path|os|util|events|stream|https?|net|crypto|zlib|child_process|readline|timers|timers/promises)['"]`)
	linkWords     = []string{"require", "import", "export", "module", "global"}
)

// standsAlone reports whether a file is a script that uses only Node's own modules and offers
// nothing to other files. Then the project need not be read to check it.
func (s *Session) standsAlone(name string) bool {
	text, err := s.Text(name)
	if err != nil || len(text) > 100<<10 {
		return false
	}
	text = builtinImport.ReplaceAllString(text, "")
	return !slices.ContainsFunc(linkWords, func(word string) bool { return strings.Contains(text, word) })
}
