// Package facts answers the questions that rules ask about a program: what an expression stands
// for, what calls a function, in which context it runs, and what it reads and writes between awaits.
//
// Nothing is computed for the whole program. Every answer is worked out on demand from the place
// asked about, so that checking one file costs in proportion to its neighbourhood.
package facts

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Node is a node of a parsed file.
type Node = syntax.Node

// Unit is a parsed file and its place in the project.
type Unit struct {
	*syntax.File
	IsModule func() bool       // whether Node runs it as an ES module
	Imports  map[string]string // from specifier to path, which is empty if it names no file
	Modules  []Node            // its imports

	eventful  map[string]bool  // see relevance.go
	globals   []string         // see globals.go
	purpose   purpose          // see mains.go
	targets   map[string]*Unit // by specifier
	importers []*Unit          // in order of path
	group     *Unit            // stands for all the units that imports connect with this one
	options   []string         // of a group; see options.go

	hasFSExtra bool // it imports that package
}

// Program is a set of units. It may be read concurrently between a call of Link and the next change.
type Program struct {
	units         map[string]*Unit
	byFile        map[*syntax.File]*Unit
	eventfulNames map[string]int              // how many units have each
	mentions      map[syntax.NameHash][]*Unit // by property name
	globals       map[string][]*Unit          // the units that assign to each, in order of path
}

// NewProgram makes an empty program.
func NewProgram() *Program {
	return &Program{
		units: map[string]*Unit{}, byFile: map[*syntax.File]*Unit{},
		mentions: map[syntax.NameHash][]*Unit{}, eventfulNames: map[string]int{}, globals: map[string][]*Unit{},
	}
}

// Add adds a unit whose path the program does not have.
func (p *Program) Add(unit *Unit) {
	p.units[unit.Path], p.byFile[unit.File] = unit, unit
	for name := range unit.eventful {
		p.eventfulNames[name]++
	}
	for name := range unit.Names() {
		p.mentions[name] = append(p.mentions[name], unit)
	}
	for _, name := range unit.globals {
		p.globals[name] = withUnit(p.globals[name], unit)
	}
}

// withUnit adds to a list that is in order of path.
func withUnit(units []*Unit, unit *Unit) []*Unit {
	if i, found := slices.BinarySearchFunc(units, unit, byPath); !found {
		return slices.Insert(units, i, unit)
	}
	return units
}

// Remove takes a unit out.
func (p *Program) Remove(unit *Unit) {
	delete(p.units, unit.Path)
	delete(p.byFile, unit.File)
	for name := range unit.eventful {
		if p.eventfulNames[name]--; p.eventfulNames[name] == 0 {
			delete(p.eventfulNames, name)
		}
	}
	for name := range unit.Names() {
		unlist(p.mentions, name, unit)
	}
	for _, name := range unit.globals {
		unlist(p.globals, name, unit)
	}
}

func unlist[Name comparable](index map[Name][]*Unit, name Name, unit *Unit) {
	index[name] = slices.DeleteFunc(index[name], func(other *Unit) bool { return other == unit })
	if len(index[name]) == 0 {
		delete(index, name)
	}
}

// Update gives a unit the contents of a newer one for the same path. Its links hold as long as its
// Imports stay the same, which spares an editor the relinking of the project at every keystroke.
func (p *Program) Update(unit, newer *Unit) {
	p.Remove(unit)
	unit.File, unit.Modules, unit.eventful, unit.purpose = newer.File, newer.Modules, newer.eventful, newer.purpose
	unit.hasFSExtra = newer.hasFSExtra
	unit.globals = newer.globals
	p.Add(unit)
}

// Link works out who imports whom.
func (p *Program) Link() {
	for _, unit := range p.units {
		unit.targets, unit.importers, unit.group, unit.options = map[string]*Unit{}, nil, unit, nil
	}
	for _, unit := range p.units {
		for specifier, imported := range unit.Imports {
			if target := p.units[imported]; target != nil {
				unit.targets[specifier], target.importers = target, withUnit(target.importers, unit)
				target.leader().group = unit.leader()
			}
		}
	}
	for _, unit := range p.units {
		unit.group = unit.leader()
		for specifier := range unit.Imports {
			for _, option := range packageOptions[specifier] {
				if !slices.Contains(unit.group.options, option) {
					unit.group.options = append(unit.group.options, option)
				}
			}
		}
	}
}

func (u *Unit) leader() *Unit {
	for u.group != u {
		u, u.group = u.group, u.group.group
	}
	return u
}

func (p *Program) unit(n Node) *Unit { return p.byFile[n.File()] }

// imported is the unit that a Module node names, if the project has it.
func (p *Program) imported(module Node) *Unit {
	return p.unit(module).targets[module.Name()]
}

func (p *Program) importers(n Node) []*Unit { return p.unit(n).importers }

// mentioning lists the units connected with n's that mention a property name, n's own first and
// the rest in order of path.
func (p *Program) mentioning(name string, n Node) []*Unit {
	home := p.unit(n)
	units := []*Unit{home}
	for _, unit := range p.mentions[syntax.HashName(name)] {
		if unit.group == home.group && unit != home {
			units = append(units, unit)
		}
	}
	slices.SortFunc(units[1:], byPath)
	return units
}

// rareName is the most units that may mention a name for it to count as rare.
const rareName = 10

// users lists the units that may use a property which n defines. For a rare name that is every unit
// that mentions it. A common one, such as `get`, is looked for only in the units that import n's, directly
// or through an index file.
func (p *Program) users(name string, n Node) []*Unit {
	home, hash := p.unit(n), syntax.HashName(name)
	if !p.isCommon(hash, home) {
		return p.mentioning(name, n)
	}
	var near []*Unit
	note := func(unit *Unit) {
		if unit != home && unit.Mentions(hash) {
			near = withUnit(near, unit)
		}
	}
	for _, importer := range home.importers {
		note(importer)
		if strings.HasPrefix(path.Base(importer.Path), "index.") {
			for _, further := range importer.importers {
				note(further)
			}
		}
	}
	return slices.Insert(near, 0, home)
}

// namesakes lists the definitions, in those units, of any object's property with the name of this one.
func (p *Program) namesakes(property Node) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for _, unit := range p.users(property.Name(), property) {
			for definition := range unit.Definitions(property.Name()) {
				if !yield(definition) {
					return
				}
			}
		}
	}
}

func (p *Program) isCommon(name syntax.NameHash, home *Unit) bool {
	count := 1
	for _, unit := range p.mentions[name] {
		if unit.group == home.group && unit != home {
			if count++; count > rareName {
				return true
			}
		}
	}
	return false
}

func byPath(a, b *Unit) int { return cmp.Compare(a.Path, b.Path) }
