// Package source turns a file's bytes into text, and offsets in that text into lines and columns.
//
// Everywhere else in looplint a position is a byte offset into the decoded text.
package source

import (
	"fmt"
	"io/fs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode reads UTF-8, or UTF-16 with a byte order mark. The mark is dropped, and bytes that are not
// valid become U+FFFD, as in Node. The UTF-8 decoder comes second because BOMOverride skips its fallback
// after a UTF-8 mark.
func Decode(data []byte) (string, error) {
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), unicode.UTF8.NewDecoder()), data)
	return string(text), err
}

// Read returns the decoded text of a file.
func Read(files fs.FS, name string) (string, error) {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return "", err
	}
	text, err := Decode(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return text, nil
}
