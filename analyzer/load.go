package analyzer

import (
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/finding"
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
	stale = slices.Compact(slices.Sorted(slices.Values(stale)))
	var changing sync.Mutex
	forEach(ctx, request, stale, func(i int) {
		known := p.entries[stale[i]]
		if !known.fresh {
			read := p.read(stale[i])
			changing.Lock()
			p.replace(known, read)
			changing.Unlock()
		}
		p.resolveImports(known)
	})
	if p.unlinked.Swap(false) {
		p.program.Link()
	}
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

func (p *Project) replace(known *entry, read entry) {
	switch {
	case known.unit != nil && read.unit != nil:
		p.program.Update(known.unit, read.unit)
		read.unit = known.unit
	case known.unit != nil:
		p.program.Remove(known.unit)
		p.unlinked.Store(true)
	case read.unit != nil:
		p.program.Add(read.unit)
		p.unlinked.Store(true)
	}
	*known = read
}

func (p *Project) read(file string) (read entry) {
	read.fresh = true
	fail := func(cause any) {
		read.problem = &finding.Problem{Span: finding.Span{File: file}, Message: fmt.Sprint(cause)}
	}
	defer func() {
		if cause := recover(); cause != nil {
			fail(fmt.Sprint("internal error in the parser: ", cause))
		}
	}()
	text, err := source.Read(p.files, file)
	if err != nil {
		fail(err)
		return read
	}
	tree, problem := syntax.Parse(file, text)
	if read.problem = problem; tree == nil {
		return read
	}
	read.unit = facts.NewUnit(tree)
	if strings.Contains(text, marker) {
		for _, span := range tree.Comments() {
			if comment := text[span.Start:span.End]; strings.Contains(comment, marker) {
				read.comments = append(read.comments, Comment{span, comment})
			}
		}
	}
	return read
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
		return format == resolve.Module || format == resolve.Ambiguous && unit.ESM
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

// forEach works on every file, on all cores, until ctx is cancelled.
func forEach(ctx context.Context, request Request, files []string, work func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(files)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(files) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				done := func() {}
				if request.Watch != nil {
					done = request.Watch(files[i])
				}
				work(i)
				done()
			}
		})
	}
	workers.Wait()
}
