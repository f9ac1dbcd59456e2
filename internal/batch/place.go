package batch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/looplint/looplint/internal/check"
	"github.com/looplint/looplint/internal/config"
	"github.com/looplint/looplint/internal/project"
)

// Workplace turns the paths on a command line into projects and names, and names back into paths.
type Workplace struct {
	dir     string // the working directory
	root    string // set by --root
	options check.Options
	flags   []string // those that another command needs to see the files in the same way
}

// NewWorkplace starts from the working directory. The root may be empty, and paths may be relative.
func NewWorkplace(root string, options check.Options) (w *Workplace, err error) {
	w = &Workplace{options: options}
	w.options.OneShot = true
	if w.dir, err = os.Getwd(); err == nil {
		w.dir, err = filepath.EvalSymlinks(w.dir)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot find the working directory: %w", err)
	}
	if options.Node != 0 {
		w.flags = append(w.flags, "--node", fmt.Sprint(options.Node))
	}
	if options.Config != "" {
		w.flags = append(w.flags, "--config", options.Config)
		w.options.Config = w.resolveNew(options.Config)
	}
	if options.Baseline != "" {
		w.options.Baseline = w.resolveNew(options.Baseline)
	}
	if root != "" {
		if w.root, err = w.resolve(root); err == nil && !isDir(w.root) {
			err = fmt.Errorf("the root %s is not a directory", root)
		}
	}
	return w, err
}

// Target is a file or directory in an open project.
type Target struct {
	*check.Session
	Name  string
	place *Workplace
}

// Open opens the project that holds a path. If text is not nil, it stands for the file's contents.
func (w *Workplace) Open(path string, text *string) (Target, error) {
	resolved, err := w.locate(path)
	if text != nil {
		resolved, err = w.resolveNew(path), nil
	}
	if err != nil {
		return Target{}, err
	}
	root := w.rootOf(resolved, path)
	name, inside := project.Name(root, resolved)
	if !inside {
		return Target{}, fmt.Errorf("%s is outside the root %s", path, w.display(root))
	}
	session, err := check.Open(root, w.options)
	if err != nil {
		return Target{}, err
	}
	if text != nil {
		session.SetText(name, *text)
	}
	return Target{session, name, w}, nil
}

// Display returns the path from the working directory to a file of the project.
func (t Target) Display(name string) string { return t.place.display(t.Path(name)) }

// WorkingDir returns the name of the working directory, or "" if it is outside the project.
func (t Target) WorkingDir() string {
	if name, inside := project.Name(t.Root(), t.place.dir); inside {
		return name
	}
	return ""
}

// Describe gives an error in a project's configuration the path that the user knows it by.
func (t Target) Describe(err error) error {
	if failure, ok := errors.AsType[*config.Error](err); ok {
		described := *failure
		described.File = t.Display(failure.File)
		return &described
	}
	return err
}

// replayFlags returns the flags with which another command finds a file in the same project.
func (t Target) replayFlags(name string) []string {
	w := t.place
	if w.root == "" && w.rootOf(t.Path(name), t.Display(name)) == t.Root() {
		return w.flags
	}
	return append([]string{"--root", w.display(t.Root())}, w.flags...)
}

// rootOf takes the working directory as the project where nothing marks one, if the path was
// typed as one below it.
func (w *Workplace) rootOf(resolved, typed string) string {
	if w.root != "" {
		return w.root
	}
	start := resolved
	for !isDir(start) && start != filepath.Dir(start) {
		start = filepath.Dir(start) // standard input may be named as a file in a missing directory
	}
	root, marked := project.FindRoot(start)
	if _, inside := project.Name(w.dir, resolved); !marked && inside && filepath.IsLocal(typed) && !project.IsShared(w.dir) {
		return w.dir
	}
	return root
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// resolve returns the absolute path, without symbolic links, of something that exists.
func (w *Workplace) resolve(path string) (string, error) {
	if path == "" { // as from an unset shell variable
		return "", errors.New("a path is empty")
	}
	resolved, err := filepath.EvalSymlinks(w.absolute(path))
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return resolved, nil
}

// locate is resolve, except that it does not follow a link out of a project. A shell's * may
// have named it, and an untrusted repository must not point looplint at other files.
func (w *Workplace) locate(path string) (string, error) {
	resolved, err := w.resolve(path)
	if err != nil {
		return "", err
	}
	dir, base := filepath.Split(filepath.Clean(w.absolute(path)))
	link := filepath.Join(w.resolveNew(dir), base)
	if link == resolved || isDir(resolved) {
		return resolved, nil
	}
	if _, inside := project.Name(w.rootOf(link, path), resolved); !inside {
		return link, nil
	}
	return resolved, nil
}

// resolveNew is resolve for a file that may not exist.
func (w *Workplace) resolveNew(path string) string {
	if resolved, err := w.resolve(path); err == nil {
		return resolved
	}
	path = w.absolute(path)
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(w.resolveNew(parent), filepath.Base(path))
	}
	return path
}

func (w *Workplace) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(w.dir, path)
}

func (w *Workplace) display(path string) string {
	if relative, err := filepath.Rel(w.dir, path); err == nil { // on Windows it may be on another drive
		path = relative
	}
	return filepath.ToSlash(path)
}
