package load

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/dop251/goja"
	"github.com/go-sourcemap/sourcemap"

	"github.com/looplint/looplint/internal/source"
	"github.com/looplint/looplint/internal/trace"
)

// unit is one compiled file. Its exported fields and methods are what the scripts see of it.
type unit struct {
	Module *record // nil for CommonJS

	file    string
	text    string              // the JavaScript, which for TypeScript is what esbuild made of it
	lines   *source.Lines       // of text
	origin  *sourcemap.Consumer // from text to the file as written; nil if they are the same
	program *goja.Program

	gojaLines []int    // where goja's lines start, as offsets in text
	sites     sync.Map // offset to trace.Site
	mentioned sync.Map // word to bool
}

// Mentions reports whether any of the words occurs in the file.
func (u *unit) Mentions(words []string) bool { return slices.ContainsFunc(words, u.mentions) }

func (u *unit) mentions(word string) bool {
	found, ok := u.mentioned.Load(word)
	if !ok {
		found = strings.Contains(u.text, word)
		u.mentioned.Store(word, found)
	}
	return found.(bool)
}

// indexLines notes where a parser's lines start in what it is given: a wrapper, and then the text or
// an overwritten copy, which may have lost some line ends.
func (u *unit) indexLines(wrapper, text string) {
	u.gojaLines = []int{-len(wrapper)}
	for i, r := range text {
		if r == '\n' || r == '\u2028' || r == '\u2029' || r == '\r' && !strings.HasPrefix(text[i+1:], "\n") {
			u.gojaLines = append(u.gojaLines, i+utf8.RuneLen(r))
		}
	}
}

// offset converts one of goja's positions, whose column counts bytes.
func (u *unit) offset(line, column int) int {
	if line < 1 || line > len(u.gojaLines) {
		return len(u.text)
	}
	return min(max(u.gojaLines[line-1]+column-1, 0), len(u.text))
}

// site is the place in the file as written that an offset in the text came from.
func (u *unit) site(offset int) trace.Site {
	if site, ok := u.sites.Load(offset); ok {
		return site.(trace.Site)
	}
	at := u.lines.Position(offset)
	if u.origin != nil {
		_, _, line, column, _ := u.origin.Source(at.Line, at.Column-1)
		at = source.Position{Line: max(line, 1), Column: column + 1}
	}
	site := trace.Site{File: u.file, Line: at.Line, Column: at.Column}
	u.sites.Store(offset, site)
	return site
}

func (u *unit) failure(offset int, message string) *trace.Failure {
	return &trace.Failure{Site: u.site(offset), Message: message}
}
