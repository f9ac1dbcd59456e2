// Package fix applies findings' fixes to a file's bytes, changing nothing outside the edits.
package fix

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/looplint/looplint/internal/finding"
)

var errStrayBytes = errors.New("the code to rewrite holds bytes that are not valid in the file's encoding")

// Allowed reports whether a finding has a fix that may be applied. One that edits another file
// is left to the user.
func Allowed(f finding.Finding, unsafe bool) bool {
	return f.Fix != nil && (f.Fix.Safe || unsafe) &&
		!slices.ContainsFunc(f.Fix.Edits, func(edit finding.Edit) bool { return edit.File != f.File })
}

// Choose returns the findings whose fixes can be applied together. A fix that touches an earlier
// one is left for another pass.
func Choose(findings []finding.Finding, unsafe bool) (chosen []finding.Finding) {
	var taken []finding.Edit
	for _, f := range findings {
		if !Allowed(f, unsafe) {
			continue
		}
		clashes := func(edit finding.Edit) bool {
			return slices.ContainsFunc(taken, func(other finding.Edit) bool {
				return edit.File == other.File && edit.Start <= other.End && other.Start <= edit.End
			})
		}
		if !slices.ContainsFunc(f.Fix.Edits, clashes) {
			taken = append(taken, f.Fix.Edits...)
			chosen = append(chosen, f)
		}
	}
	return chosen
}

// Compatible returns the edits of the fixes that Choose picks, in source order.
func Compatible(findings []finding.Finding, unsafe bool) (edits []finding.Edit) {
	for _, f := range Choose(findings, unsafe) {
		edits = append(edits, f.Fix.Edits...)
	}
	slices.SortStableFunc(edits, func(a, b finding.Edit) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	return edits
}

// Apply makes sorted edits, whose offsets are in the decoded text, to the bytes of one file.
// New text gets the file's encoding and the line ends found where it goes.
func Apply(data []byte, edits []finding.Edit) ([]byte, error) {
	marked, err := encodingOf(data).NewDecoder().String(string(data))
	if err != nil {
		return nil, err
	}
	text := strings.TrimPrefix(marked, "\uFEFF")
	var fixed []byte
	copied, mark, scratch := 0, len(marked)-len(text), make([]byte, len(marked))
	for _, edit := range edits {
		if edit.Start > edit.End || edit.End > len(text) {
			return nil, errors.New("the file changed while it was being checked")
		}
		start, end := rawOffset(data, scratch[:mark+edit.Start]), rawOffset(data, scratch[:mark+edit.End])
		if start < copied {
			return nil, errors.New("the edits overlap")
		}
		if strings.ContainsRune(edit.Text, utf8.RuneError) {
			return nil, errStrayBytes
		}
		insert, err := encodingOf(data).NewEncoder().String(withLineEnds(edit.Text, lineEndAt(text, edit.Start)))
		if err != nil {
			return nil, err
		}
		fixed = append(append(fixed, data[copied:start]...), insert...)
		copied = end
	}
	return append(fixed, data[copied:]...), nil
}

// rawOffset is how many of a file's bytes decode to exactly fill room, its byte order mark included.
func rawOffset(data, room []byte) int {
	_, read, _ := encodingOf(data).NewDecoder().Transform(room, data, true) // running out of room is the point
	return read
}

func encodingOf(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return unicode.UTF8
}

// lineEndAt returns the end of the line that holds an offset, or else that of the line before.
func lineEndAt(text string, offset int) string {
	at := strings.IndexAny(text[offset:], "\r\n")
	if at >= 0 {
		at += offset
	} else if at = strings.LastIndexAny(text, "\r\n"); at < 0 {
		return "\n"
	}
	if strings.Contains(text[max(at-1, 0):min(at+2, len(text))], "\r\n") {
		return "\r\n"
	}
	return text[at : at+1]
}

// withLineEnds also converts CR and CRLF, which reach an edit in code that it copies.
func withLineEnds(text, end string) string {
	return strings.NewReplacer("\r\n", end, "\r", end, "\n", end).Replace(text)
}
