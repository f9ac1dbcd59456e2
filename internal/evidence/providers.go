package evidence

import (
	"context"
	"io/fs"

	"github.com/looplint/looplint/internal/trace"
)

// Packages analyzer and runner set these when they are imported. Whatever those two export is kept for
// good, and the types of this package have to stay free to change.
var (
	// JudgeOf returns a rule's judge, or nil for an unknown id.
	JudgeOf func(rule string) *Judge
	// NewObserver makes an observer that compiles each file once, so the files must not change.
	// The program reads files, and its modules are loaded from code.
	NewObserver func(files, code fs.FS, node int) Observer
)

// Observer runs marked source, with stubs for what it lacks and made-up inputs for its handlers.
type Observer interface {
	// Observe runs main under a plan. It shows each execution to visit, least stall first, for as long
	// as that returns true. The report has an order for each execution that was shown.
	Observe(ctx context.Context, main string, plan Plan, visit func(*Run) bool) (*trace.Report, error)
}
