package load

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/looplint/looplint/runner/internal/host"
)

// gojaFrame matches a line of goja's stack text, such as "f (/project/a.js:3:9(12))".
var gojaFrame = regexp.MustCompile(`^(?:(.*?) \()?(.*):(\d+):(\d+)\(\d+\)\)?$`)

const (
	gojaFrameStart  = "\n\tat "
	stackTraceLimit = 10
	framesSearched  = 50
)

// frame is a call on the stack, placed in the file as written.
type frame struct {
	Name, File   string
	Line, Column int

	unit    *unit // nil in the host's scripts
	offset  int
	builtin string // the built-in function that was running above it, if any
}

// isHost reports whether a frame is in the model of Node, whose insides would only mislead a reader.
func (f frame) isHost() bool { return f.unit == nil }

func (f frame) String() string {
	place := fmt.Sprintf("%s:%d:%d", f.File, f.Line, f.Column)
	if f.Name == "" {
		return place
	}
	return f.Name + " (" + place + ")"
}

// Polish gives an error V8's wording and stack text, once, and returns it. goja has no hook for
// either, so programs call this wherever they catch an error or read a message or a stack.
func (n *native) Polish(call goja.FunctionCall) goja.Value {
	thrown, ok := call.Argument(0).(*goja.Object)
	if !ok || thrown.ClassName() != "Error" {
		return call.Argument(0)
	}
	// V8 fixes the text of a stack when it is first read, so it is left alone for as long as can be.
	if call.Argument(1).String() == "message" && !mayNeedRewording(thrown) {
		return thrown
	}
	stack, ok := thrown.Get("stack").(goja.String)
	if !ok {
		return thrown
	}
	header, rest, raw := strings.Cut(stack.String(), gojaFrameStart)
	if !raw {
		// With no frames, goja's text is the header and a line end.
		if header, raw = strings.CutSuffix(header, "\n"); !raw || header != thrown.String() {
			return thrown
		}
	}
	frames := n.loader.frames(rest)
	name, message, _ := strings.Cut(header, ": ")
	worded, sure := reword(name, message, frames)
	if !sure && slices.Contains(engineErrors, name) && n.realm.Invent(host.ErrorWording) > 0 {
		worded = "? " + worded
	}
	if worded != message {
		header = name + ": " + worded
		_ = thrown.DefineDataProperty("message", n.realm.VM.ToValue(worded), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	}
	frames = slices.DeleteFunc(frames, frame.isHost)
	for _, f := range frames[:min(len(frames), stackTraceLimit)] {
		header += "\n    at " + f.String()
	}
	_ = thrown.Set("stack", header) // a frozen error keeps goja's text
	return thrown
}

// Frames lists the program's calls on the stack, innermost first.
func (n *native) Frames() []frame {
	var frames []frame
	for _, f := range n.realm.VM.CaptureCallStack(framesSearched, nil) {
		if at := f.Position(); at.Line > 0 {
			frames = append(frames, n.loader.frame(strings.TrimPrefix(f.FuncName(), "<anonymous>"), at.Filename, at.Line, at.Column))
		}
	}
	return slices.DeleteFunc(frames, frame.isHost)
}

// frames reads goja's stack text.
func (l *Loader) frames(text string) (frames []frame) {
	builtin := ""
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), gojaFrameStart) {
		match := gojaFrame.FindStringSubmatch(line)
		if match == nil {
			builtin = cmp.Or(builtin, strings.TrimSuffix(line, " (native)"))
			continue
		}
		row, _ := strconv.Atoi(match[3])
		column, _ := strconv.Atoi(match[4])
		f := l.frame(match[1], match[2], row, column)
		f.builtin, builtin = builtin, ""
		if frames = append(frames, f); len(frames) == framesSearched {
			break
		}
	}
	return frames
}

func (l *Loader) frame(name, file string, line, column int) frame {
	f := frame{Name: name, File: file, Line: line, Column: column, unit: l.compiled(file)}
	if f.unit != nil {
		f.offset = f.unit.offset(line, column)
		site := f.unit.site(f.offset)
		f.Line, f.Column = site.Line, site.Column
	}
	return f
}
