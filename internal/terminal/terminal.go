// Package terminal keeps users' text from acting on a terminal.
package terminal

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// Safe spells out every character that could move the cursor, start an escape sequence or
// reorder the line. Tabs stay; line ends do not.
func Safe(text string) string {
	return spellOut(text, func(r rune) string {
		switch {
		case r == '\t':
			return "\t"
		case r == '\n':
			return `\n`
		case r == '\r':
			return `\r`
		case r < 0x100:
			return fmt.Sprintf(`\x%02x`, r)
		}
		return fmt.Sprintf(`\u%04x`, r)
	})
}

// WriteJSON writes a value as indented JSON, with an escape for each character that Safe spells out.
func WriteJSON(w io.Writer, value any) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(w, spellOut(text.String(), func(r rune) string {
		if r == '\n' {
			return "\n"
		}
		return fmt.Sprintf(`\u%04x`, r)
	}))
	return err
}

func spellOut(text string, spelling func(rune) string) string {
	var safe strings.Builder
	safe.Grow(len(text))
	for _, r := range text {
		if unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			safe.WriteString(spelling(r))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}
