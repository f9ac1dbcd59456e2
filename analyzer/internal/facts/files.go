package facts

import (
	"regexp"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// FileOf is the path that a call reads or writes, be it a call on a file stream. It is empty for any other.
func (f *Facts) FileOf(call Call) (path Expr, access Access) {
	if call.Is("WriteStream.write", "WriteStream.end") {
		call = f.Call(f.Value(call.Subject()).Expr)
	}
	if call.Is("*.pipe", "stream.pipeline", "stream.promises.pipeline") {
		call = f.sinkOf(call)
	}
	if call.File == NoFile {
		return Expr{}, NoFile
	}
	return call.With(call.Arg(0)), call.File
}

// sinkOf is the call that opens the file stream at which a pipe ends, or else the pipe itself.
func (f *Facts) sinkOf(pipe Call) Call {
	sink, known := f.sinks[pipe.Expr]
	if !known {
		sink = pipe
		for _, arg := range pipe.Args() {
			if stream := f.Value(pipe.With(arg)); stream.Name == "WriteStream" {
				sink = f.Call(stream.Expr)
			}
		}
		f.sinks[pipe.Expr] = sink
	}
	return sink
}

// PipesToFile reports whether a call is a `pipe` into a file stream, which goes on in the background.
func (f *Facts) PipesToFile(call Call) bool {
	return call.Is("*.pipe") && f.Value(call.With(call.Arg(0))).Name == "WriteStream"
}

// FileBehind finds the pipe that leads from a stream, such as a gzip or a PDF document, into a file stream.
func (f *Facts) FileBehind(stream Expr) Call {
	for _, pipe := range Near(f.CallsTo("*.pipe"), stream.Node) {
		// Far apart, two uses of one helper's stream are most likely two streams.
		if f.PipesToFile(pipe) && slices.ContainsFunc(f.PipedInto(pipe), func(source Expr) bool {
			return f.Same(source, stream) && (pipe.Func().Contains(stream.Node) || stream.Func().Contains(pipe.Node) || f.Object(stream).Overlaps(f.Object(pipe.Subject())))
		}) {
			return pipe
		}
	}
	return Call{}
}

// IsBulk reports whether an expression gives text whose length depends on data, as opposed to a message.
func (f *Facts) IsBulk(e Expr) bool { return f.isBulk(e, false, maxHops) }

var (
	prose    = regexp.MustCompile(`[A-Za-z]+ [a-z]+ [a-z]+`)
	helpText = regexp.MustCompile(`^(help|usage)([A-Z]|$)|(Help|Usage)([A-Z]|$)`)
)

// isBulk takes lines that are quoted in a sentence, as in a usage text, to be few unless their list is seen to grow.
func (f *Facts) isBulk(e Expr, inMessage bool, depth int) bool {
	e = Original(e)
	switch call := f.Call(e); {
	case depth == 0, len(call.Funcs) > 0 && e.Method() == "toString" || helpText.MatchString(e.Callee().Name()):
		return false
	case e.Arg(0).Kind() == syntax.Other:
		return false // a tagged template
	case call.Is("JSON.stringify") && inMessage:
		return f.IsCollection(e.With(e.Arg(0)))
	case call.Is("JSON.stringify"):
		subject := Original(e.With(e.Arg(0)))
		if subject.Kind() != syntax.Object {
			return f.Text(subject) == "" && !f.isWrittenOut(subject) && (subject.Kind() != syntax.Ident || !f.IsError(subject))
		}
		return slices.ContainsFunc(slices.Collect(subject.Own(syntax.Property)), func(p Node) bool {
			return f.IsCollection(subject.With(p.Child(0))) && !f.isWrittenOut(subject.With(p.Child(0)))
		})
	case call.Is("*.join"):
		if text := splitParam(call.Subject()); text.Exists() {
			return f.isBulk(text, inMessage, depth-1)
		}
		separator := f.Text(e.With(e.Arg(0)))
		isLines := strings.Contains(separator, "\n") && Original(call.Subject()).Kind() != syntax.Array && !inMessage
		return isLines || separator != ", " && f.grows(f.Object(call.Subject()))
	case call.File == ReadsFile && strings.Contains(Original(call.With(call.Arg(0))).Source(), "__dirname"):
		return false // a file that comes with the program
	case call.Is("fs.readFileSync", "fs.promises.readFile", "child_process.execSync"), e.Method() == "repeat" &&
		f.isLarge(e.With(e.Arg(0))):
		return true
	case call.Role == Pure:
		return e.Method() != "slice" && f.isBulk(call.Subject(), inMessage, depth-1)
	case len(call.Funcs) == 1:
		frame := f.Invoke(call.Funcs[0], e)
		return slices.ContainsFunc(slices.Collect(frame.Func.Returns()), func(n Node) bool { return f.isBulk(Expr{n, frame}, inMessage, depth-1) })
	case e.Is(syntax.Template, syntax.Binary, syntax.Await):
		for _, part := range e.Children() {
			if f.isBulk(e.With(part), inMessage || prose.MatchString(e.Source()), depth-1) {
				return true
			}
		}
	case e.Kind() == syntax.Ident:
		return f.grows(f.Place(e))
	}
	return false
}

// splitParam is the parameter whose lines a list holds, in a helper that only reshapes the text it is called with.
func splitParam(list Expr) Expr {
	for range maxHops {
		list = Original(list)
		source, method := list.With(list.Receiver()), list.Method()
		if method == "split" && Param(source.Node).Exists() && source.Frame.Depth() > 0 && source.Frame.Call.Exists() {
			return source
		}
		if method != "map" && method != "filter" && method != "slice" {
			break
		}
		list = source
	}
	return Expr{}
}

// grows reports whether a list or text is added to in bulk, in a loop, or by another function than the one that has it.
func (f *Facts) grows(place Place) bool {
	return slices.ContainsFunc(f.Writers(place), func(write Step) bool {
		isMany := write.Last().Kind() == syntax.Spread || write.Last().Method() == "join"
		return (write.Change == Append || write.Place.Keyed()) && (isMany || write.Loop().Exists() || write.Func() != place.Root.Func())
	})
}

// isWrittenOut reports whether a list is no longer than its source shows.
func (f *Facts) isWrittenOut(e Expr) bool {
	list := f.Value(e)
	return list.Node.Kind() == syntax.Array && list.Child(0).Exists() &&
		len(slices.Collect(list.Own(syntax.Spread, syntax.Call, syntax.Ident))) == 0 && len(f.Writers(f.Object(e))) == 0
}

// pipeCapacity is what a pipe holds on Linux.
const pipeCapacity = 64 << 10

func (f *Facts) isLarge(count Expr) bool {
	n, _ := f.Number(count)
	return n >= pipeCapacity/16
}

// Repeaters lists the loops, and the calls of forEach or the like, that a step is inside in its run.
func (r *Run) Repeaters(step Step) (repeaters []Expr) {
	for e := step.Expr; ; e = e.Caller() {
		for loop := e.Loop(); loop.Exists(); loop = loop.Loop() {
			repeaters = append(repeaters, e.With(loop))
		}
		if e.Frame == r.Frame {
			return repeaters
		}
		if method := methods[e.Frame.Call.Method()]; method != nil && method.Role == Iterate && !e.Frame.bound {
			repeaters = append(repeaters, e.Caller())
		}
	}
}
