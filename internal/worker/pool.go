package worker

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

var errClosed = errors.New("the worker pool is closed")

// Job is one call to a child.
type Job[Request any] struct {
	// Request is called once a child is free, and what it returns is always sent.
	// A fresh child has seen no earlier request.
	Request func(fresh bool) Request
	Time    time.Duration
	// Trace runs the job on one thread and follows each Monitor.Watch, so that whatever kills
	// the child, the Death names the item it was working on.
	Trace    bool
	Progress func(finished int) // may be nil
}

// Pool holds up to a fixed number of children, started when they are needed.
type Pool[Request, Response any] struct {
	args  []string
	setup Setup
	slots chan struct{}

	mu     sync.Mutex
	idle   []*process[Request, Response]
	busy   map[*process[Request, Response]]bool
	closed bool
}

// NewPool returns a pool whose children are this binary, run with arguments that make it call Serve.
func NewPool[Request, Response any](size int, setup Setup, args ...string) *Pool[Request, Response] {
	return &Pool[Request, Response]{
		args: args, setup: setup,
		slots: make(chan struct{}, size),
		busy:  map[*process[Request, Response]]bool{},
	}
}

// Call runs a job. The error is a *Death if the child did not survive it. Cancelling ctx returns
// at once and asks the job to stop; the child lives on, with all that it has cached.
func (p *Pool[Request, Response]) Call(ctx context.Context, job Job[Request]) (Response, error) {
	var none, response Response
	if ctx.Err() != nil {
		return none, ctx.Err()
	}
	select {
	case p.slots <- struct{}{}:
	case <-ctx.Done():
		return none, ctx.Err()
	}
	done := make(chan error, 1)
	go func() {
		defer func() { <-p.slots }()
		var err error
		response, err = p.run(ctx, job)
		done <- err
	}()
	select {
	case err := <-done:
		if ctx.Err() == nil {
			return response, err
		}
	case <-ctx.Done():
	}
	return none, ctx.Err()
}

func (p *Pool[Request, Response]) run(ctx context.Context, job Job[Request]) (response Response, err error) {
	child, err := p.take()
	if err != nil {
		return response, err
	}
	response, death := child.run(ctx, job)

	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.busy, child)
	switch {
	case p.closed:
		return response, errClosed
	case death != nil:
		return response, death
	}
	p.idle = append(p.idle, child)
	return response, nil
}

func (p *Pool[Request, Response]) take() (child *process[Request, Response], err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil, errClosed
	}
	for len(p.idle) > 0 && (child == nil || child.gone()) {
		child, p.idle = p.idle[len(p.idle)-1], p.idle[:len(p.idle)-1]
	}
	if child == nil || child.gone() {
		if child, err = start[Request, Response](p.args, p.setup); err != nil {
			return nil, fmt.Errorf("cannot start the worker process: %w", err)
		}
	}
	p.busy[child] = true
	return child, nil
}

// Warm starts a child ahead of the first call, so that its start-up overlaps other work.
func (p *Pool[Request, Response]) Warm() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed || len(p.idle)+len(p.busy) > 0 {
		return
	}
	if child, err := start[Request, Response](p.args, p.setup); err == nil { // the call will report a failure
		p.idle = append(p.idle, child)
	}
}

// Rest ends the idle children, which frees their memory. Later calls start new ones.
func (p *Pool[Request, Response]) Rest() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, child := range p.idle {
		child.end()
	}
	p.idle = nil
}

// Close ends every child and waits until they are gone. Calls in progress fail.
func (p *Pool[Request, Response]) Close() {
	p.mu.Lock()
	p.closed = true
	var busy []*process[Request, Response]
	for child := range p.busy {
		busy = append(busy, child)
	}
	p.mu.Unlock()
	p.Rest()
	for _, child := range busy {
		child.end()
	}
}
