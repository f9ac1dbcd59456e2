package workspace

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/lsp/internal/document"
)

// View is an open file at one moment, with the findings and problems to show. It is for one goroutine.
type View struct {
	State
	Stale bool // newer results are on their way

	workspace *Workspace
	epoch     context.Context
	texts     map[string]text // by name: the project's open files, and those read since
}

type text struct {
	address uri.URI
	doc     *document.Document
}

// View returns an open file as it is now, or nil.
func (w *Workspace) View(address uri.URI) *View {
	view, _ := w.viewAndNews(address)
	return view
}

func (w *Workspace) viewAndNews(address uri.URI) (*View, <-chan struct{}) {
	w.mu.Lock()
	defer w.mu.Unlock()
	f := w.files[address]
	if f == nil {
		return nil, nil
	}
	view := &View{State: f.State, Stale: f.stale, workspace: w, epoch: f.project.epoch, texts: map[string]text{}}
	view.Findings = slices.DeleteFunc(slices.Clone(f.Findings), func(found Finding) bool { return found.Proof.Verdict == finding.Refuted })
	if f.hushed {
		view.Problems = nil
	}
	for _, open := range f.project.files {
		view.texts[open.Name] = text{open.Spelling, open.Doc}
	}
	return view, w.stored
}

// Latest waits for the static results of a file's newest text. It returns nil if the file is not open.
func (w *Workspace) Latest(ctx context.Context, address uri.URI) (*View, error) {
	for w.ctx.Err() == nil {
		view, news := w.viewAndNews(address)
		if view == nil || !view.Stale {
			return view, nil
		}
		select {
		case <-news:
		case <-w.ctx.Done():
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return nil, protocol.ErrRequestCancelled
}

// Checked waits for the static results of the view's text, and fails if that is edited first.
func (v *View) Checked(ctx context.Context) (*View, error) {
	latest, err := v.workspace.Latest(ctx, v.URI)
	if err == nil && (latest == nil || latest.Doc != v.Doc) {
		return nil, protocol.ErrContentModified
	}
	return latest, err
}

// Locate converts a span in any file of the project. If the file has gone, the range is its start.
func (v *View) Locate(span finding.Span) protocol.Location {
	found, known := v.texts[span.File]
	if !known {
		content, _ := v.Session.Text(span.File)
		found = text{uri.File(v.Session.Path(span.File)), document.New(content, v.workspace.encoding)}
		v.texts[span.File] = found
	}
	return protocol.Location{URI: found.address, Range: found.doc.Range(span)}
}
