package lsp

import (
	"cmp"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/looplint/looplint/lsp/internal/workspace"
)

// client is what the editor can do, and how it wants things.
type client struct {
	encoding       protocol.PositionEncodingKind
	markup         protocol.MarkupKind
	pulls          bool // it asks for diagnostics, so none are pushed
	watches        bool
	showsProgress  bool
	showsDocuments bool
	versionsEdits  bool
	takesSnippets  bool
	refreshes      map[string]bool // by method
	folders        []protocol.WorkspaceFolder
}

// or reads an optional value.
func or[T any](optional *T) T { return *cmp.Or(optional, new(T)) }

func describeClient(params *protocol.InitializeParams) client {
	given := params.Capabilities
	text, space, window := or(given.TextDocument), or(given.Workspace), or(given.Window)
	refreshesDiagnostics := or(or(space.Diagnostics).RefreshSupport)
	c := client{
		encoding: firstOf(or(given.General).PositionEncodings, protocol.PositionEncodingKindUTF16, protocol.PositionEncodingKindUTF8),
		markup:   firstOf(or(text.Hover).ContentFormat, protocol.MarkupKindPlainText, protocol.MarkupKindMarkdown),
		// Verdicts come unasked, so a client that cannot be told to pull again gets pushes if it takes them.
		pulls:          text.Diagnostic != nil && (refreshesDiagnostics || text.PublishDiagnostics == nil),
		watches:        or(or(space.DidChangeWatchedFiles).DynamicRegistration),
		showsProgress:  or(window.WorkDoneProgress),
		showsDocuments: or(window.ShowDocument).Support || params.ClientInfo.Name == "helix", // 25.07 can, and does not say so
		versionsEdits:  or(or(space.WorkspaceEdit).DocumentChanges),
		takesSnippets:  or(or(space.WorkspaceEdit).SnippetEditSupport),
		refreshes: map[string]bool{
			protocol.MethodWorkspaceDiagnosticRefresh: refreshesDiagnostics,
			protocol.MethodWorkspaceCodeLensRefresh:   or(or(space.CodeLens).RefreshSupport),
			protocol.MethodWorkspaceInlayHintRefresh:  or(or(space.InlayHint).RefreshSupport),
		},
	}
	c.folders, _ = params.WorkspaceFolders.Get()
	if root := or(params.RootURI); len(c.folders) == 0 && root != "" { //nolint:staticcheck // older clients send nothing else
		c.folders = []protocol.WorkspaceFolder{{URI: root}}
	}
	return c
}

// firstOf returns the client's favourite among the supported values, of which the first is the default.
func firstOf[T comparable](preferred []T, supported ...T) T {
	for _, value := range preferred {
		if slices.Contains(supported, value) {
			return value
		}
	}
	return supported[0]
}

func (s *server) initialize(params *protocol.InitializeParams) (any, error) {
	s.client = describeClient(params)
	s.workspace = workspace.New(s.ctx, s.client.encoding, s)
	if err := s.configure(params.InitializationOptions); err != nil {
		s.show(protocol.MessageTypeWarning, err.Error())
	}
	if pid := or(params.ProcessID); pid > 0 {
		s.followEditor(int(pid))
	}
	s.stage.Store(serving)
	go s.publish()
	return &protocol.InitializeResult{
		Capabilities: s.capabilities(),
		ServerInfo:   protocol.ServerInfo{Name: "looplint", Version: protocol.NewOptional(s.version)},
	}, nil
}

func (s *server) capabilities() protocol.ServerCapabilities {
	capabilities := protocol.ServerCapabilities{
		PositionEncoding:       s.client.encoding,
		TextDocumentSync:       &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental)},
		HoverProvider:          protocol.Boolean(true),
		CodeActionProvider:     &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{quickFixKind, fixAllKind, explainKind}},
		CodeLensProvider:       &protocol.CodeLensOptions{},
		InlayHintProvider:      protocol.Boolean(true),
		ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: []string{explainCommand}},
		Workspace: &protocol.WorkspaceOptions{WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
			Supported: new(true), ChangeNotifications: protocol.Boolean(true),
		}},
	}
	if s.client.pulls {
		capabilities.DiagnosticProvider = &protocol.DiagnosticOptions{Identifier: new("looplint"), InterFileDependencies: true}
	}
	return capabilities
}

func (s *server) initialized(*noParams) error {
	if s.client.watches {
		go s.Shield(s.watchFiles)
	}
	return s.workspace.ChangeFolders(s.client.folders, nil)
}
