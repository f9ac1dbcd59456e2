// Package load turns a project's files into code that goja can run, and maps places in it back.
//
// TypeScript and JSX first become JavaScript, with a source map. JavaScript is never reprinted: what
// goja cannot parse is overwritten in place, byte for byte, and the rest is done on goja's syntax tree
// (package rewrite). So positions, function names and function text all stay as written.
// The module systems themselves are JavaScript, in the host's js/internal/modules.
package load

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/looplint/looplint/internal/resolve"
	"github.com/looplint/looplint/internal/trace"
)

// root is where programs see the project.
const root = "/project/"

// Loader compiles each file once, for all the executions of a program. It is safe for concurrent use.
type Loader struct {
	files    fs.FS
	node     int
	resolver *resolve.Resolver
	units    sync.Map // project path to *unit
	resolved sync.Map // request to absolute path, which is empty if there is none
}

// New makes a loader for a project, as the given major version of Node would see it.
func New(files fs.FS, node int) *Loader {
	return &Loader{files: files, node: node, resolver: resolve.New(files)}
}

// Site is the innermost place in the program on the call stack, or the zero Site if there is none.
func (l *Loader) Site(vm *goja.Runtime) trace.Site {
	// The program is nearly always within a few frames, and copying a deep stack is slow.
	var near [12]goja.StackFrame
	frames := vm.CaptureCallStack(len(near), near[:0])
	if site, ok := l.innermost(frames); ok || len(frames) < len(near)/2 {
		return site
	}
	site, _ := l.innermost(vm.CaptureCallStack(0, nil))
	return site
}

// Outermost reports whether the running function of the program was called by no other that is on the stack.
func (l *Loader) Outermost(vm *goja.Runtime) bool {
	var near [12]goja.StackFrame
	frames, own := vm.CaptureCallStack(len(near), near[:0]), 0
	for i := range frames {
		if l.compiled(frames[i].SrcName()) != nil {
			own++
		}
	}
	return own == 1
}

func (l *Loader) innermost(frames []goja.StackFrame) (trace.Site, bool) {
	for i := range frames {
		if u := l.compiled(frames[i].SrcName()); u != nil {
			at := frames[i].Position()
			return u.site(u.offset(at.Line, at.Column)), true
		}
	}
	return trace.Site{}, false
}

// compiled returns the unit that goja knows by the given name, or nil.
func (l *Loader) compiled(name string) *unit {
	if file, ok := strings.CutPrefix(name, root); ok {
		if u, ok := l.units.Load(file); ok {
			return u.(*unit)
		}
	}
	return nil
}

// unit compiles the file at an absolute path, or returns it as it was compiled before.
func (l *Loader) unit(absolute string) (*unit, *trace.Failure) {
	if u := l.compiled(absolute); u != nil {
		return u, nil
	}
	file := strings.TrimPrefix(absolute, root)
	text, failure := l.read(file)
	if failure != nil {
		return nil, failure
	}
	return l.add(file, text)
}

// evaluated compiles the text of `node -e`, under a name that no other text has.
func (l *Loader) evaluated(text string) (*unit, *trace.Failure) {
	file := fmt.Sprintf("[eval %.4x]", sha256.Sum256([]byte(text)))
	if u := l.compiled(root + file); u != nil {
		return u, nil
	}
	return l.add(file, text)
}

func (l *Loader) add(file, text string) (*unit, *trace.Failure) {
	u, failure := l.compile(file, text)
	if failure != nil {
		return nil, failure
	}
	first, _ := l.units.LoadOrStore(file, u)
	return first.(*unit), nil
}

type request struct {
	from, specifier string
	kind            resolve.Kind
}

// resolve works in absolute paths. Nothing outside the project resolves.
func (l *Loader) resolve(r request) string {
	if found, ok := l.resolved.Load(r); ok {
		return found.(string)
	}
	found := ""
	from, inside := strings.CutPrefix(r.from, root)
	specifier := r.specifier
	if strings.HasPrefix(specifier, "/") {
		from = "."
		specifier, inside = strings.CutPrefix(path.Clean(specifier)+"/", root)
		specifier = "/" + strings.TrimSuffix(specifier, "/")
	}
	if file, ok := l.resolver.Resolve(from, specifier, r.kind); inside && ok {
		found = root + file
	}
	l.resolved.Store(r, found)
	return found
}
