package lsp

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/looplint/looplint/lsp/internal/document"
	"github.com/looplint/looplint/lsp/internal/rpc"
	"github.com/looplint/looplint/lsp/internal/workspace"
)

// publisher tracks which diagnostics the client has. One goroutine sends the rest, so they arrive
// in order, and a client that is slow to read holds up no edit.
type publisher struct {
	wake chan struct{}

	mu        sync.Mutex
	updated   map[uri.URI]bool
	delivered map[uri.URI]delivery
}

// delivery identifies the diagnostics for one version of an open file.
type delivery struct {
	spelling uri.URI
	text     *document.Document
	resultID string
}

func newPublisher() *publisher {
	return &publisher{wake: make(chan struct{}, 1), updated: map[uri.URI]bool{}, delivered: map[uri.URI]delivery{}}
}

func (s *server) Updated(file uri.URI) {
	p := s.publisher
	p.mu.Lock()
	defer p.mu.Unlock()
	p.updated[file] = true
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

func (p *publisher) takeUpdated() []uri.URI {
	p.mu.Lock()
	defer p.mu.Unlock()
	defer clear(p.updated)
	return slices.Sorted(maps.Keys(p.updated))
}

func (p *publisher) lastDelivery(file uri.URI) delivery {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.delivered[file]
}

// record notes what the client has been given. The zero delivery is for a closed file.
func (p *publisher) record(file uri.URI, given delivery) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.delivered[file] = given; given.text == nil {
		delete(p.delivered, file)
	}
}

func (s *server) publish() {
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-s.publisher.wake:
		}
		outdated := false
		for _, file := range s.publisher.takeUpdated() {
			s.Shield(func() error {
				outdated = s.deliver(file) || outdated
				return nil
			})
		}
		if outdated {
			s.refresh(protocol.MethodWorkspaceDiagnosticRefresh)
		}
	}
}

// deliver pushes a file's diagnostics if they are new. For a client that pulls, it reports whether
// that must be told to: after its own edits it pulls unasked.
func (s *server) deliver(file uri.URI) (outdated bool) {
	view, last := s.workspace.View(file), s.publisher.lastDelivery(file)
	if view != nil && view.Stale {
		return false
	}
	items, next := prepare(view)
	if s.client.pulls && view != nil {
		return last.text == next.text && last.resultID != next.resultID
	}
	s.publisher.record(file, next)
	if !s.client.pulls && next != last {
		params := &protocol.PublishDiagnosticsParams{URI: cmp.Or(next.spelling, last.spelling), Diagnostics: items}
		if view != nil {
			params.Version.Set(view.Version)
		}
		s.Notify(protocol.MethodTextDocumentPublishDiagnostics, params)
	}
	return false
}

// prepare returns the diagnostics of a view, which is nil for a closed file.
func prepare(view *workspace.View) ([]protocol.Diagnostic, delivery) {
	if view == nil {
		return []protocol.Diagnostic{}, delivery{}
	}
	items := diagnostics(view)
	encoded, _ := protocol.Marshal(items) // sending them would fail in the same way
	return items, delivery{view.Spelling, view.Doc, fmt.Sprintf("%.12x", sha256.Sum256(encoded))}
}

// diagnostic answers a pull, for the newest text even if that came after the request.
func (s *server) diagnostic(params *protocol.DocumentDiagnosticParams) (any, error) {
	file := params.TextDocument.URI
	return rpc.Job(func(ctx context.Context) (any, error) {
		view, err := s.workspace.Latest(ctx, file)
		if err != nil {
			return nil, err
		}
		items, given := prepare(view)
		if view == nil {
			return &protocol.FullDocumentDiagnosticReport{Kind: "full", Items: items}, nil
		}
		if s.client.pulls {
			s.publisher.record(file, given)
			s.Updated(file) // a verdict may have come since the view was taken
		}
		if or(params.PreviousResultID) == given.resultID {
			return &protocol.UnchangedDocumentDiagnosticReport{Kind: "unchanged", ResultID: given.resultID}, nil
		}
		return &protocol.FullDocumentDiagnosticReport{Kind: "full", ResultID: &given.resultID, Items: items}, nil
	}), nil
}
