// Package lsp is looplint's language server. It shows what `looplint check` would, from the same
// pipeline and configuration, for text that need not be saved.
package lsp

import (
	"context"
	"errors"
	"io"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/looplint/looplint/lsp/internal/rpc"
	"github.com/looplint/looplint/lsp/internal/workspace"
)

// Serve speaks the Language Server Protocol until the client says exit or goes away, or ctx ends.
// It returns the exit code that the protocol asks for: 0 after a shutdown request, and otherwise 1.
//
// Code is parsed and run in child processes of the running executable, which must be looplint.
// They are gone when Serve returns, though a read from in may still be waiting.
func Serve(ctx context.Context, in io.Reader, out io.Writer, version string) int {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &server{Conn: rpc.New(ctx, in, out, stop), ctx: ctx, stop: stop, version: version, publisher: newPublisher()}
	s.route()
	s.Listen(s.admit)
	<-ctx.Done()
	stage := s.stage.Load()
	if stage != starting {
		s.workspace.Stop()
	}
	if stage == shutDown {
		return 0
	}
	return 1
}

// The stages of a server's life.
const (
	starting int32 = iota
	serving
	shutDown
)

type server struct {
	*rpc.Conn
	ctx       context.Context
	stop      context.CancelFunc
	version   string
	stage     atomic.Int32
	settings  atomic.Pointer[settings]
	publisher *publisher
	serial    atomic.Int32 // numbers progress tokens and temporary files
	hinted    atomic.Bool  // the client has asked for inlay hints

	// These are set once, before the stage becomes serving.
	client    client
	workspace *workspace.Workspace
}

type noParams struct{}

func (s *server) route() {
	rpc.OnRequest(s.Conn, protocol.MethodInitialize, s.initialize)
	rpc.OnNotification(s.Conn, protocol.MethodInitialized, s.initialized)
	rpc.OnRequest(s.Conn, protocol.MethodShutdown, func(*noParams) (any, error) {
		s.stage.Store(shutDown)
		s.workspace.Stop() // some editors kill the server as soon as it has answered
		return nil, nil
	})
	rpc.OnNotification(s.Conn, protocol.MethodExit, func(*noParams) error {
		s.stop()
		return nil
	})

	rpc.OnNotification(s.Conn, protocol.MethodTextDocumentDidOpen, s.didOpen)
	rpc.OnNotification(s.Conn, protocol.MethodTextDocumentDidChange, s.didChange)
	rpc.OnNotification(s.Conn, protocol.MethodTextDocumentDidClose, s.didClose)
	rpc.OnNotification(s.Conn, protocol.MethodWorkspaceDidChangeWatchedFiles, s.didChangeWatchedFiles)
	rpc.OnNotification(s.Conn, protocol.MethodWorkspaceDidChangeWorkspaceFolders, s.didChangeWorkspaceFolders)
	rpc.OnNotification(s.Conn, protocol.MethodWorkspaceDidChangeConfiguration, s.didChangeConfiguration)

	rpc.OnRequest(s.Conn, protocol.MethodTextDocumentDiagnostic, s.diagnostic)
	rpc.OnRequest(s.Conn, protocol.MethodTextDocumentHover, s.hover)
	rpc.OnRequest(s.Conn, protocol.MethodTextDocumentCodeAction, s.codeAction)
	rpc.OnRequest(s.Conn, protocol.MethodTextDocumentCodeLens, s.codeLens)
	rpc.OnRequest(s.Conn, protocol.MethodTextDocumentInlayHint, s.inlayHint)
	rpc.OnRequest(s.Conn, protocol.MethodWorkspaceExecuteCommand, s.executeCommand)
}

// admit refuses the messages that do not belong to the current stage.
func (s *server) admit(method string) error {
	stage := s.stage.Load()
	switch {
	case method == protocol.MethodExit:
		return nil
	case stage == starting && method != protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "initialize must come first")
	case stage == serving && method == protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	case stage == shutDown:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is shut down")
	}
	return nil
}

// onChecked answers a request from the static results for the text that the request was made on.
// The answer for a file that is not open is null.
func (s *server) onChecked(file protocol.TextDocumentIdentifier, answer func(context.Context, *workspace.View) (any, error)) (any, error) {
	asked := s.workspace.View(file.URI)
	if asked == nil {
		return nil, nil
	}
	return rpc.Job(func(ctx context.Context) (any, error) {
		view, err := asked.Checked(ctx)
		if err != nil {
			return nil, err
		}
		return answer(ctx, view)
	}), nil
}

// followEditor stops the server when the editor's process is gone, even if something else still
// holds the input open. A process that was never visible, as from inside a container, is not followed.
func (s *server) followEditor(pid int) {
	editor, err := os.FindProcess(pid)
	if err != nil {
		return
	}
	gone := func() bool { return errors.Is(editor.Signal(syscall.Signal(0)), os.ErrProcessDone) }
	if gone() {
		return
	}
	go func() {
		defer s.stop()
		for s.ctx.Err() == nil && !gone() {
			time.Sleep(time.Second)
		}
	}()
}
