// Package wire is the kernel's part of sockets and pipes, in memory: buffered two-way connections
// and a table of listeners, shared by the processes of one execution.
//
// It schedules nothing. Whoever holds an end is woken when its state changes, and decides when the
// program hears of it.
package wire

import "strconv"

const (
	// A first write of about this size goes through on Linux before a loopback TCP socket is full.
	tcpCapacity = 2560 << 10
	// The default buffer of a Unix socket, which is what a child's "pipe" is.
	pipeCapacity = 208 << 10

	firstFreePort = 40000
)

// Network holds every connection and listener.
type Network struct {
	ends      []*End
	listeners []*Listener
	ports     int
}

// Pipe connects two new ends that the process pid holds.
func (n *Network) Pipe(pid int) [2]*End { return n.Pair(pid, pipeCapacity) }

// Pair is like Pipe, with room for capacity bytes in each direction.
func (n *Network) Pair(pid, capacity int) [2]*End {
	a := &End{Number: len(n.ends), owner: pid, capacity: capacity}
	b := &End{Number: len(n.ends) + 1, owner: pid, capacity: capacity, peer: a}
	a.peer = b
	n.ends = append(n.ends, a, b)
	return [2]*End{a, b}
}

// Find returns the end with that number, which is how one process names an end to another.
func (n *Network) Find(number int) *End { return n.ends[number] }

// FreePort returns a port that has not been handed out and on which nothing listens.
func (n *Network) FreePort() int {
	for {
		port := firstFreePort + n.ports
		n.ports++
		if n.listener(strconv.Itoa(port)) == nil {
			return port
		}
	}
}

// Listen binds a port number or a socket's path, or returns nil if it is taken.
// It calls wake whenever a connection arrives.
func (n *Network) Listen(pid int, name string, wake func()) *Listener {
	if n.listener(name) != nil {
		return nil
	}
	listener := &Listener{name: name, owner: pid, wake: wake}
	n.listeners = append(n.listeners, listener)
	return listener
}

// Connect returns the caller's end of a new connection, or nil if nothing listens at name.
// A TCP connection comes from a port; one to a path passes 0.
func (n *Network) Connect(pid int, name string, fromPort int) *End {
	listener := n.listener(name)
	if listener == nil {
		return nil
	}
	capacity := pipeCapacity
	if fromPort != 0 {
		capacity = tcpCapacity
	}
	pair := n.Pair(pid, capacity)
	pair[1].owner, pair[1].PeerPort = listener.owner, fromPort
	listener.backlog = append(listener.backlog, pair[1])
	listener.wake()
	return pair[0]
}

// Release closes all that a process held when it ended.
func (n *Network) Release(pid int) {
	for _, listener := range n.listeners {
		if listener.owner == pid {
			listener.Close()
		}
	}
	var held []*End
	for _, end := range n.ends {
		if end.owner == pid {
			end.wake = nil
			held = append(held, end)
		}
	}
	for _, end := range held {
		end.Close()
	}
}

func (n *Network) listener(name string) *Listener {
	for _, listener := range n.listeners {
		if listener.name == name && !listener.closed {
			return listener
		}
	}
	return nil
}

// Listener is a bound port or path.
type Listener struct {
	name    string
	owner   int
	wake    func()
	backlog []*End
	closed  bool
}

// Next returns the oldest connection that has not been accepted, or nil.
func (l *Listener) Next() *End {
	if len(l.backlog) == 0 {
		return nil
	}
	return l.backlog[0]
}

// Accept takes the connection that Next returns.
func (l *Listener) Accept() *End {
	end := l.backlog[0]
	l.backlog = l.backlog[1:]
	return end
}

// Close frees the name and resets the connections that were never accepted.
func (l *Listener) Close() {
	l.closed = true
	for len(l.backlog) > 0 {
		l.Accept().Reset()
	}
}
