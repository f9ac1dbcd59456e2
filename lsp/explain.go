package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/looplint/looplint/internal/check"
	"github.com/looplint/looplint/internal/explain"
	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/lsp/internal/rpc"
	"github.com/looplint/looplint/lsp/internal/workspace"
)

// explainCommand takes an open file's URI, and a format if the client will show the result itself.
const explainCommand = "looplint.explainOrder"

const requestFailed = jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed)

type renderer func(io.Writer, *trace.Report, fs.FS, explain.Options) error

var renderers = map[string]renderer{
	"text": explain.Text,
	"html": explain.HTML,
	"json": func(w io.Writer, report *trace.Report, _ fs.FS, _ explain.Options) error {
		return json.NewEncoder(w).Encode(report)
	},
}

// explanation is the command's result.
type explanation struct {
	Format  string `json:"format"`
	Content string `json:"content"`
}

func (s *server) codeLens(params *protocol.CodeLensParams) (any, error) {
	if !s.settings.Load().CodeLens {
		return nil, nil
	}
	return s.onChecked(params.TextDocument, func(ctx context.Context, view *workspace.View) (any, error) {
		command, err := explainOffer(ctx, view)
		if command == nil {
			return nil, err
		}
		return []protocol.CodeLens{{Command: *command}}, nil
	})
}

// explainOffer returns the command for a file that schedules something, and otherwise nil.
func explainOffer(ctx context.Context, view *workspace.View) (*protocol.Command, error) {
	schedulers, err := view.Labels(ctx, schedulerLabels)
	if len(schedulers) == 0 {
		return nil, err
	}
	file, err := protocol.Marshal(view.Spelling)
	return &protocol.Command{Title: "Explain order", Command: explainCommand, Arguments: []protocol.LSPAny{file}}, err
}

func (s *server) executeCommand(params *protocol.ExecuteCommandParams) (any, error) {
	if params.Command != explainCommand {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "unknown command %q", params.Command)
	}
	var file uri.URI
	format, arguments := "text", params.Arguments
	if len(arguments) == 0 || json.Unmarshal(arguments[0], &file) != nil ||
		len(arguments) > 1 && json.Unmarshal(arguments[1], &format) != nil || renderers[format] == nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, `%s takes a file's URI, and optionally "text", "html" or "json"`, explainCommand)
	}
	view := s.workspace.View(file)
	if view == nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%s is not open", file)
	}
	return rpc.Job(func(ctx context.Context) (any, error) {
		content, err := explainFile(ctx, view, renderers[format])
		if err == nil && len(arguments) == 1 {
			err = s.display(ctx, view, content)
		}
		if err != nil {
			return nil, jsonrpc2.Errorf(requestFailed, "cannot explain %s: %v", view.Name, err)
		}
		return &explanation{format, content}, nil
	}), nil
}

func explainFile(ctx context.Context, view *workspace.View, render renderer) (string, error) {
	report, err := view.Session.Explain(ctx, view.Name, check.Run{})
	if failure, ok := errors.AsType[*trace.Failure](err); ok && failure.Line > 0 {
		return "", fmt.Errorf("%s:%d:%d: %w", failure.File, failure.Line, failure.Column, err)
	}
	if err != nil {
		return "", err
	}
	var content strings.Builder
	err = render(&content, report, view.Session.Files(), explain.Options{File: view.Name})
	return content.String(), err
}

// display opens an explanation in the editor, as a temporary file. Each gets a new one, because
// editors do not always reload a file that they have open.
func (s *server) display(ctx context.Context, view *workspace.View, content string) error {
	dir, err := s.workspace.ScratchDir(fmt.Sprint(s.serial.Add(1)))
	if err != nil {
		return err
	}
	file := filepath.Join(dir, path.Base(view.Name)+".order.txt")
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		return err
	}
	if !s.client.showsDocuments {
		s.show(protocol.MessageTypeInfo, "the explanation is in "+file)
		return nil
	}
	return s.Call(ctx, protocol.MethodWindowShowDocument, &protocol.ShowDocumentParams{URI: uri.File(file), TakeFocus: new(true)})
}
