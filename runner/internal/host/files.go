package host

import (
	"time"

	"github.com/looplint/looplint/runner/internal/vfs"
)

func init() {
	natives["fs"] = func(r *Realm) any {
		return shared(r.Machine, "fs", func() *vfs.FS { return vfs.New(r.Files, r.fileClock()) })
	}
	natives["noteFileTimes"] = func(r *Realm) any {
		return func() { r.Invent(FileTimes) }
	}
}

// fileClock shows a project from long ago, and stamps a change with the date. In its variation the project
// is new, and stamps lag behind the date and all differ, as Linux's can.
func (m *Machine) fileClock() vfs.Clock {
	now := func() float64 { return float64(m.Date().UnixMilli()) }
	if m.Variation.For(FileTimes) == 0 {
		return vfs.Clock{Old: float64(time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC).UnixMilli()), Now: now}
	}
	last := now() - 2
	return vfs.Clock{Old: last, Now: func() float64 {
		last = max(last+0.001, now()-1)
		return last
	}}
}

// Changed reports whether a process has written or removed a path, or a directory above it.
func (m *Machine) Changed(name string) bool {
	disk, used := m.state["fs"].(*vfs.FS)
	return used && !disk.Untouched(name)
}
