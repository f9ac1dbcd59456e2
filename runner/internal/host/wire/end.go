package wire

// readSize is the most that libuv takes in one read.
const readSize = 64 << 10

// End is one side of a connection.
type End struct {
	Number   int
	PeerPort int // for an accepted TCP connection, the client's port

	peer     *End
	owner    int
	wake     func()
	capacity int

	inbox    [][]byte // one entry for each write that is not yet read
	buffered int
	shut     bool // it sends no more
	closed   bool
	broken   bool // the peer is known to be gone, so writes fail
	reset    bool // that news has still to be reported, as ECONNRESET
}

// Claim hands the end to a process, and has wake called whenever it may have become ready.
func (e *End) Claim(pid int, wake func()) { e.owner, e.wake = pid, wake }

// Remote reports whether another process holds the other end.
func (e *End) Remote() bool { return e.owner != e.peer.owner }

// Unread counts the peer's writes that wait to be read.
func (e *End) Unread() int { return len(e.inbox) }

// Readable reports whether there is data, the end of it, or an error.
func (e *End) Readable() bool { return len(e.inbox) > 0 || e.peer.shut }

// Writable reports whether a write would make progress or fail.
func (e *End) Writable() bool { return e.peer.buffered < e.capacity || e.peer.closed }

// HungUp reports whether nothing more can be sent in either direction.
func (e *End) HungUp() bool { return e.peer.shut && (e.shut || e.broken || e.peer.closed && !e.tcp()) }

// Read takes the data of up to that many writes, as far as one read holds it.
func (e *End) Read(writes int) []byte {
	var data []byte
	for ; writes > 0 && len(e.inbox) > 0 && len(data) < readSize; writes-- {
		size := min(len(e.inbox[0]), readSize-len(data))
		data = append(data, e.inbox[0][:size]...)
		if e.inbox[0] = e.inbox[0][size:]; len(e.inbox[0]) == 0 {
			e.inbox = e.inbox[1:]
		}
	}
	e.buffered -= len(data)
	e.peer.notify()
	return data
}

// Write returns how much of data there was room for, or -1 if the peer is known to be gone.
func (e *End) Write(data []byte) int {
	switch {
	case e.broken || e.peer.closed && !e.tcp():
		return -1
	case e.peer.closed:
		// Over TCP only the answer to this write tells that nobody is there.
		e.broken = true
		return len(data)
	}
	size := min(len(data), e.capacity-e.peer.buffered)
	if size > 0 {
		e.peer.inbox = append(e.peer.inbox, append([]byte(nil), data[:size]...))
		e.peer.buffered += size
		e.peer.notify()
	}
	return size
}

// TakeReset reports, once, that the peer dropped the connection instead of ending it.
func (e *End) TakeReset() bool {
	reset := e.reset
	e.reset = false
	return reset
}

// Shutdown ends what this side sends.
func (e *End) Shutdown() {
	e.shut = true
	e.peer.notify()
}

// Close gives the end up. Closing it with data unread resets the connection.
func (e *End) Close() { e.close(len(e.inbox) > 0) }

// Reset drops the connection.
func (e *End) Reset() { e.close(true) }

func (e *End) close(abruptly bool) {
	if e.closed {
		return
	}
	if abruptly {
		e.peer.broken, e.peer.reset = true, !e.shut
	}
	e.closed, e.wake, e.inbox, e.buffered = true, nil, nil, 0
	e.Shutdown()
}

func (e *End) tcp() bool { return e.PeerPort != 0 || e.peer.PeerPort != 0 }

func (e *End) notify() {
	if e.wake != nil {
		e.wake()
	}
}
