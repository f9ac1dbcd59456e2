package vfs

import "strings"

// Linux's flags for open.
const (
	writeOnly  = 0o1
	accessMode = 0o3
	create     = 0o100
	exclusive  = 0o200
	truncate   = 0o1000
	appendOnly = 0o2000
	directory  = 0o200000
	noFollow   = 0o400000
)

// File is an open file. It stays usable when its name is removed.
type File struct {
	Path string // where it was when it was opened

	fs     *FS
	node   *node
	flags  int
	offset int
}

// Open opens a file with Linux's flags.
func (f *FS) Open(name string, flags, perm int) (*File, error) {
	mustCreate := flags&(create|exclusive) == create|exclusive
	at, err := f.walk(name, !mustCreate && flags&noFollow == 0)
	switch {
	case err != nil:
		return nil, err
	case flags&create != 0 && strings.HasSuffix(name, "/"):
		return nil, errIsDir
	case at.node == nil && flags&create == 0:
		return nil, errMissing
	case at.node == nil:
		n := f.made(kindFile, perm&0o7777&^umask)
		f.put(at, n)
		at.node = n
	case mustCreate:
		return nil, errExists
	case at.node.kind == kindLink:
		return nil, errLoop
	case at.node.kind == kindDir && flags&accessMode != 0:
		return nil, errIsDir
	case at.node.kind != kindDir && flags&directory != 0:
		return nil, errNotDir
	}
	if flags&truncate != 0 && at.node.kind == kindFile {
		at.node.data, at.node.origin = nil, ""
		f.changed[at.path] = true
		f.noteWrite(at.node)
	}
	return &File{Path: at.path, fs: f, node: at.node, flags: flags}, nil
}

// Stat describes the file.
func (f *File) Stat() Info { return f.node.info() }

// Chmod sets the file's permissions.
func (f *File) Chmod(perm int) { f.node.perm, f.node.Ctime = perm&0o7777, f.fs.clock.Now() }

// SetTimes sets the file's times, in milliseconds.
func (f *File) SetTimes(atime, mtime float64) {
	f.node.Atime, f.node.Mtime, f.node.Ctime = atime, mtime, f.fs.clock.Now()
}

// Read fills the buffer from a position, or from the file's own offset if the position is negative.
func (f *File) Read(buffer []byte, position int) (int, error) {
	if f.flags&accessMode == writeOnly {
		return 0, errBadFile
	}
	if f.node.kind == kindDir {
		return 0, errIsDir
	}
	if err := f.fs.load(f.node); err != nil {
		return 0, err
	}
	start := f.start(position)
	count := copy(buffer, f.node.data[min(start, len(f.node.data)):])
	f.advance(position, start+count)
	return count, nil
}

// Write stores data at a position, or at the file's own offset if the position is negative.
func (f *File) Write(data []byte, position int) (int, error) {
	if f.flags&accessMode == 0 {
		return 0, errBadFile
	}
	if f.node.kind == kindDevice || len(data) == 0 {
		return len(data), nil
	}
	start, size := f.start(position), f.Stat().Size
	if f.flags&appendOnly != 0 {
		start = size
	}
	if err := f.Truncate(max(size, start+len(data))); err != nil {
		return 0, err
	}
	f.advance(position, start+copy(f.node.data[start:], data))
	return len(data), nil
}

// Truncate cuts the file to a size, or pads it with zeros.
func (f *File) Truncate(size int) error {
	n := f.node
	if f.flags&accessMode == 0 || n.kind != kindFile || size < 0 {
		return errInvalid
	}
	if size > maxFileSize {
		return errTooLarge
	}
	if err := f.fs.load(n); err != nil {
		return err
	}
	kept := min(size, len(n.data))
	n.data = append(n.data[:kept], make([]byte, size-kept)...)
	f.fs.changed[f.Path] = true
	f.fs.noteWrite(n)
	return nil
}

func (f *File) start(position int) int {
	if position < 0 {
		return f.offset
	}
	return min(position, maxFileSize+1)
}

func (f *File) advance(position, end int) {
	if position < 0 {
		f.offset = end
	}
}
