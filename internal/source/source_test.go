package source

import (
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"
)

func TestDecode(t *testing.T) {
	for name, c := range map[string]struct{ data, want string }{
		"plain":             {"é", "é"},
		"UTF-8 mark":        {"\xef\xbb\xbfé", "é"},
		"UTF-16 LE":         {"\xff\xfe\xe9\x00", "é"},
		"UTF-16 BE":         {"\xfe\xff\x00\xe9", "é"},
		"Latin-1 byte":      {"a\xe9b", "a\ufffdb"},
		"cut sequence":      {"a\xe2\x82b", "a\ufffdb"},
		"mark, Latin-1":     {"\xef\xbb\xbfa\xe9b", "a\ufffdb"},
		"mark alone":        {"\xef\xbb\xbf", ""},
		"long, with a mark": {"\xef\xbb\xbf" + strings.Repeat("€\xe9", 5000), strings.Repeat("€\ufffd", 5000)},
	} {
		if got, err := Decode([]byte(c.data)); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestPosition(t *testing.T) {
	const text = "a\r\n😀b\rc\u2028d\ne"
	lines := NewLines(text)
	for letter, want := range map[string]Position{"a": {1, 1}, "b": {2, 3}, "c": {3, 1}, "d": {3, 3}, "e": {4, 1}} {
		if got := lines.Position(strings.Index(text, letter)); got != want {
			t.Errorf("%s is at %v, want %v", letter, got, want)
		}
	}
	if got := lines.Offset(Position{1, 99}); got != 1 {
		t.Errorf("an overlong column gives offset %d, want the end of its line, 1", got)
	}
}

func FuzzPositionRoundTrip(f *testing.F) {
	f.Add("a\r\n😀b\rc\u2028d\n")
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		lines := NewLines(text)
		for offset := range text {
			if offset > 0 && text[offset-1:offset+1] == "\r\n" {
				continue
			}
			if got := lines.Offset(lines.Position(offset)); got != offset {
				t.Fatalf("offset %d came back as %d", offset, got)
			}
		}
	})
}

func TestPositionsInLongLines(t *testing.T) {
	long := strings.Repeat("aé😀", markDistance)
	lines := NewLines(long + "\nshort\r\n" + long)
	for _, line := range []int{1, 2, 3} {
		text := lines.Text(line)
		for i := range text + " " {
			want := Position{line, len(utf16.Encode([]rune(text[:i]))) + 1}
			if got := lines.Position(lines.Start(line) + i); got != want {
				t.Fatalf("byte %d of line %d is at %v, want %v", i, line, got, want)
			}
		}
	}
}
