// Package markup builds hover text in which nothing quoted from a user's code can act as Markdown.
package markup

import (
	"regexp"
	"strings"
	"unicode"

	"go.lsp.dev/protocol"
)

// Builder collects blocks of Markdown or, for clients that do not render it, of plain text.
type Builder struct {
	Kind   protocol.MarkupKind
	blocks []string
}

// Paragraph adds text, after a label in bold unless that is empty.
func (b *Builder) Paragraph(label, text string) {
	text = b.inline(text)
	if label != "" && b.Kind == protocol.MarkupKindMarkdown {
		text = "**" + escape(label) + "** " + text
	} else if label != "" {
		text = label + " " + text
	}
	b.Trusted(text)
}

// Preformatted adds lines that keep their spacing.
func (b *Builder) Preformatted(lines []string) {
	if len(lines) == 0 {
		return
	}
	text := strings.Map(printable, lines[0])
	for _, line := range lines[1:] {
		text += "\n" + strings.Map(printable, line)
	}
	if b.Kind == protocol.MarkupKindMarkdown {
		fence := "```"
		for strings.Contains(text, fence) {
			fence += fence
		}
		text = fence + "text\n" + text + "\n" + fence
	}
	b.blocks = append(b.blocks, text)
}

// Trusted adds Markdown that looplint itself wrote.
func (b *Builder) Trusted(markdown string) {
	if markdown = strings.TrimSpace(markdown); markdown != "" {
		b.blocks = append(b.blocks, markdown)
	}
}

// Divider separates what follows from what came before, if anything did.
func (b *Builder) Divider() {
	if len(b.blocks) > 0 {
		b.Trusted("---")
	}
}

// String returns the text so far.
func (b *Builder) String() string { return strings.Join(b.blocks, "\n\n") }

// inline makes one inert line of text. What messages put in backticks is shown as code, unless the
// backticks do not pair up plainly, as when the code has some of its own.
func (b *Builder) inline(text string) string {
	text = OneLine(text)
	if b.Kind != protocol.MarkupKindMarkdown {
		return text
	}
	parts := strings.Split(text, "`")
	if len(parts)%2 == 0 || strings.Contains(text, "``") {
		return escape(text)
	}
	for i := 0; i < len(parts); i += 2 {
		parts[i] = escape(parts[i])
	}
	return strings.Join(parts, "`")
}

// OneLine turns line ends into spaces, and hides characters that steer a terminal or the direction of text.
func OneLine(text string) string { return strings.TrimSpace(strings.Map(printable, text)) }

func printable(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
		return unicode.ReplacementChar
	}
	return r
}

// active matches, ending with the character to escape: inline syntax, the start of a list or
// divider, and bare addresses, which renderers turn into links. Other punctuation is left alone,
// because some editors show the backslashes.
var active = regexp.MustCompile("[\\\\`*_\\[\\]<>&~|$#@]|^[-+]|^\\d+[.)]|:/|(?i:www)\\.")

func escape(text string) string {
	return active.ReplaceAllStringFunc(text, func(match string) string {
		return match[:len(match)-1] + `\` + match[len(match)-1:]
	})
}
