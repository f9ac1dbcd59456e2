package workspace

import (
	"context"
	"fmt"

	"github.com/looplint/looplint/internal/check"
)

// project is the open files under one root, and the session that checks them.
type project struct {
	workspace *Workspace
	root      string
	session   *check.Session
	files     []*file
	refusal   string // why the last check failed as a whole, if it did

	life     context.Context
	stop     context.CancelFunc
	epoch    context.Context
	endEpoch context.CancelFunc
	wake     chan struct{}
}

// project returns the project at root, starting it if need be.
func (w *Workspace) project(root string) (*project, error) {
	if p := w.projects[root]; p != nil {
		return p, nil
	}
	if err := w.ctx.Err(); err != nil {
		return nil, err
	}
	session, err := check.Open(root, check.Options{})
	if err != nil {
		return nil, fmt.Errorf("cannot open the project at %s: %w", root, err)
	}
	p := &project{workspace: w, root: root, session: session, wake: make(chan struct{}, 1)}
	p.life, p.stop = context.WithCancel(w.ctx)
	p.epoch, p.endEpoch = context.WithCancel(p.life)
	w.projects[root] = p
	w.running.Go(p.run)
	return p, nil
}

func (p *project) run() {
	defer p.session.Close()
	shield := p.workspace.listener.Shield
	shield(p.index)
	for {
		select {
		case <-p.life.Done():
			return
		case <-p.wake:
			shield(p.round)
		}
	}
}

// index reads the whole project once, which every check needs and no edit should cancel.
func (p *project) index() error {
	report, end := p.workspace.listener.Indexing(p.life, p.root)
	defer end()
	_ = p.session.Index(p.life, report) // the first check meets the same failure, and reports it
	return nil
}

// advance starts a new epoch. The session's view of the files may change only under the same hold
// of the lock.
func (p *project) advance() {
	p.endEpoch()
	p.epoch, p.endEpoch = context.WithCancel(p.life)
	for _, f := range p.files {
		f.stale = true
	}
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// invalidate starts a new epoch after a change that is not typing.
func (p *project) invalidate() {
	for _, f := range p.files {
		f.edited = true
	}
	p.advance()
}

// during runs use under the lock, unless the epoch is over.
func (p *project) during(epoch context.Context, use func()) {
	p.workspace.mu.Lock()
	defer p.workspace.mu.Unlock()
	if epoch.Err() == nil {
		use()
	}
}

func (p *project) file(name string) *file {
	for _, f := range p.files {
		if f.Name == name {
			return f
		}
	}
	return nil
}
