package syntax

import (
	"iter"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/ije/esbuild-internal/js_ast"

	"github.com/looplint/looplint/internal/finding"
)

type tokenKind uint8

const (
	operandToken  tokenKind = iota // a word or a literal
	operatorToken                  // one character of punctuation, or the middle of a template
	openToken                      // a bracket, or the head of a template
	closeToken                     // a bracket, or the tail of a template
	commentToken
)

type token struct {
	extent
	kind tokenKind
}

// scanner tells code from strings and comments. It leaves what needs a grammar to the parser,
// which has recorded where the regular expressions and the JSX text are.
type scanner struct {
	text   string
	opaque []extent
	braces []bool // for each open brace, whether it resumes a template
}

// tokens lists the tokens from an offset at which one starts.
func (f *File) tokens(offset int) iter.Seq[token] {
	return func(yield func(token) bool) {
		first := sort.Search(len(f.opaque), func(i int) bool { return f.opaque[i].start >= offset })
		s := scanner{text: f.Text, opaque: f.opaque[first:]}
		for offset < len(s.text) {
			end, kind, found := s.next(offset)
			if found && !yield(token{extent{offset, end}, kind}) {
				return
			}
			offset = end
		}
	}
}

// next reads one token, or one character of white space.
func (s *scanner) next(at int) (end int, kind tokenKind, found bool) {
	for len(s.opaque) > 0 && (s.opaque[0].start < at || s.opaque[0].end <= at) {
		s.opaque = s.opaque[1:]
	}
	if len(s.opaque) > 0 && s.opaque[0].start == at {
		return min(s.opaque[0].end, len(s.text)), operandToken, true
	}
	rest := s.text[at:]
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case js_ast.IsWhitespace(r) || strings.ContainsRune(lineEnds, r):
		return at + size, 0, false
	case strings.HasPrefix(rest, "//") || at == 0 && strings.HasPrefix(rest, "#!"):
		return s.upTo(at, strings.IndexAny(rest, lineEnds), 0), commentToken, true
	case strings.HasPrefix(rest, "/*"):
		return s.upTo(at+2, strings.Index(rest[2:], "*/"), 2), commentToken, true
	case r == '"' || r == '\'':
		return s.quoted(at), operandToken, true
	case isDigit(rest[0]) || r == '.' && len(rest) > 1 && isDigit(rest[1]):
		return s.number(at), operandToken, true
	case isWordPart(r):
		return s.upTo(at, strings.IndexFunc(rest, func(r rune) bool { return !isWordPart(r) }), 0), operandToken, true
	}
	end, kind = s.punctuation(at, size)
	return end, kind, true
}

const lineEnds = "\n\r\u2028\u2029"

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordPart(r rune) bool { return js_ast.IsIdentifierContinue(r) || r == '#' || r == '\\' }

// upTo turns the result of a search from an offset into the end of a token.
func (s *scanner) upTo(from, index, length int) int {
	if index < 0 {
		return len(s.text)
	}
	return from + index + length
}

func (s *scanner) punctuation(at, size int) (int, tokenKind) {
	switch s.text[at] {
	case '`':
		return s.template(at, operandToken, openToken)
	case '{':
		s.braces = append(s.braces, false)
		return at + 1, openToken
	case '}':
		if depth := len(s.braces); depth > 0 {
			resumes := s.braces[depth-1]
			if s.braces = s.braces[:depth-1]; resumes {
				return s.template(at, closeToken, operatorToken)
			}
		}
		return at + 1, closeToken
	case '(', '[':
		return at + 1, openToken
	case ')', ']':
		return at + 1, closeToken
	}
	if pair := s.text[at:min(at+2, len(s.text))]; pair == "++" || pair == "--" {
		return at + 2, operatorToken
	}
	return at + size, operatorToken
}

// template reads template text, which is one kind of token if the template ends with it and another
// if a substitution follows.
func (s *scanner) template(at int, final, continued tokenKind) (int, tokenKind) {
	for i := at + 1; i < len(s.text); i++ {
		switch {
		case s.text[i] == '\\':
			i++
		case s.text[i] == '`':
			return i + 1, final
		case strings.HasPrefix(s.text[i:], "${"):
			s.braces = append(s.braces, true)
			return i + 2, continued
		}
	}
	return len(s.text), final
}

// quoted stops at a line end too, so that a quote in code which the parser dropped spoils one line.
func (s *scanner) quoted(at int) int {
	for i := at + 1; i < len(s.text); i++ {
		switch s.text[i] {
		case '\\':
			if i++; strings.HasPrefix(s.text[i:], "\r\n") {
				i++
			}
		case s.text[at]:
			return i + 1
		case '\n', '\r':
			return i
		}
	}
	return len(s.text)
}

func (s *scanner) number(at int) int {
	decimal := len(s.text) == at+1 || !strings.ContainsRune("xXoObB", rune(s.text[at+1]))
	dotted := !decimal
	for i := at; i < len(s.text); i++ {
		switch c := s.text[i]; {
		case c == '.' && !dotted:
			dotted = true
		case (c == '+' || c == '-') && decimal && s.text[i-1]|0x20 == 'e':
		case c >= utf8.RuneSelf || !isWordPart(rune(c)):
			return i
		}
	}
	return len(s.text)
}

func (f *File) scanComments() []extent {
	var comments []extent
	for t := range f.tokens(0) {
		if t.kind == commentToken && f.Text[t.start] == '/' {
			comments = append(comments, t.extent)
		}
	}
	return comments
}

// Comments lists the file's comments, each with its delimiters.
func (f *File) Comments() []finding.Span {
	var spans []finding.Span
	for _, comment := range f.comments() {
		spans = append(spans, finding.Span{File: f.Path, Start: comment.start, End: comment.end})
	}
	return spans
}
