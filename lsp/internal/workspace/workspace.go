// Package workspace keeps an editor's open files checked.
//
// Every change to a project starts a new epoch, which is a context: it cancels the work of the one
// before, and results are stored only while their epoch lasts. So nothing computed from older text
// is ever stored, and callers, who get immutable views, never see it.
package workspace

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/looplint/looplint/lsp/internal/document"
)

// Listener hears of what happens in the background.
type Listener interface {
	// Updated says that a file has new results, or was closed. It must neither block nor call back.
	Updated(file uri.URI)
	// Settled says that a project has stopped changing for a moment.
	Settled()
	// Indexing says that a project is being read for the first time.
	Indexing(ctx context.Context, root string) (report func(done, total int), end func())
	// Refused says why a project cannot be checked, once for each cause.
	Refused(cause error)
	// Shield runs work, and reports its failure or panic.
	Shield(work func() error)
}

// Workspace is the editor's folders and open files. It is safe for concurrent use.
type Workspace struct {
	ctx      context.Context
	cancel   context.CancelFunc
	encoding protocol.PositionEncodingKind
	listener Listener
	running  sync.WaitGroup

	mu       sync.Mutex // guards these fields, and those of every project and file
	folders  []folder
	projects map[string]*project // by root
	files    map[uri.URI]*file
	scratch  string // a temporary directory, made on first use
	confirms bool
	stored   chan struct{} // closed and replaced whenever there is something new to wait for
}

// New returns an empty workspace that works until ctx ends or it is stopped.
func New(ctx context.Context, encoding protocol.PositionEncodingKind, listener Listener) *Workspace {
	ctx, cancel := context.WithCancel(ctx)
	return &Workspace{
		ctx: ctx, cancel: cancel, encoding: encoding, listener: listener,
		projects: map[string]*project{}, files: map[uri.URI]*file{}, stored: make(chan struct{}),
	}
}

// Stop ends all work, and returns once the workers and temporary files are gone.
func (w *Workspace) Stop() {
	w.cancel()
	w.mu.Lock()
	scratch := w.scratch // no project starts after this, as they start under the lock
	w.mu.Unlock()
	w.running.Wait()
	if scratch != "" {
		os.RemoveAll(scratch)
	}
}

// Open takes a file's text from the editor from now on.
func (w *Workspace) Open(spelling string, language protocol.LanguageKind, version int32, text string) error {
	address, err := uri.Parse(spelling)
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.remove(address)
	defer w.prune()
	state := State{URI: address, Spelling: uri.URI(spelling), Version: version, Doc: document.New(text, w.encoding)}
	return w.place(&file{State: state, language: language})
}

// Edit applies changes to an open file.
func (w *Workspace) Edit(address uri.URI, version int32, changes []protocol.TextDocumentContentChangeEvent) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	f := w.files[address]
	if f == nil {
		return fmt.Errorf("%s is not open", address)
	}
	p := f.project
	for _, change := range changes {
		var shift document.Shift
		f.Doc, shift = f.Doc.Apply(change)
		for _, open := range p.files {
			open.move(f.Name, shift)
		}
	}
	f.Version, f.edited = version, true
	p.advance()
	p.session.SetText(f.Name, f.Doc.Text())
	return nil
}

// Close goes back to a file's text on disk.
func (w *Workspace) Close(address uri.URI) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.remove(address)
	w.prune()
}

// Touch notes that files or directories were created, changed or deleted on disk.
func (w *Workspace) Touch(addresses ...uri.URI) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, p := range w.projects {
		var names []string
		for _, address := range addresses {
			if name, inside := p.session.Name(address.FsPath()); inside && address.IsFile() && p.file(name) == nil {
				names = append(names, name)
			}
		}
		if len(names) > 0 {
			p.invalidate()
			p.session.Changed(names...)
		}
	}
}

// SetConfirming says whether findings are run to reach a verdict.
func (w *Workspace) SetConfirming(on bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.confirms != on {
		w.confirms = on
		for _, p := range w.projects {
			p.invalidate()
		}
	}
}

func (w *Workspace) remove(address uri.URI) {
	f := w.files[address]
	if f == nil {
		return
	}
	p := f.project
	delete(w.files, address)
	p.files = slices.DeleteFunc(p.files, func(open *file) bool { return open == f })
	p.invalidate()
	p.session.DropText(f.Name)
	p.session.Changed(f.Name) // Touch passes over open files
	w.announce(f)
}

// announce tells the listener, and whoever waits, that a file has news.
func (w *Workspace) announce(f *file) {
	w.listener.Updated(f.URI)
	w.wakeWaiters()
}

func (w *Workspace) wakeWaiters() {
	close(w.stored)
	w.stored = make(chan struct{})
}
