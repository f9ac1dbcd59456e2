package rules

import (
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/finding"
)

// unsafeFix is a remedy that can change what correct code does, such as one that moves a callback
// to another queue.
func unsafeFix(title string, edits ...finding.Edit) *finding.Fix {
	return &finding.Fix{Title: title, Edits: edits}
}

func replace(n Node, text string) finding.Edit { return finding.Edit{Span: n.Span(), Text: text} }

// copied is a node's text for use in an edit, whose lines end in LF.
func copied(n Node) string { return strings.ReplaceAll(n.Source(), "\r\n", "\n") }

// renameEvent replaces the text of a string literal, keeping its quotes, after some other edits. The fix is nil for an
// event that a constant or an enum names.
func renameEvent(title string, literal Node, event string, others ...finding.Edit) *finding.Fix {
	if source := literal.Source(); literal.Kind() != syntax.String || strings.Trim(source, "'\"`") != literal.Name() || source == literal.Name() {
		return nil
	}
	span := literal.Span()
	span.Start, span.End = span.Start+1, span.End-1
	return unsafeFix(title, append(others, finding.Edit{Span: span, Text: event})...)
}

// callAfter adds the statement `variable.suffix` after the one that declares a variable with a value.
// The fix is nil if the value is not declared that way.
func callAfter(value Node, suffix string, safe bool) *finding.Fix {
	declarator := value.Parent()
	variable, statement := declarator.Child(0), declarator.Parent()
	if declarator.Kind() != syntax.Declarator || variable.Kind() != syntax.Ident || declarator != statement.Last() ||
		!statement.Parent().Is(syntax.Block, syntax.Program, syntax.Case) {
		return nil
	}
	span, text := statement.Span(), value.File().Text
	line := text[strings.LastIndexAny(text[:span.Start], "\r\n")+1:]
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	added := variable.Name() + suffix
	ending := ""
	if text[span.End-1] == ';' || !strings.ContainsAny(text[span.End:min(span.End+1, len(text))], "\r\n") {
		ending = ";"
	}
	span.Start = span.End
	return &finding.Fix{Title: "Add " + added, Safe: safe, Edits: []finding.Edit{{Span: span, Text: "\n" + indent + added + ending}}}
}
