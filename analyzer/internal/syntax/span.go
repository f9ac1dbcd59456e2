package syntax

import (
	"sort"
	"strings"

	"github.com/looplint/looplint/internal/finding"
)

// Span is the exact range of n. Parentheses around it are left out, and those that start or end
// inside it are kept in pairs. The parser records neither, so the text is scanned, which takes time
// in proportion to n's length.
func (n Node) Span() finding.Span {
	if !n.Exists() {
		return finding.Span{}
	}
	if n.Has(Implicit) {
		return n.Child(0).Span()
	}
	if r := n.record(); r.end-r.start < longNode {
		return n.scanSpan()
	}
	span, known := n.file.longSpans.Load(n)
	if !known {
		span, _ = n.file.longSpans.LoadOrStore(n, n.scanSpan())
	}
	return span.(finding.Span)
}

// longNode is the length in bytes from which a node is scanned only once. Every finding in a function may ask for its span.
const longNode = 1024

func (n Node) scanSpan() finding.Span {
	r := n.record()
	finder := spanFinder{node: n, tail: n.tail(), end: int(r.start), wantsOperand: true}
	for t := range n.file.tokens(int(r.start)) {
		if t.kind != commentToken && !finder.take(t) {
			break
		}
	}
	return finding.Span{File: n.file.Path, Start: n.file.openingParen(int(r.start), -finder.lowest), End: finder.end}
}

// Source is the text of n.
func (n Node) Source() string {
	if !n.Exists() {
		return ""
	}
	if n.Kind() == Member && n.Has(Merged) {
		return n.Child(0).Source() + "." + n.Name()
	}
	span := n.Span()
	return n.file.Text[span.Start:span.End]
}

// Header is the part of a loop before its body.
func (n Node) Header() finding.Span {
	start := int(n.record().start)
	header := strings.TrimRight(n.file.Text[start:max(start, int(n.Body().record().start))], " \t\r\n")
	return finding.Span{File: n.file.Path, Start: start, End: start + len(header)}
}

// A tail says how a node goes on after the last token that the parser kept a place for.
type tail uint8

const (
	noTail         tail = iota
	postfixTail         // ++ or --
	expressionTail      // the rest of a constant that the parser folded, as in x = 'a' + 'b'
	statementTail       // the same, a type assertion, and the semicolon
)

func (n Node) tail() tail {
	switch n.Kind() {
	case Assign, Declarator, Default:
		return expressionTail
	case Function:
		if n.Last().Has(Implicit) {
			return expressionTail
		}
	case Update, Unary, Binary, Logical, Conditional, Sequence, Await, Spread:
		if n.Parent().Has(Implicit) {
			return expressionTail
		}
		if n.IsPostfix() {
			return postfixTail
		}
		// An operand that ends in an assignment or an arrow function is in parentheses, which end the others too.
		if tail := n.writtenLast().tail(); tail != expressionTail || n.Is(Conditional, Sequence, Spread) {
			return tail
		}
	case Statement, Return, Throw, Break, Continue, DoWhile:
		return statementTail
	case Block:
		if n.Has(Merged) {
			return n.Last().tail()
		}
	case While, ForEach:
		return n.Body().tail()
	case If, Labeled:
		if n.Last().Exists() {
			return n.Last().tail()
		}
		return n.Child(1).tail()
	}
	return noTail
}

// writtenLast is the operand with which the text of an operation ends. There is none if its only one was inlined.
func (n Node) writtenLast() Node {
	first, last := n.Child(0), n.Last()
	if last.record().start < first.record().start {
		last = first
	}
	if last.record().start < n.record().start {
		return Node{}
	}
	return last
}

type spanFinder struct {
	node          Node
	tail          tail
	end           int
	depth, lowest int
	wantsOperand  bool
	previous      string
}

// take adds a token to the span, unless the node has ended before it.
func (s *spanFinder) take(t token) bool {
	text := s.node.file.Text[t.start:t.end]
	if t.start >= int(s.node.record().end) && s.depth == s.lowest && !s.continues(t, text) {
		return false
	}
	switch t.kind {
	case openToken:
		s.depth++
	case closeToken:
		s.depth--
		s.lowest = min(s.lowest, s.depth)
	}
	if text != "!" && text != "++" && text != "--" {
		s.wantsOperand = t.kind == operatorToken || t.kind == openToken || text == "void" || text == "typeof"
	} else if s.tail == postfixTail && text != "!" && t.start >= int(s.node.record().end) {
		s.tail = noTail
	}
	s.end, s.previous = t.end, text
	return true
}

func (s *spanFinder) continues(t token, text string) bool {
	sameLine := !strings.ContainsAny(s.node.file.Text[s.end:t.start], lineEnds)
	switch {
	case s.previous == ";":
		return false
	case s.tail == postfixTail:
		return true
	case t.kind == closeToken:
		return false
	case s.wantsOperand:
		return true
	case s.tail == statementTail:
		return sameLine && text != "else" || text == ";" || text == "+"
	case s.tail == expressionTail:
		return t.kind == operatorToken && text != "," && text != ";" && text != ":" &&
			(sameLine || text == "+" || text == "&" || text == "|" || text == "?")
	}
	return false
}

// openingParen goes back from an offset past count opening parentheses.
func (f *File) openingParen(offset, count int) int {
	for count > 0 {
		paren := strings.LastIndexByte(f.Text[:offset], '(')
		if paren < 0 {
			break
		}
		if paren == offset-1 || !f.inComment(paren) {
			count--
		}
		offset = paren
	}
	return offset
}

func (f *File) inComment(offset int) bool {
	comments := f.comments()
	i := sort.Search(len(comments), func(i int) bool { return comments[i].end > offset })
	return i < len(comments) && comments[i].start <= offset
}

// IsPostfix reports whether n is an Update whose operator comes last, as in `n++`.
func (n Node) IsPostfix() bool {
	return n.Kind() == Update && n.record().start == n.Child(0).record().start
}
