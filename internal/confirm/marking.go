package confirm

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/source"
)

// markedFile is a source file with calls to the driver put in around its marks.
// Nothing is removed and no line is added.
type markedFile struct {
	text       string
	insertions []insertion
	lines      *source.Lines // of text
	original   *source.Lines
}

type insertion struct {
	offset int // in the original text
	text   string
	closes bool
	width  int // of the mark, so that marks that share an edge nest
	mark   int
}

// markFile rewrites text, the source of one file, for those of the marks and tests that lie in it.
func markFile(name, text string, marks []finding.Mark, tests ...finding.Test) *markedFile {
	var insertions []insertion
	for id, mark := range marks {
		if mark.File != name {
			continue
		}
		at, opening, closing := wrapping(id, mark, text)
		width := mark.End - mark.Start
		if mark.Role == finding.Loop || mark.Role == finding.Frame {
			width++ // a body goes around an expression of the same extent
		}
		insertions = append(insertions, insertion{at, opening, false, width, id}, insertion{mark.End, closing, true, width, id})
	}
	for id, test := range tests {
		if test.File == name {
			rank := len(marks) + id
			insertions = append(insertions, around(test.Span, fmt.Sprintf("decide(%d, ", id), rank)...)
			insertions = append(insertions, around(test.Subject, "weigh(", rank+len(tests))...)
		}
	}
	slices.SortFunc(insertions, func(a, b insertion) int { return slices.Compare(a.rank(), b.rank()) })

	var out strings.Builder
	done := 0
	for _, insertion := range insertions {
		out.WriteString(text[done:insertion.offset])
		out.WriteString(insertion.text)
		done = insertion.offset
	}
	out.WriteString(text[done:])
	return &markedFile{out.String(), insertions, source.NewLines(out.String()), source.NewLines(text)}
}

// around makes an expression the last argument of a call to the driver.
func around(span finding.Span, call string, rank int) []insertion {
	width := span.End - span.Start
	return []insertion{{span.Start, " " + evidence.Global + "." + call + "(", false, width, rank}, {span.End, "))", true, width, rank}}
}

// rank orders insertions at one offset: inner marks close first, then outer marks open first.
func (i insertion) rank() []int {
	if i.closes {
		return []int{i.offset, 0, i.width, -i.mark}
	}
	return []int{i.offset, 1, -i.width, i.mark}
}

var (
	blockOpening = regexp.MustCompile(`^\{(\s*['"]use strict['"];?)?`)
	lineBreak    = regexp.MustCompile(`[\r\n\x{2028}\x{2029}]`)
)

// wrapping gives the text that opens a mark, where it goes, and the text that closes the mark.
func wrapping(id int, mark finding.Mark, text string) (at int, opening, closing string) {
	state := "null"
	if mark.State != "" && !lineBreak.MatchString(mark.State) {
		state = "() => (" + mark.State + ")"
	}
	switch mark.Role {
	case finding.Loop:
		return mark.Start, fmt.Sprintf("{%s.lap(%d);", evidence.Global, id), "}"
	case finding.Frame:
		enter := fmt.Sprintf("%s.enter(%d, %s)", evidence.Global, id, state)
		brace := blockOpening.FindString(text[mark.Start:mark.End])
		if isObjectLiteral := strings.HasSuffix(strings.TrimSpace(text[:mark.Start]), "("); brace == "" || isObjectLiteral {
			return mark.Start, "(" + enter + ", ", ")"
		}
		return mark.Start + len(brace), ";" + enter + ";", ""
	default:
		return mark.Start, fmt.Sprintf(" %[1]s.leave(%[1]s.reach(%[2]d, %[3]s), (", evidence.Global, id, state), "))"
	}
}

// originalOffset maps a position in the marked text back. One inside an insertion maps to where
// that was put.
func (f *markedFile) originalOffset(at source.Position) int {
	offset := f.lines.Offset(at)
	for _, insertion := range f.insertions {
		if offset <= insertion.offset {
			break
		}
		offset = max(offset-len(insertion.text), insertion.offset)
	}
	return offset
}

// usable leaves out marks that do not lie in their file's text, and repeats.
func usable(marks []finding.Mark, texts map[string]string) []finding.Mark {
	marks = slices.DeleteFunc(slices.Clone(marks), func(m finding.Mark) bool {
		return m.Start >= m.End || m.End > len(texts[m.File])
	})
	slices.SortStableFunc(marks, func(a, b finding.Mark) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Start-b.Start, b.End-a.End, cmp.Compare(a.Role, b.Role))
	})
	return slices.Compact(marks)
}
