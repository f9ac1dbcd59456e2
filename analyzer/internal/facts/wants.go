package facts

import (
	"cmp"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/finding"
)

// What the conditions on the way to some code ask of the program's input. A wrong guess costs one useless input.

// maxWantedExits is how many of a block's early exits an input is made to get past.
const maxWantedExits = 64

// guardsToPass lists what must hold for a node to run, in its own function.
func (f *Facts) guardsToPass(n Node) []Guard {
	return f.innerGuards(At(n), Node{}, Node{}, maxWantedExits)
}

// wantsOf lists what guards ask for, outermost first.
func (f *Facts) wantsOf(guards []Guard) (wants []finding.Want) {
	for _, guard := range guards {
		var own []finding.Want
		if guard.Clause.Exists() {
			own = f.wantsEqual(guard.Node, guard.Clause.Child(0))
		} else if !guard.Inexact {
			own = f.wantsOfTest(guard.Node, guard.Holds)
		}
		wants = append(own, wants...)
	}
	return wants
}

func (f *Facts) wantsOfTest(test Node, holds bool) []finding.Want {
	left, right := test.Child(0), test.Child(1)
	switch op := test.Op(); {
	case op == "!":
		return f.wantsOfTest(left, !holds)
	case op == "&&" && holds, op == "||" && !holds:
		return append(f.wantsOfTest(left, holds), f.wantsOfTest(right, holds)...)
	case op == "&&", op == "||":
		return f.wantsOfTest(left, holds)
	case strings.HasPrefix(op, "==") && holds, strings.HasPrefix(op, "!=") && !holds:
		return append(f.wantsEqual(left, right), f.wantsEqual(right, left)...)
	case !holds:
	case test.Method() == "includes" && Original(At(test.Receiver())).Kind() == syntax.Array:
		return f.wantsEqual(test.Arg(0), Original(At(test.Receiver())).Child(0))
	case test.Method() == "includes", test.Method() == "startsWith":
		return f.wantsEqual(Node{}, test.Arg(0))
	case test.Is(syntax.Ident, syntax.Member):
		return []finding.Want{{Name: test.Name()}}
	}
	return nil
}

func (f *Facts) wantsEqual(subject, constant Node) []finding.Want {
	if text := f.Text(At(constant)); text != "" {
		return []finding.Want{{Name: Original(At(subject)).Name(), Text: text}}
	}
	return nil
}

// wantedKey is the key that a link's call needs, if it is into a table of handlers, as `commands[name]()` is.
func wantedKey(link Link) []finding.Want {
	callee := Original(link.With(link.Callee())).Node
	if callee.Kind() == syntax.Logical {
		callee = callee.Child(0) // the other is a fallback
	}
	if link.Direct && callee.Kind() == syntax.Index {
		return []finding.Want{{Text: cmp.Or(propertyName(link.Func), FuncName(link.Func))}}
	}
	return nil
}

// signalOf is the signal or fatal error that a link subscribes to. An event of the process that is not constant
// is most often one of a list of signals.
func (f *Facts) signalOf(link Link) string {
	if !link.Subscribes() || f.Value(link.Subject()).Name != "process" {
		return ""
	}
	event := cmp.Or(f.Event(link.Call), "SIGTERM")
	if strings.HasPrefix(event, "SIG") && event != "SIGKILL" && event != "SIGSTOP" || event == "uncaughtException" || event == "unhandledRejection" {
		return event
	}
	return ""
}
