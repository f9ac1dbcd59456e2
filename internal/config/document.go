package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/source"
	"github.com/looplint/looplint/internal/suggest"
)

// sizeLimit also bounds the JSON parser's recursion.
const sizeLimit = 256 << 10

// document reads typed values out of JSON with comments, and keeps the first error with its place.
type document struct {
	name, source string
	failure      *Error
}

// fields says what to do with the value of each key that an object may have.
type fields map[string]func(hujson.Value)

func newDocument(name string, data []byte) (*document, hujson.Value) {
	text, err := source.Decode(data)
	d := &document{name: name, source: text}
	if len(data) > sizeLimit {
		err = fmt.Errorf("the file is over the size limit for a configuration (%d KB)", sizeLimit>>10)
	}
	if err != nil {
		d.fail(hujson.Value{}, err.Error())
		return d, hujson.Value{}
	}
	// The parser ends a comment only at LF.
	text = strings.ReplaceAll(text, "\r", "\n") + "\n"
	root, err := hujson.Parse([]byte(text))
	if err != nil {
		var line, column int
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column) // at worst the error points at the start
		offset := min(source.NewLines(text).Start(line)+max(column-1, 0), len(d.source))
		d.fail(hujson.Value{StartOffset: offset, EndOffset: offset}, fmt.Sprintf("this is not valid JSON: %.200s", errors.Unwrap(err)))
	}
	return d, root
}

func (d *document) fail(at hujson.Value, message string) {
	if d.failure == nil {
		span := finding.Span{File: d.name, Start: at.StartOffset, End: at.EndOffset}
		d.failure = &Error{span, source.NewLines(d.source).Position(span.Start), message}
	}
}

func (d *document) unknown(name hujson.Value, kind string, known []string) {
	d.fail(name, suggest.Unknown(kind, d.text(name), known))
}

func (d *document) object(v hujson.Value, kind string, known fields) {
	object, ok := v.Value.(*hujson.Object)
	if !ok || d.failure != nil {
		d.fail(v, "expected an object")
		return
	}
	seen := map[string]bool{}
	for _, member := range object.Members {
		switch name := d.text(member.Name); {
		case known[name] == nil:
			d.unknown(member.Name, kind, slices.Sorted(maps.Keys(known)))
			return
		case seen[name]:
			d.fail(member.Name, fmt.Sprintf("%q is given twice", name))
		default:
			seen[name] = true
			known[name](member.Value)
		}
	}
}

func (d *document) list(v hujson.Value) []hujson.Value {
	array, ok := v.Value.(*hujson.Array)
	if !ok {
		d.fail(v, "expected a list")
		return nil
	}
	return array.Elements
}

// oneOrMore reads a list of strings, or one string standing for such a list.
func (d *document) oneOrMore(v hujson.Value) []hujson.Value {
	if v.Value.Kind() == '"' {
		return []hujson.Value{v}
	}
	return d.list(v)
}

func (d *document) literal(v hujson.Value, kinds, expected string) hujson.Literal {
	if !strings.ContainsRune(kinds, rune(v.Value.Kind())) {
		d.fail(v, "expected "+expected)
		return nil
	}
	return v.Value.(hujson.Literal)
}

func (d *document) text(v hujson.Value) string    { return d.literal(v, `"`, "a string").String() }
func (d *document) boolean(v hujson.Value) bool   { return d.literal(v, "tf", "true or false").Bool() }
func (d *document) number(v hujson.Value) float64 { return d.literal(v, "0", "a number").Float() }
