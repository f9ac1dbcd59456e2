package vfs

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// Info is what stat tells about a file. Times are in milliseconds.
type Info struct {
	Mode, Ino, Nlink, Size         int
	Atime, Mtime, Ctime, Birthtime float64
}

func (n *node) info() Info {
	size := len(n.data) + len(n.target)
	if n.kind == kindDir {
		size = 4096
	} else if n.origin != "" {
		size = n.size
	}
	return Info{n.kind | n.perm, n.ino, n.links, size, n.Atime, n.Mtime, n.Ctime, n.Birthtime}
}

// Stat describes a file, or the link itself unless follow is set.
func (f *FS) Stat(name string, follow bool) (Info, error) {
	at, err := f.find(name, follow)
	if err != nil {
		return Info{}, err
	}
	return at.node.info(), nil
}

// Peek describes a file if it exists, and otherwise returns the zero Info.
func (f *FS) Peek(name string) Info {
	info, _ := f.Stat(name, true)
	return info
}

// Realpath returns the path of an existing file without links or dots.
func (f *FS) Realpath(name string) (string, error) {
	at, err := f.find(name, true)
	return at.path, err
}

// Locate returns one spelling for all the paths that lead to the same place, whether or not a file is there.
func (f *FS) Locate(name string) string {
	if at, err := f.walk(name, true); err == nil {
		return at.path
	}
	return path.Clean(name)
}

// Entry is a name in a directory.
type Entry struct {
	Name string
	Mode int
}

// ReadDir lists a directory in order of name.
func (f *FS) ReadDir(name string) ([]Entry, error) {
	at, err := f.find(name, true)
	if err != nil {
		return nil, err
	}
	return f.entries(at.node)
}

func (f *FS) entries(dir *node) ([]Entry, error) {
	if dir.kind != kindDir {
		return nil, errNotDir
	}
	if err := f.load(dir); err != nil {
		return nil, err
	}
	entries := []Entry{}
	for _, name := range slices.Sorted(maps.Keys(dir.children)) {
		if n := dir.children[name]; n != nil {
			entries = append(entries, Entry{name, n.kind})
		}
	}
	return entries, nil
}

// Mkdir makes one directory.
func (f *FS) Mkdir(name string, perm int) error {
	return f.create(name, f.made(kindDir, perm&0o7777&^umask))
}

// Symlink makes a symbolic link.
func (f *FS) Symlink(target, name string) error {
	link := f.made(kindLink, 0o777)
	link.target = target
	return f.create(name, link)
}

// Link gives a file another name.
func (f *FS) Link(existing, name string) error {
	from, err := f.find(existing, false)
	if err != nil {
		return err
	}
	if from.node.kind == kindDir {
		return errPerm
	}
	if err = f.create(name, from.node); err == nil {
		from.node.links++
	}
	return err
}

func (f *FS) create(name string, n *node) error {
	at, err := f.vacancy(name)
	if err == nil {
		f.put(at, n)
	}
	return err
}

// Readlink returns what a symbolic link points to.
func (f *FS) Readlink(name string) (string, error) {
	at, err := f.find(name, false)
	if err != nil {
		return "", err
	}
	if at.node.kind != kindLink {
		return "", errInvalid
	}
	return at.node.target, nil
}

// Unlink removes anything but a directory.
func (f *FS) Unlink(name string) error { return f.remove(name, false) }

// Rmdir removes an empty directory.
func (f *FS) Rmdir(name string) error { return f.remove(name, true) }

func (f *FS) remove(name string, dir bool) error {
	at, err := f.find(name, false)
	if err == nil {
		err = f.checkRemovable(at.node, dir)
	}
	if err == nil {
		f.put(at, nil)
	}
	return err
}

// checkRemovable says why a node cannot make way, given whether it is expected to be a directory.
func (f *FS) checkRemovable(n *node, dir bool) error {
	if !dir {
		if n.kind == kindDir {
			return errIsDir
		}
		return nil
	}
	entries, err := f.entries(n)
	if len(entries) > 0 {
		return errNotEmpty
	}
	return err
}

// RemoveAll removes a file, or a directory with all that is in it.
func (f *FS) RemoveAll(name string) error {
	at, err := f.find(name, false)
	if err == nil && at.node == f.root {
		err = errPerm
	}
	if err == nil {
		f.put(at, nil)
	}
	return err
}

// Rename moves a file or directory, replacing what is in its way.
func (f *FS) Rename(oldName, newName string) error {
	from, err := f.find(oldName, false)
	if err != nil {
		return err
	}
	to, err := f.walk(newName, false)
	switch {
	case err != nil || to.node == from.node:
		return err
	case from.node == f.root || strings.HasPrefix(to.path, from.path+"/"):
		return errInvalid
	case to.node != nil:
		if err := f.checkRemovable(to.node, from.node.kind == kindDir); err != nil {
			return err
		}
	}
	from.node.links++
	f.put(to, from.node)
	f.put(from, nil)
	return nil
}
