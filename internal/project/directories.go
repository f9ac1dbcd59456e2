package project

import (
	"os"
	"path"
	"slices"
	"sync"
)

// mostHeld is enough for threads that work through one sorted list of files at different speeds, and for the
// directories above theirs.
const mostHeld = 32

// directories keeps the latest directories open. An os.Root opens every directory on the way to
// every file, which costs more than reading a source file does.
type directories struct {
	mu   sync.Mutex
	held []directory // the oldest first
}

type directory struct {
	name string
	root *os.Root
}

// open opens a file from its own directory. That is not always possible: a symbolic link may lead out of
// the directory, or another thread may just have closed it.
func (d *directories) open(top *os.Root, name string, flags int) (*os.File, error) {
	d.mu.Lock()
	parent, err := d.hold(top, path.Dir(name))
	d.mu.Unlock()
	if err != nil {
		return nil, err
	}
	return parent.OpenFile(path.Base(name), flags, 0)
}

func (d *directories) hold(top *os.Root, name string) (*os.Root, error) {
	if name == "." {
		return top, nil
	}
	for _, held := range slices.Backward(d.held) {
		if held.name == name {
			return held.root, nil
		}
	}
	parent, err := d.hold(top, path.Dir(name))
	if err != nil {
		return nil, err
	}
	// Through "/." only a directory opens, so a named pipe in its place cannot block.
	root, err := parent.OpenRoot(path.Base(name) + "/.")
	if err != nil {
		return nil, err
	}
	if len(d.held) == mostHeld {
		d.held[0].root.Close()
		d.held = slices.Delete(d.held, 0, 1)
	}
	d.held = append(d.held, directory{name, root})
	return root, nil
}

func (d *directories) close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, held := range d.held {
		held.root.Close()
	}
	d.held = nil
}
