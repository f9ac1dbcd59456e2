package analyzer

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/parallel"
	"github.com/looplint/looplint/internal/resolve"
	"github.com/looplint/looplint/internal/source"
)

// entry is what is known of one file.
type entry struct {
	fresh    bool
	unit     *facts.Unit // nil if it could not be parsed
	problem  *finding.Problem
	comments []Comment
	resolver *resolve.Resolver // the one that found its imports
}

// load brings the program up to date with the request's files.
func (p *Project) load(ctx context.Context, request Request) {
	p.setFiles(request.Files)
	if p.resolver == nil {
		p.resolver = resolve.New(p.files)
	}
	var stale []string
	for _, file := range request.Files {
		if known := p.entries[file]; !known.fresh || known.resolver != p.resolver {
			stale = append(stale, file)
		}
	}
	inputs := p.read(ctx, slices.Compact(slices.Sorted(slices.Values(stale))))
	// The parser takes many times a file's size, so the largest go first, while the heap holds little else.
	slices.SortStableFunc(inputs, func(a, b input) int { return len(b.text) - len(a.text) })
	var changing sync.Mutex
	parallel.Each(ctx, len(inputs), func(i int) {
		defer request.watch(inputs[i].file)()
		known := p.entries[inputs[i].file]
		if !known.fresh {
			parsed := inputs[i].parse()
			changing.Lock()
			p.replace(known, parsed)
			changing.Unlock()
		}
		p.resolveImports(known)
	})
	if p.unlinked.Swap(false) {
		p.program.Link()
	}
}

// input is a file as it was read.
type input struct {
	file, text string
	err        error
}

// read leaves out the text of files that are fresh.
func (p *Project) read(ctx context.Context, files []string) []input {
	inputs := make([]input, len(files))
	parallel.Each(ctx, len(files), func(i int) {
		if inputs[i].file = files[i]; !p.entries[files[i]].fresh {
			inputs[i].text, inputs[i].err = source.Read(p.files, files[i])
		}
	})
	return inputs
}

// setFiles gives the project one entry for each file. A file that comes or goes can change what
// any import names.
func (p *Project) setFiles(files []string) {
	wanted := make(map[string]bool, len(files))
	for _, file := range files {
		wanted[file] = true
		if p.entries[file] == nil {
			p.entries[file], p.resolver = &entry{}, nil
		}
	}
	maps.DeleteFunc(p.entries, func(file string, known *entry) bool {
		if !wanted[file] {
			p.replace(known, entry{})
			p.resolver = nil
		}
		return !wanted[file]
	})
}

func (p *Project) replace(known *entry, parsed entry) {
	switch {
	case known.unit != nil && parsed.unit != nil:
		p.program.Update(known.unit, parsed.unit)
		parsed.unit = known.unit
	case known.unit != nil:
		p.program.Remove(known.unit)
		p.unlinked.Store(true)
	case parsed.unit != nil:
		p.program.Add(parsed.unit)
		p.unlinked.Store(true)
	}
	*known = parsed
}

func (in input) parse() (parsed entry) {
	parsed.fresh = true
	fail := func(cause any) {
		parsed.problem = &finding.Problem{Span: finding.Span{File: in.file}, Message: fmt.Sprint(cause)}
	}
	defer func() {
		if cause := recover(); cause != nil {
			fail(fmt.Sprint("internal error in the parser: ", cause))
		}
	}()
	if in.err != nil {
		fail(in.err)
		return parsed
	}
	tree, problem := syntax.Parse(in.file, in.text)
	if parsed.problem = problem; tree == nil {
		return parsed
	}
	parsed.unit = facts.NewUnit(tree)
	if strings.Contains(in.text, marker) {
		for _, span := range tree.Comments() {
			if comment := in.text[span.Start:span.End]; strings.Contains(comment, marker) {
				parsed.comments = append(parsed.comments, Comment{span, comment})
			}
		}
	}
	return parsed
}

// marker is in every comment that is meant for looplint.
const marker = "looplint"

func (p *Project) resolveImports(known *entry) {
	known.resolver = p.resolver
	unit := known.unit
	if unit == nil {
		return
	}
	unit.IsModule = func() bool {
		format := known.resolver.Format(unit.Path)
		return format == resolve.Module || format == resolve.Ambiguous && unit.ESM && !known.resolver.MayBeCompiled(unit.Path)
	}
	imports := map[string]string{}
	for _, module := range unit.Modules {
		kind := resolve.Import
		if module.Has(syntax.Required) {
			kind = resolve.Require
		}
		if _, done := imports[module.Name()]; !done {
			imports[module.Name()], _ = p.resolver.Resolve(unit.Path, module.Name(), kind)
		}
	}
	if !maps.Equal(imports, unit.Imports) {
		unit.Imports = imports
		p.unlinked.Store(true)
	}
}
