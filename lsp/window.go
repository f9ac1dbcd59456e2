package lsp

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"go.lsp.dev/protocol"

	"github.com/looplint/looplint/lsp/internal/markup"
)

// show puts a message before the user. VS Code would make a link of [text](target).
func (s *server) show(kind protocol.MessageType, message string) {
	message = strings.ReplaceAll(markup.OneLine(message), "](", "] (")
	s.Notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: kind, Message: "looplint: " + message})
}

// refresh asks the client to request something again, if it can be asked.
func (s *server) refresh(method string) {
	if s.client.refreshes[method] {
		go s.Shield(func() error { return s.Call(s.ctx, method, nil) })
	}
}

func (s *server) Refused(cause error) { s.show(protocol.MessageTypeError, cause.Error()) }

// Settled has inlay hints asked for again, since they depend on other files too.
func (s *server) Settled() {
	if s.hinted.Load() {
		s.refresh(protocol.MethodWorkspaceInlayHintRefresh)
	}
}

// Indexing shows progress. A client that is slow to accept it holds nothing up for long.
func (s *server) Indexing(ctx context.Context, root string) (report func(done, total int), end func()) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	token := protocol.Integer(s.serial.Add(1))
	if !s.client.showsProgress || s.Call(ctx, protocol.MethodWindowWorkDoneProgressCreate, &protocol.WorkDoneProgressCreateParams{Token: token}) != nil {
		return func(int, int) {}, func() {}
	}
	send := func(value any) {
		if encoded, err := protocol.Marshal(value); err == nil {
			s.Notify(protocol.MethodProgress, &protocol.ProgressParams{Token: token, Value: encoded})
		}
	}
	var mu sync.Mutex
	var shown uint32
	send(&protocol.WorkDoneProgressBegin{Kind: "begin", Title: "looplint: indexing " + markup.OneLine(filepath.Base(root)), Percentage: &shown})
	report = func(done, total int) {
		mu.Lock()
		defer mu.Unlock()
		if percent := uint32(100 * done / max(total, 1)); percent > shown {
			shown = percent
			send(&protocol.WorkDoneProgressReport{Kind: "report", Message: new(fmt.Sprintf("%d of %d files", done, total)), Percentage: &shown})
		}
	}
	return report, func() { send(&protocol.WorkDoneProgressEnd{Kind: "end"}) }
}
