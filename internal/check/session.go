// Package check is the pipeline that the command line and the language server share: find the
// files, analyse them, apply the project's configuration and suppressions, and confirm by running.
// All parsing and running happens in worker processes.
//
// A name is a slash-separated path from the session's root.
package check

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/looplint/looplint/internal/baseline"
	"github.com/looplint/looplint/internal/config"
	"github.com/looplint/looplint/internal/project"
	"github.com/looplint/looplint/internal/source"
	"github.com/looplint/looplint/internal/walk"
	"github.com/looplint/looplint/internal/worker"
)

// Options adjusts a session. The zero value follows the project's own files.
type Options struct {
	Node        int      // overrides the configuration
	Config      string   // the path of a configuration file to use instead of the project's
	Baseline    string   // the path of a baseline to use instead of the project's
	NewBaseline bool     // Baseline need not exist yet
	NoBaseline  bool     // use none at all
	Rules       []string // if any, the only rules to run
	// OneShot says that no edits will follow, so nothing need be read for their sake.
	OneShot bool
	// Progress, if set, hears how many files Check has analysed.
	Progress func(done, total int)
}

// The heaps that workers may fill before they collect garbage. One that will soon exit can afford more.
const (
	smallHeap = 48 << 20
	largeHeap = 240 << 20
)

// Session checks one project. Its methods may be called from any goroutine.
type Session struct {
	root      string
	options   Options
	files     *project.Files
	analyzers *worker.Pool[analyzeRequest, analyzeResponse]
	runners   *worker.Pool[runRequest, runResponse]

	mu      sync.Mutex
	config  *config.Tree    // nil until needed
	listing *walk.Listing   // of the whole project; nil until needed
	stale   map[string]bool // what changed since the analyzer's last request
}

// FindRoot returns the root of the project that holds a file or directory.
func FindRoot(path string) string {
	root, _ := project.FindRoot(path)
	return root
}

// Open starts a session on the project at an absolute path.
func Open(root string, options Options) (*Session, error) {
	files, err := project.Open(root)
	if err != nil {
		return nil, err
	}
	threads := runtime.GOMAXPROCS(0)
	analyzing := worker.Setup{Memory: analyzeMemory, Heap: smallHeap, Threads: threads}
	running := worker.Setup{Memory: runMemory, Heap: smallHeap, Threads: min(threads, 2)}
	if options.OneShot {
		files.AssumeSteady()
		// The runners start when the analyzer has ended, and share what it had.
		analyzing.Heap, running.Heap = largeHeap, max(largeHeap/int64(threads), smallHeap)
		analyzing.Batch, running.Batch = true, true
	}
	return &Session{
		root: root, options: options, files: files, stale: map[string]bool{},
		analyzers: worker.NewPool[analyzeRequest, analyzeResponse](1, analyzing, workerCommand, analyzeRole, root),
		runners:   worker.NewPool[runRequest, runResponse](threads, running, workerCommand, runRole, root),
	}, nil
}

// Close ends the session's workers.
func (s *Session) Close() {
	s.analyzers.Close()
	s.runners.Close()
	s.files.Close()
}

// Warm starts the analyzer's worker, so that it is ready by the first Check.
func (s *Session) Warm() { s.analyzers.Warm() }

// WarmRunner does the same for the first Confirm.
func (s *Session) WarmRunner() { s.runners.Warm() }

// Rest frees the analyzer's memory. The next Check starts from nothing.
func (s *Session) Rest() { s.analyzers.Rest() }

// Root is the project's directory.
func (s *Session) Root() string { return s.root }

// Name returns the name of an absolute path, and whether it is inside the project.
func (s *Session) Name(path string) (name string, inside bool) { return project.Name(s.root, path) }

// Path returns the absolute path of a name.
func (s *Session) Path(name string) string { return filepath.Join(s.root, filepath.FromSlash(name)) }

// Files is the project as the session sees it.
func (s *Session) Files() fs.FS { return s.files }

// Text returns a file's decoded text.
func (s *Session) Text(name string) (string, error) { return source.Read(s.files, name) }

// SetText lays unsaved text over a file, which need not exist.
func (s *Session) SetText(name, text string) {
	if old := s.files.Override(name); !old.HasText || old.Text != text {
		s.override(name, project.Override{HasText: true, Text: text})
	}
}

// DropText goes back to what is on disk.
func (s *Session) DropText(name string) { s.override(name, project.Override{}) }

func (s *Session) override(name string, override project.Override) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.files.Set(name, override)
	s.stale[name] = true
	if isSetting(name) {
		s.config, s.listing = nil, nil
	}
}

// Changed tells the session that files or directories were created, changed or deleted on disk.
func (s *Session) Changed(names ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	relist := false
	for _, name := range names {
		s.markStale(name)
		listed := s.listedUnder(name)
		for _, file := range listed {
			s.markStale(file)
		}
		info, err := s.files.Stat(name)
		switch {
		case err != nil:
			relist = relist || len(listed) > 0 || isSetting(name)
		case len(listed) != 1 || info.IsDir():
			relist = relist || info.IsDir() || isSetting(name) || walk.Classify(s.files, name) == walk.Source
		}
	}
	if relist {
		s.config, s.listing = nil, nil
	}
}

// markStale also gives a file that was fatal to the analyzer another chance.
func (s *Session) markStale(name string) {
	s.stale[name] = true
	if !s.files.Override(name).HasText {
		s.files.Set(name, project.Override{})
	}
}

func isSetting(name string) bool {
	base := path.Base(name)
	return base == config.Name || base == ".gitignore"
}

// Node is the Node version that is modelled for a file.
func (s *Session) Node(name string) int {
	if s.options.Node != 0 {
		return s.options.Node
	}
	if settings, err := s.Settings(name); err == nil {
		return settings.Node
	}
	return config.DefaultNode
}

// Settings returns a file's configuration. The error is a *config.Error unless Options.Config is unreadable.
func (s *Session) Settings(name string) (*config.Settings, error) {
	tree, err := s.tree()
	if err != nil {
		return nil, err
	}
	return tree.For(name)
}

func (s *Session) tree() (tree *config.Tree, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.config != nil:
	case s.options.Config == "":
		s.config = config.Discover(s.files, catalog())
	default:
		s.config, err = s.readConfig(s.options.Config)
	}
	return s.config, err
}

func (s *Session) readConfig(file string) (*config.Tree, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	name, inside := s.Name(file)
	if !inside {
		return config.Only(name, ".", data, catalog())
	}
	return config.Only(name, path.Dir(name), data, catalog())
}

// BaselinePath is where the session's baseline is, or would be.
func (s *Session) BaselinePath() string {
	if s.options.Baseline != "" {
		return s.options.Baseline
	}
	return s.Path(baseline.Name)
}
