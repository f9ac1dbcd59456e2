package rules

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/finding"
)

// The names that every rule uses.
type (
	// Node is a node of a parsed file.
	Node    = syntax.Node
	expr    = facts.Expr
	call    = facts.Call
	step    = facts.Step
	report  = finding.Finding
	related = []finding.Note
)

// maxQuoted is how many characters of the user's code a message repeats.
const maxQuoted = 40

// code quotes a piece of the user's code, on one line.
func code(n Node) string { return quote(n.Source()) }

func quote(text string) string { return finding.Quote(text, maxQuoted) }

// eventName shows an event as Node's documentation does, or else as the code that names it.
func eventName(n Node) string {
	if n.Kind() == syntax.String {
		return "'" + strings.Trim(quote(n.Name()), "`") + "'"
	}
	return code(n)
}

// callee names what a call invokes.
func callee(n Node) string { return function(n.Callee()) }

// function quotes an expression that gives a function, but of a method of a call's result only the name.
func function(n Node) string {
	if n.Kind() == syntax.Member && n.Child(0).Is(syntax.Call, syntax.New) {
		return quote("." + n.Name())
	}
	return code(n)
}

// emitter names the object at the start of a chain of calls, or the last stream that is piped to.
func emitter(n Node) string {
	for n.Receiver().Exists() && n.Method() != "spawn" && !strings.HasPrefix(n.Method(), "create") {
		if n.Method() == "pipe" && n.Arg(0).Exists() {
			return emitter(n.Arg(0))
		}
		n = n.Receiver()
	}
	return code(n)
}

// funcName names a function, or else calls it by the fallback.
func funcName(fn Node, fallback string) string {
	if name := facts.FuncName(fn); name != "" {
		return quote(name)
	}
	return fallback
}

// accessed is the expression for the state that a read or write concerns.
func accessed(access step) Node {
	switch {
	case access.Method() == "assign":
		return access.Arg(0)
	case access.Kind() == syntax.Call:
		return access.Receiver()
	case access.Does == facts.Write && access.Child(0).Is(syntax.Object, syntax.Array):
		return partWritten(access)
	case access.Does == facts.Write:
		return access.Child(0)
	}
	return access.Node
}

// partWritten is the target in a pattern that is named as a write's place is, or else the whole pattern.
func partWritten(write step) Node {
	for part := range write.Child(0).Own(syntax.Ident, syntax.Member) {
		if part.Has(syntax.Target) && strings.HasSuffix("."+write.Place.Root.Name()+write.Place.Path, "."+part.Name()) {
			return part
		}
	}
	return write.Child(0)
}

// state names what an access concerns: a list itself, and not its length.
func state(access step) string {
	n := accessed(access)
	if n.Kind() == syntax.Member && n.Name() == "length" {
		n = n.Child(0)
	}
	return code(n)
}

func verb(access step) string {
	if access.Does == facts.Read {
		return "reads"
	}
	return "changes"
}

func milliseconds(ms float64) string { return strconv.FormatFloat(ms, 'f', -1, 64) + " ms" }

// note makes a remark about a node. Report drops it if there is no such node.
func note(n Node, format string, args ...any) finding.Note {
	if !n.Exists() {
		return finding.Note{}
	}
	return finding.Note{Span: n.Span(), Message: fmt.Sprintf(format, args...)}
}

// maxChain is how many calls of a chain are shown; the middle of a longer one is left out.
const maxChain = 12

// chain describes a route, from where its outermost function is registered.
func chain(route *facts.Route, context facts.Context) related {
	notes := related{note(route.Callee(), "%s is registered here", handlerName(context))}
	if !route.Node.Is(syntax.Call, syntax.New) {
		notes[0] = note(route.Node, "%s is defined here", handlerName(context))
	}
	var links []facts.Link
	for route = route.Inner; route != nil; route = route.Inner {
		links = append(links, route.Link)
	}
	if len(links) > maxChain {
		links = append(links[:maxChain/2], links[len(links)-maxChain/2:]...)
	}
	for _, link := range links {
		switch {
		case link.Kind() == syntax.Class:
			notes = append(notes, note(link.Node, "the class is defined here, which runs its static code"))
		case link.Direct && link.Func.Parent().Has(syntax.Setter):
			notes = append(notes, note(link.Node, "the setter %s is run here", funcName(link.Func, "")))
		case link.Direct && link.Func.Parent().Has(syntax.Getter):
			notes = append(notes, note(link.Node, "the getter %s is read here", funcName(link.Func, "")))
		case link.Direct:
			notes = append(notes, note(link.Callee(), "%s is called here", funcName(link.Func, "a function")))
		case link.Node.Is(syntax.Call, syntax.New):
			notes = append(notes, note(link.Callee(), "%s is handed to %s here", funcName(link.Func, "a callback"), callee(link.Node)))
		}
	}
	return notes
}

// handlerName says what kind of function runs in a context.
func handlerName(context facts.Context) string {
	if context == facts.Worker {
		return "a worker's message handler"
	}
	return article(context.String())
}

func article(noun string) string {
	if strings.ContainsRune("aeiouI", rune(noun[0])) {
		return "an " + noun
	}
	return "a " + noun
}
