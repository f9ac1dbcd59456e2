// Package config reads a project's looplint.json files and says what they mean for each source file.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/source"
)

// Name is the name of a configuration file.
const Name = "looplint.json"

// DefaultNode is the Node version that is modelled unless the user names another.
const DefaultNode = 24

// Nodes lists the Node versions that can be modelled.
var Nodes = []int{20, 22, 24, 26}

// Off is the severity of a rule that is switched off.
const Off finding.Severity = "off"

// Catalog holds every rule's id, with the default value of each of its options.
type Catalog map[string]map[string]any

// Settings is what applies to one source file. It is shared and must not be changed.
type Settings struct {
	Node       int
	Severities map[string]finding.Severity // by rule, where it is not the default
	Options    map[string]map[string]any   // by rule and option
	Handlers   []string
	Blocking   []string
}

// Error is a fault in a configuration file.
type Error struct {
	finding.Span
	source.Position
	Message string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
}

// Tree is the configuration of a project, read as it is needed. A file in a subdirectory adds
// to those above it and wins where they differ.
type Tree struct {
	files   fs.FS // nil when one given file stands for all
	catalog Catalog

	mu     sync.Mutex
	chains map[string][]*file
	merged map[string]*Settings
}

// Discover returns the configuration that a project's own files give.
func Discover(files fs.FS, catalog Catalog) *Tree {
	return &Tree{files: files, catalog: catalog, chains: map[string][]*file{}, merged: map[string]*Settings{}}
}

// Only returns the configuration that one file gives. Errors call it name, and its globs start at dir.
func Only(name, dir string, data []byte, catalog Catalog) (*Tree, error) {
	only, err := parse(name, dir, data, catalog)
	if err != nil {
		return nil, err
	}
	tree := Discover(nil, catalog)
	tree.chains["."] = []*file{only}
	return tree, nil
}

// For returns the settings of a source file. Files with the same settings get the same pointer.
func (t *Tree) For(name string) (*Settings, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	chain, err := t.chain(path.Dir(name))
	if err != nil {
		return nil, err
	}
	var layers []*layer
	var key strings.Builder
	for _, f := range chain {
		for i, l := range f.layers {
			if i == 0 || l.files.match(f.dir, name) {
				layers = append(layers, l)
				fmt.Fprintf(&key, "%s/%d/", f.dir, i)
			}
		}
	}
	if t.merged[key.String()] == nil {
		t.merged[key.String()] = merge(layers)
	}
	return t.merged[key.String()], nil
}

// Ignored reports whether the configuration leaves out a file, or all of a directory.
func (t *Tree) Ignored(name string, isDir bool) (bool, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	chain, err := t.chain(path.Dir(name))
	return slices.ContainsFunc(chain, func(f *file) bool {
		return f.ignore.match(f.dir, name) && (!isDir || !f.ignore.hasExceptions())
	}), err
}

// chain returns the files that apply in a directory, outermost first.
func (t *Tree) chain(dir string) (chain []*file, err error) {
	if chain, known := t.chains[dir]; known {
		return chain, nil
	}
	if dir != "." {
		if chain, err = t.chain(path.Dir(dir)); err != nil {
			return nil, err
		}
	}
	own, err := t.read(dir)
	if err != nil {
		return nil, err
	}
	if own != nil {
		chain = append(slices.Clip(chain), own)
	}
	t.chains[dir] = chain
	return chain, nil
}

func (t *Tree) read(dir string) (*file, error) {
	if t.files == nil {
		return nil, nil
	}
	name := path.Join(dir, Name)
	data, err := fs.ReadFile(t.files, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return nil, &Error{finding.Span{File: name}, source.Position{Line: 1, Column: 1}, "cannot read this file: " + err.Error()}
	}
	return parse(name, dir, data, t.catalog)
}

func merge(layers []*layer) *Settings {
	merged := &Settings{Node: DefaultNode, Severities: map[string]finding.Severity{}, Options: map[string]map[string]any{}}
	for _, l := range layers {
		if l.Node != 0 {
			merged.Node = l.Node
		}
		maps.Copy(merged.Severities, l.Severities)
		for rule, options := range l.Options {
			if merged.Options[rule] == nil {
				merged.Options[rule] = map[string]any{}
			}
			maps.Copy(merged.Options[rule], options)
		}
		merged.Handlers = append(merged.Handlers, l.Handlers...)
		merged.Blocking = append(merged.Blocking, l.Blocking...)
	}
	return merged
}
