package lsp

import (
	"encoding/json"
	"fmt"

	"go.lsp.dev/protocol"
)

// settings are the editor's own choices. What is reported is up to looplint.json alone.
type settings struct {
	Confirm    bool `json:"confirm"`
	CodeLens   bool `json:"codeLens"`
	InlayHints bool `json:"inlayHints"`
}

// configure changes the settings that a JSON object names, either directly or under "looplint".
func (s *server) configure(given []byte) error {
	s.settings.CompareAndSwap(nil, &settings{Confirm: true, CodeLens: true, InlayHints: true})
	next := *s.settings.Load()
	var err error
	// Lua's empty table arrives as [].
	if len(given) > 0 && string(given) != "[]" {
		err = json.Unmarshal(given, &struct {
			*settings
			Section *settings `json:"looplint"`
		}{&next, &next})
	}
	s.settings.Store(&next)
	s.workspace.SetConfirming(next.Confirm)
	if err != nil {
		return fmt.Errorf("the settings confirm, codeLens and inlayHints must be true or false: %w", err)
	}
	return nil
}

func (s *server) didChangeConfiguration(params *protocol.DidChangeConfigurationParams) error {
	before := *s.settings.Load()
	if err := s.configure(params.Settings); err != nil {
		s.show(protocol.MessageTypeWarning, err.Error())
	}
	if *s.settings.Load() != before {
		s.refresh(protocol.MethodWorkspaceCodeLensRefresh)
		s.refresh(protocol.MethodWorkspaceInlayHintRefresh)
	}
	return nil
}
