package vfs

// Clock gives files their times, in milliseconds since 1970.
type Clock struct {
	Old float64        // of what was there before the program started
	Now func() float64 // of a change
}

// times are those of stat. Reading a file changes none of them.
type times struct{ Atime, Mtime, Ctime, Birthtime float64 }

func allAt(ms float64) times { return times{ms, ms, ms, ms} }

// noteWrite records a change to what a file holds or a directory lists.
func (f *FS) noteWrite(n *node) {
	n.Mtime = f.clock.Now()
	n.Ctime = n.Mtime
}

// made is newNode for a file that a program makes.
func (f *FS) made(kind, perm int) *node {
	n := f.newNode(kind, perm)
	n.times = allAt(f.clock.Now())
	return n
}
