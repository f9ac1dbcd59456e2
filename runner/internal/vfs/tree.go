// Package vfs is the file system that explained programs see: the project at /project, a few empty
// directories around it, and nothing else. Every change stays in memory.
//
// The project's symbolic links are resolved in this tree and never by the operating system, so one
// that leads out of the project finds nothing.
package vfs

import (
	"io/fs"
	"path"
	"strings"
)

// Errno is the name of a system error, such as ENOENT.
type Errno string

func (e Errno) Error() string { return string(e) }

const (
	errBadFile  Errno = "EBADF"
	errDenied   Errno = "EACCES"
	errExists   Errno = "EEXIST"
	errInvalid  Errno = "EINVAL"
	errIsDir    Errno = "EISDIR"
	errLoop     Errno = "ELOOP"
	errMissing  Errno = "ENOENT"
	errNotDir   Errno = "ENOTDIR"
	errNotEmpty Errno = "ENOTEMPTY"
	errPerm     Errno = "EPERM"
	errTooLarge Errno = "EFBIG"
	errTooLong  Errno = "ENAMETOOLONG"
)

// The kinds of file, as Linux writes them in a mode.
const (
	kindDevice = 0o020000
	kindDir    = 0o040000
	kindFile   = 0o100000
	kindLink   = 0o120000
)

const (
	maxFileSize = 64 << 20
	maxLinks    = 40
	maxName     = 255
	umask       = 0o022
)

// node is a file of any kind. One from the project is read when it is first needed.
type node struct {
	kind, perm int
	ino, links int
	times
	data     []byte
	target   string
	children map[string]*node // nil marks a name that was removed
	isSeeded bool

	origin string // its path in the project, while there is more to read from there
	size   int    // of a file that is still unread
}

// FS is the file system of one execution. Paths are absolute and need not be clean.
type FS struct {
	project fs.FS
	clock   Clock `heap:"-"`
	root    *node
	inodes  int
	changed map[string]bool
}

// New returns a file system that shows the project at /project.
func New(project fs.FS, clock Clock) *FS {
	f := &FS{project: project, clock: clock, changed: map[string]bool{}}
	f.root = f.newNode(kindDir, 0o755)
	for _, dir := range []string{"/project", "/tmp", "/home/user", "/dev"} {
		f.SeedDir(dir)
	}
	f.root.children["project"].origin = "."
	f.root.children["dev"].children["null"] = f.newNode(kindDevice, 0o666)
	return f
}

func (f *FS) newNode(kind, perm int) *node {
	f.inodes++
	n := &node{kind: kind, perm: perm, ino: f.inodes, links: 1, times: allAt(f.clock.Old)}
	if kind == kindDir {
		n.children = map[string]*node{}
	}
	return n
}

// child returns the entry of a directory, or nil.
func (f *FS) child(dir *node, name string) *node {
	n, known := dir.children[name]
	if !known && dir.origin != "" {
		n = f.fromProject(path.Join(dir.origin, name))
		dir.children[name] = n
	}
	return n
}

// fromProject returns nil for what cannot be shown. That includes pipes and devices, as reading one may never end.
func (f *FS) fromProject(name string) *node {
	info, err := fs.Lstat(f.project, name)
	if err != nil {
		return nil
	}
	var n *node
	switch info.Mode().Type() {
	case 0:
		n = f.newNode(kindFile, 0o644|int(info.Mode()&0o111))
		n.origin, n.size = name, int(info.Size())
	case fs.ModeDir:
		n = f.newNode(kindDir, 0o755)
		n.origin = name
	case fs.ModeSymlink:
		if target, err := fs.ReadLink(f.project, name); err == nil {
			n = f.newNode(kindLink, 0o777)
			n.target = target
		}
	}
	return n
}

// load reads what is left of a node from the project: a file's bytes or a directory's entries.
func (f *FS) load(n *node) error {
	switch {
	case n.origin == "":
		return nil
	case n.kind == kindDir:
		entries, err := fs.ReadDir(f.project, n.origin)
		if err != nil {
			return errDenied
		}
		for _, entry := range entries {
			f.child(n, entry.Name())
		}
	case n.size > maxFileSize:
		return errTooLarge
	default:
		data, err := fs.ReadFile(f.project, n.origin)
		if err != nil {
			return errDenied
		}
		n.data = data
	}
	n.origin = ""
	return nil
}

// place is where a path leads. Its node is nil if only the last name is missing.
type place struct {
	dir  *node
	name string
	node *node
	path string // free of links and dots
}

// walk resolves a path as Linux does. A link at its very end is followed only on request.
func (f *FS) walk(name string, follow bool) (place, error) {
	trail := []place{{dir: f.root, node: f.root, path: "/"}}
	rest := strings.Split(name, "/")
	for links := 0; len(rest) > 0; {
		here, part := trail[len(trail)-1], rest[0]
		rest = rest[1:]
		switch {
		case here.node == nil && part == "":
		case here.node == nil:
			return place{}, errMissing
		case here.node.kind != kindDir:
			return place{}, errNotDir
		case part == "" || part == ".":
		case part == "..":
			trail = trail[:max(1, len(trail)-1)]
		case len(part) > maxName:
			return place{}, errTooLong
		default:
			next := f.child(here.node, part)
			if next == nil || next.kind != kindLink || (!follow && len(rest) == 0) {
				trail = append(trail, place{here.node, part, next, path.Join(here.path, part)})
				continue
			}
			if links++; links > maxLinks {
				return place{}, errLoop
			}
			if path.IsAbs(next.target) {
				trail = trail[:1]
			}
			rest = append(strings.Split(next.target, "/"), rest...)
		}
	}
	return trail[len(trail)-1], nil
}

// find is walk for a path that must exist.
func (f *FS) find(name string, follow bool) (place, error) {
	at, err := f.walk(name, follow)
	if err == nil && at.node == nil {
		err = errMissing
	}
	return at, err
}

// vacancy is walk for a path that must not exist.
func (f *FS) vacancy(name string) (place, error) {
	at, err := f.walk(strings.TrimRight(name, "/"), false)
	if err == nil && at.node != nil {
		err = errExists
	}
	return at, err
}

// put sets the entry at a place, or removes it when n is nil.
func (f *FS) put(at place, n *node) {
	if at.node != nil {
		at.node.links--
	}
	at.dir.children[at.name] = n
	f.changed[at.path] = true
	f.noteWrite(at.dir)
}
