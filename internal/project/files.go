package project

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// SizeLimit is the largest file that is read, in bytes.
const SizeLimit = 16 << 20

var (
	// ErrTooLarge is the error for a file over SizeLimit.
	ErrTooLarge = fmt.Errorf("it is over the file size limit (%d MB)", SizeLimit>>20)
	errOutside  = errors.New("it leads outside the project")
	errSpecial  = errors.New("it is not a regular file")
)

// Override replaces what is on disk. The zero value replaces nothing.
type Override struct {
	HasText bool
	Text    string
	Refusal string // if set, opening the file fails with this message
}

// Files is a read-only view of a project, with unsaved text laid over the disk.
// Neither ".." nor a symbolic link leads out of it, and no read blocks.
type Files struct {
	root        *os.Root
	steady      atomic.Bool
	directories directories

	mu        sync.RWMutex
	overrides map[string]Override
}

// Open returns the view of a directory.
func Open(root string) (*Files, error) {
	opened, err := os.OpenRoot(root)
	if err != nil {
		return nil, err
	}
	return &Files{root: opened, overrides: map[string]Override{}}, nil
}

// Close releases the directory.
func (f *Files) Close() {
	f.directories.close()
	f.root.Close()
}

// AssumeSteady makes reading faster, for a view that need not notice when a directory is moved.
func (f *Files) AssumeSteady() { f.steady.Store(true) }

// Set replaces a file's override.
func (f *Files) Set(name string, override Override) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if override == (Override{}) {
		delete(f.overrides, name)
	} else {
		f.overrides[name] = override
	}
}

// Override returns a file's override.
func (f *Files) Override(name string) Override {
	f.mu.RLock()
	defer f.mu.RUnlock()
	return f.overrides[name]
}

// Overrides returns a copy of them all.
func (f *Files) Overrides() map[string]Override {
	f.mu.RLock()
	defer f.mu.RUnlock()
	return maps.Clone(f.overrides)
}

// Open implements fs.FS.
func (f *Files) Open(name string) (fs.File, error) {
	file, _, err := f.open(name)
	return file, err
}

// ReadFile implements fs.ReadFileFS.
func (f *Files) ReadFile(name string) ([]byte, error) {
	file, info, err := f.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(file, SizeLimit))
	return data.Bytes(), err
}

// Stat implements fs.StatFS.
func (f *Files) Stat(name string) (fs.FileInfo, error) {
	if override := f.Override(name); override.HasText {
		return newUnsaved(name, override.Text), nil
	}
	return f.root.Stat(name)
}

// Lstat implements fs.ReadLinkFS.
func (f *Files) Lstat(name string) (fs.FileInfo, error) {
	if f.Override(name).HasText {
		return f.Stat(name)
	}
	return f.root.Lstat(name)
}

// ReadLink implements fs.ReadLinkFS.
func (f *Files) ReadLink(name string) (string, error) { return f.root.Readlink(name) }

func (f *Files) open(name string) (file fs.File, info fs.FileInfo, err error) {
	switch override := f.Override(name); {
	case override.Refusal != "":
		return nil, nil, &fs.PathError{Op: "open", Path: name, Err: errors.New(override.Refusal)}
	case override.HasText:
		file = newUnsaved(name, override.Text)
	default:
		if file, err = f.openOnDisk(name); err != nil {
			return nil, nil, reworded(err)
		}
	}
	switch info, err = file.Stat(); {
	case err != nil:
	case info.IsDir():
	case !info.Mode().IsRegular():
		err = errSpecial
	case info.Size() > SizeLimit:
		err = ErrTooLarge
	}
	if err != nil {
		file.Close()
		return nil, nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return file, info, nil
}

func (f *Files) openOnDisk(name string) (*os.File, error) {
	const flags = os.O_RDONLY | syscall.O_NONBLOCK // opening a named pipe would otherwise wait for a writer
	if f.steady.Load() && fs.ValidPath(name) {
		if file, err := f.directories.open(f.root, name, flags); err == nil {
			return file, nil
		}
	}
	return f.root.OpenFile(name, flags, 0)
}

// reworded explains os.Root's error for a path that leaves it, which has no exported value.
func reworded(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Err.Error() == "path escapes from parent" {
		failure.Err = errOutside
	}
	return err
}

// unsaved is an open file, and its information, for text that is not on disk.
type unsaved struct {
	*strings.Reader
	name string
}

func newUnsaved(name, text string) unsaved { return unsaved{strings.NewReader(text), path.Base(name)} }

func (u unsaved) Stat() (fs.FileInfo, error) { return u, nil }
func (u unsaved) Name() string               { return u.name }
func (unsaved) Close() error                 { return nil }
func (unsaved) Mode() fs.FileMode            { return 0o644 }
func (unsaved) ModTime() time.Time           { return time.Time{} }
func (unsaved) IsDir() bool                  { return false }
func (unsaved) Sys() any                     { return nil }
