package host

import "github.com/looplint/looplint/runner/internal/vfs"

func init() {
	natives["fs"] = func(r *Realm) any {
		return shared(r.Machine, "fs", func() *vfs.FS { return vfs.New(r.Files) })
	}
}

// Changed reports whether a process has written or removed a path, or a directory above it.
func (m *Machine) Changed(name string) bool {
	disk, used := m.state["fs"].(*vfs.FS)
	return used && !disk.Untouched(name)
}
