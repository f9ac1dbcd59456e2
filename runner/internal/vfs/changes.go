package vfs

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"path"
	"slices"
	"strings"
)

// Change is the present state of a path that a program wrote or removed.
type Change struct {
	Path   string
	Digest string // of the content, or "removed" or "directory"
	Size   int
}

// Changes lists what programs have changed, in order of path.
func (f *FS) Changes() []Change {
	changes := []Change{}
	for _, name := range slices.Sorted(maps.Keys(f.changed)) {
		change := Change{Path: name, Digest: "removed"}
		if at, err := f.find(name, false); err == nil {
			change.Digest, change.Size = f.digest(at.node)
		}
		changes = append(changes, change)
	}
	return changes
}

func (f *FS) digest(n *node) (digest string, size int) {
	if n.kind == kindDir {
		return "directory", 0
	}
	_ = f.load(n) // a file that cannot be read is still told apart, by its origin
	sum := sha256.Sum256(slices.Concat(n.data, []byte(n.target+n.origin)))
	return hex.EncodeToString(sum[:8]), n.info().Size
}

// Untouched reports whether no program has changed the path or a directory above it.
func (f *FS) Untouched(name string) bool {
	for name = path.Clean(name); name != "/"; name = path.Dir(name) {
		if f.changed[name] {
			return false
		}
	}
	return true
}

// SeedDir makes a directory and those above it, as if they had always been there. A seeded file makes way
// for one, since it was a guess.
func (f *FS) SeedDir(name string) {
	at := ""
	for part := range strings.SplitSeq(path.Clean(name)[1:], "/") {
		at += "/" + part
		f.seed(at, f.newNode(kindDir, 0o755))
	}
}

// SeedFile makes a file and the directories above it, as if they had always been there.
func (f *FS) SeedFile(name, text string) {
	f.SeedDir(path.Dir(name))
	file := f.newNode(kindFile, 0o644)
	file.data, file.isSeeded = []byte(text), true
	f.seed(name, file)
}

// IsSeededFile reports whether a path is still as SeedFile made it.
func (f *FS) IsSeededFile(name string) bool {
	at, err := f.find(name, false)
	return err == nil && at.node.isSeeded && !f.changed[at.path]
}

func (f *FS) seed(name string, n *node) {
	if at, err := f.walk(name, false); err == nil && (at.node == nil || n.kind == kindDir && f.IsSeededFile(name)) {
		at.dir.children[at.name] = n
	}
}
