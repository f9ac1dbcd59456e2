package config

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/looplint/looplint/internal/finding"
)

// file is one looplint.json. Its first layer applies to every source file; the rest are overrides.
type file struct {
	dir    string
	ignore globs
	layers []*layer
}

type layer struct {
	Settings
	files globs
}

var severities = map[string]finding.Severity{
	"off": Off, "info": finding.Info, "warning": finding.Warning, "warn": finding.Warning, "error": finding.Error,
}

type parser struct {
	*document
	catalog Catalog
}

func parse(name, dir string, data []byte, catalog Catalog) (*file, error) {
	doc, root := newDocument(name, data)
	p := parser{doc, catalog}
	top := &layer{}
	f := &file{dir: dir, layers: []*layer{top}}
	fields := p.settings(top)
	fields["$schema"] = func(v hujson.Value) { p.text(v) }
	fields["ignore"] = func(v hujson.Value) { f.ignore = p.globs(v) }
	fields["overrides"] = func(v hujson.Value) {
		for _, element := range p.list(v) {
			f.layers = append(f.layers, p.override(element))
		}
	}
	p.object(root, "key", fields)
	if doc.failure != nil {
		return nil, doc.failure
	}
	return f, nil
}

// settings returns the keys that both a file and an override may have.
func (p parser) settings(l *layer) fields {
	return fields{
		"node":     func(v hujson.Value) { l.Node = p.node(v) },
		"rules":    func(v hujson.Value) { p.rules(v, l) },
		"handlers": func(v hujson.Value) { l.Handlers = p.apis(v) },
		"blocking": func(v hujson.Value) { l.Blocking = p.apis(v) },
	}
}

func (p parser) override(v hujson.Value) *layer {
	l := &layer{}
	fields := p.settings(l)
	fields["files"] = func(v hujson.Value) { l.files = p.globs(v) }
	p.object(v, "key", fields)
	if len(l.files) == 0 {
		p.fail(v, `an override needs "files", the globs that it applies to`)
	}
	return l
}

func (p parser) node(v hujson.Value) int {
	literal, _ := v.Value.(hujson.Literal)
	version, _ := strconv.ParseFloat(literal.String(), 64) // of a number or a string; else 0
	if !slices.ContainsFunc(Nodes, func(node int) bool { return float64(node) == version }) {
		p.fail(v, "the Node version must be one of "+strings.ReplaceAll(strings.Trim(fmt.Sprint(Nodes), "[]"), " ", ", "))
	}
	return int(version)
}

func (p parser) rules(v hujson.Value, l *layer) {
	l.Severities, l.Options = map[string]finding.Severity{}, map[string]map[string]any{}
	rules := fields{}
	for id := range p.catalog {
		rules[id] = func(v hujson.Value) {
			if pair, ok := v.Value.(*hujson.Array); ok && len(pair.Elements) > 0 && len(pair.Elements) <= 2 {
				if v = pair.Elements[0]; len(pair.Elements) == 2 {
					l.Options[id] = p.options(pair.Elements[1], id)
				}
			}
			l.Severities[id] = p.severity(v)
		}
	}
	p.object(v, "rule", rules)
}

func (p parser) severity(v hujson.Value) finding.Severity {
	if v.Value.Kind() != '"' {
		p.fail(v, `expected "off", "info", "warning" or "error", or a list of one of them and the rule's options`)
		return ""
	}
	severity, known := severities[p.text(v)]
	if !known {
		p.unknown(v, "severity", slices.Sorted(maps.Keys(severities)))
	}
	return severity
}

// options reads a rule's options, each of which has the type of its default.
func (p parser) options(v hujson.Value, rule string) map[string]any {
	values, options := map[string]any{}, fields{}
	for name, standard := range p.catalog[rule] {
		options[name] = func(v hujson.Value) {
			switch standard.(type) {
			case bool:
				values[name] = p.boolean(v)
			case string:
				values[name] = p.text(v)
			default:
				values[name] = p.number(v)
			}
		}
	}
	p.object(v, rule+" option", options)
	return values
}

func (p parser) globs(v hujson.Value) (patterns globs) {
	for _, element := range p.oneOrMore(v) {
		text := p.text(element)
		pattern, valid := newGlob(text)
		switch {
		case strings.Contains(text, `\`) && !strings.Contains(text, "/"):
			p.fail(element, "separate directories with / in a glob, on Windows too")
		case !valid:
			p.fail(element, fmt.Sprintf("%.80q is not a glob inside this file's directory", text))
		}
		patterns = append(patterns, pattern)
	}
	return patterns
}

func (p parser) apis(v hujson.Value) (apis []string) {
	for _, element := range p.oneOrMore(v) {
		api := p.text(element)
		if api == "" || strings.ContainsAny(api, " \t\r\n") {
			p.fail(element, `expected a package and a member of it, such as "bcrypt.hashSync"`)
		}
		apis = append(apis, api)
	}
	return apis
}
