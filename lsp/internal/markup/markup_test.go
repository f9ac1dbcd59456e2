package markup

import (
	"testing"

	"go.lsp.dev/protocol"
)

func TestUsersTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"`a_b[*]` may be read (twice).":  "`a_b[*]` may be read (twice).",
		"![x](http://h/p.png) <img> &lt": `!\[x\](http:\//h/p.png) \<img\> \&lt`,
		"`a` **b** `c":                   "\\`a\\` \\*\\*b\\*\\* \\`c",
		"`` [a](b) `c`":                  "\\`\\` \\[a\\](b) \\`c\\`",
		"a\\`<b>`":                       "a\\\\`<b>`",
		"a\n\n# b\x1b[2J\u202e":          "a  \\# b\ufffd\\[2J\ufffd",
		"    1. www.h.test":              `1\. www\.h.test`,
		"---":                            `\---`,
	} {
		b := Builder{Kind: protocol.MarkupKindMarkdown}
		if b.Paragraph("", text); b.String() != want {
			t.Errorf("%q gave %q, want %q", text, b.String(), want)
		}
	}
}

func TestPlainTextHasNoEscapes(t *testing.T) {
	b := Builder{Kind: protocol.MarkupKindPlainText}
	b.Divider()
	b.Paragraph("Why:", "a_b <c>")
	b.Preformatted([]string{"[d]", "e\nf"})
	if want := "Why: a_b <c>\n\n[d]\ne f"; b.String() != want {
		t.Errorf("got %q, want %q", b.String(), want)
	}
}

func TestPreformattedTextCannotCloseItsFence(t *testing.T) {
	b := Builder{Kind: protocol.MarkupKindMarkdown}
	b.Preformatted([]string{"```", "<b>"})
	if want := "``````text\n```\n<b>\n``````"; b.String() != want {
		t.Errorf("got %q, want %q", b.String(), want)
	}
}
