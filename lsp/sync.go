package lsp

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// openParams is read apart from the library's type, which would respell the URI.
type openParams struct {
	TextDocument struct {
		URI      string                `json:"uri"`
		Language protocol.LanguageKind `json:"languageId"`
		Version  int32                 `json:"version"`
		Text     string                `json:"text"`
	} `json:"textDocument"`
}

func (s *server) didOpen(params *openParams) error {
	opened := params.TextDocument
	return s.workspace.Open(opened.URI, opened.Language, opened.Version, opened.Text)
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) error {
	return s.workspace.Edit(params.TextDocument.URI, params.TextDocument.Version, params.ContentChanges)
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) error {
	s.workspace.Close(params.TextDocument.URI)
	return nil
}

func (s *server) didChangeWorkspaceFolders(params *protocol.DidChangeWorkspaceFoldersParams) error {
	return s.workspace.ChangeFolders(params.Event.Added, params.Event.Removed)
}

func (s *server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) error {
	files := make([]uri.URI, len(params.Changes))
	for i, change := range params.Changes {
		files[i] = change.URI
	}
	s.workspace.Touch(files...)
	return nil
}

// watchFiles asks the client to report changes on disk.
func (s *server) watchFiles() error {
	options, err := protocol.Marshal(&protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: []protocol.FileSystemWatcher{
		{GlobPattern: protocol.Pattern("**/*.{js,cjs,mjs,jsx,ts,cts,mts,tsx,json}"), Kind: protocol.WatchKindChange},
		{GlobPattern: protocol.Pattern("**/.gitignore"), Kind: protocol.WatchKindChange},
		// A directory that is moved or deleted is reported under its own name alone.
		{GlobPattern: protocol.Pattern("**/*"), Kind: protocol.WatchKindCreate | protocol.WatchKindDelete},
	}})
	if err != nil {
		return err
	}
	return s.Call(s.ctx, protocol.MethodClientRegisterCapability, &protocol.RegistrationParams{Registrations: []protocol.Registration{
		{ID: "looplint.files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: options},
	}})
}
