package fix

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/source"
)

func replace(start, end int, text string) finding.Edit {
	return finding.Edit{Span: finding.Span{Start: start, End: end}, Text: text}
}

func TestApplyChangesNothingButTheEdit(t *testing.T) {
	utf16 := func(order unicode.Endianness, text string) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	for before, want := range map[string]string{
		"OLD":                         "é\nx",
		"a\r\nOLD\r\n":                "a\r\né\r\nx\r\n",
		"a\r\nOLD":                    "a\r\né\r\nx",
		"a\rOLD\r":                    "a\ré\rx\r",
		"a\r\nOLD\nb\r\n":             "a\r\né\nx\nb\r\n",
		"\xef\xbb\xbfOLD;":            "\xef\xbb\xbfé\nx;",
		"\xef\xbb\xbf'\xe9' OLD":      "\xef\xbb\xbf'\xe9' é\nx",
		"\xef\xbb\xbf\xef\xbb\xbfOLD": "\xef\xbb\xbf\xef\xbb\xbfé\nx",
		"'caf\xe9 \xe2\x82'OLD\xff":   "'caf\xe9 \xe2\x82'é\nx\xff",
		utf16(unicode.LittleEndian, "😀OLD\r\n"): utf16(unicode.LittleEndian, "😀é\r\nx\r\n"),
		utf16(unicode.BigEndian, "OLD😀"):        utf16(unicode.BigEndian, "é\nx😀"),
	} {
		text, _ := source.Decode([]byte(before))
		at := strings.Index(text, "OLD")
		if got, err := Apply([]byte(before), []finding.Edit{replace(at, at+3, "é\nx")}); string(got) != want {
			t.Errorf("%q becomes %q (%v), want %q", before, got, err, want)
		}
	}
}

func TestApplyRefusesToCopyAStrayByte(t *testing.T) {
	if got, err := Apply([]byte("'\xe9'"), []finding.Edit{replace(0, 5, "f('\uFFFD')")}); err == nil {
		t.Errorf("got %q", got)
	}
}

func TestCompatibleSkipsUnsafeAndClashingFixes(t *testing.T) {
	findings := []finding.Finding{
		{Fix: &finding.Fix{Safe: true, Edits: []finding.Edit{replace(4, 6, "E")}}},
		{Fix: &finding.Fix{Safe: true, Edits: []finding.Edit{replace(0, 0, "!"), replace(5, 7, "!")}}},
		{},
		{Fix: &finding.Fix{Edits: []finding.Edit{replace(1, 2, "B")}}},
	}
	for unsafe, want := range map[bool]string{false: "abcdEgh", true: "aBcdEgh"} {
		if got, err := Apply([]byte("abcdefgh"), Compatible(findings, unsafe)); string(got) != want {
			t.Errorf("unsafe %v: got %q (%v), want %q", unsafe, got, err, want)
		}
	}
}
