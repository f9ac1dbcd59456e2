package rules

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The calls whose data is not out of the process by the time that they return.

var openFileWrites = []string{
	"WriteStream.write", "WriteStream.end", "fs.write", "fs.writev",
	"fs.promises.open().write", "fs.promises.open().writeFile", "fs.promises.open().appendFile",
}

func isSlowWrite(p *Pass, run *facts.Run, s, exit step) bool {
	if s.Call.Role != facts.Output {
		_, access := p.FileOf(s.Call)
		writes := s.Call.Is(openFileWrites...) || p.PipesToFile(s.Call) || fileFedBy(p, s.Call).Exists() ||
			logsToFile(p, s.Call) || sendsBulk(p, s.Call) || startsSending(p, s.Call) ||
			s.Call.Queue == facts.IO && (access == facts.WritesFile || s.Call.Creates)
		return writes && !isLastTried(run, s, exit)
	}
	if slices.ContainsFunc(p.MethodCalls("setBlocking"), func(c Node) bool { return c.Arg(0).Number() != 0 }) {
		return false
	}
	meet := facts.Meet(s.Expr, exit.Expr)
	// Output that a helper prints on some other condition is usually on a path of its own.
	isAside := s.Frame != exit.Frame && slices.ContainsFunc(p.Guards(s.Expr, meet), func(guard facts.Guard) bool {
		return (!guard.Inexact || guard.Kind() == syntax.Block) && guard.Frame != meet
	})
	isMessage := s.Call.Is("console.error", "console.warn") && (s.Frame != meet || s.Loop().Exists() || s.Arg(0).Method() != "join" || s.Arg(1).Exists())
	if isAside || facts.Handles(exit.In(meet), s.In(meet)) || isMessage ||
		s.Method() == "write" && (s.Arg(1).Exists() || facts.Decides(s.Node)) {
		return false
	}
	// A logger deep down loops over the lines of one message.
	isDirect := s.Frame.Depth()-meet.Depth() <= 2 && (s.Frame == meet || !s.In(meet).Arg(0).Is(syntax.String, syntax.Template))
	inLoop := isDirect && slices.ContainsFunc(run.Repeaters(s), func(loop expr) bool {
		holdsExit := exit.Frame.Within(loop.Frame) && loop.Contains(exit.In(loop.Frame))
		return !holdsExit && !isWrittenOut(p, loop) && !isLastRound(loop, s.In(loop.Frame))
	})
	return inLoop || slices.ContainsFunc(s.Args(), func(arg Node) bool { return p.IsBulk(s.With(arg)) })
}

// outlastsTurn reports whether a write has to open its file or read its data first, and so outlasts a turn of the event loop.
func outlastsTurn(p *Pass, write call) bool {
	return write.File == facts.WritesFile && write.PutsText() || p.PipesToFile(write)
}

// needsLoopFirst reports whether a call moves none of its data in the callback that makes it: it has a connection to
// make, or a file to read.
func needsLoopFirst(p *Pass, write call) bool {
	if t, found := transferOf(p, write); found {
		return t.source == "ReadStream" && isJustMade(p, t.head)
	}
	name := p.Value(write.With(write.Callee())).Name
	return name == "fetch" || (strings.HasPrefix(name, "ClientRequest.") || strings.HasPrefix(name, "ClientSocket.")) && isJustMade(p, write.Subject())
}

// isJustMade reports whether the code that uses a stream has made it, and has had no wait since.
func isJustMade(p *Pass, stream expr) bool {
	made := p.Value(stream).Node
	return made.Func() == stream.Func() && !slices.ContainsFunc(p.AwaitsAfter(made), func(await Node) bool { return await.Before(stream.Node) })
}

// logsToFile recognises a method of a `new Console(…)` that prints to a file stream.
func logsToFile(p *Pass, c call) bool {
	isError := c.Method() == "error" || c.Method() == "warn"
	if !isError && c.Method() != "log" && c.Method() != "info" {
		return false
	}
	console := p.Value(c.Subject())
	if console.Name != "console.Console()" {
		return false
	}
	stdout, stderr := console.With(console.Arg(0)), console.With(console.Arg(1))
	if options := stdout; options.Kind() == syntax.Object {
		stdout, _ = p.Option(options, "stdout")
		stderr, _ = p.Option(options, "stderr")
	}
	if isError && stderr.Exists() {
		stdout = stderr
	}
	return p.Value(stdout).Name == "WriteStream"
}

// startsSending recognises an HTTP request with a body, a datagram, or data for a socket that has yet to connect, that
// nothing waits for. None leaves in the same tick.
func startsSending(p *Pass, c call) bool {
	if facts.Consumer(c.Node).Kind() != syntax.Statement {
		return false
	}
	switch p.Value(c.With(c.Callee())).Name {
	case "fetch":
		body, _ := p.Option(c.With(c.Arg(1)), "body")
		return body.Exists()
	case "ClientRequest.write", "ClientRequest.end", "dgram.createSocket().send":
		return c.Arg(0).Exists() && c.Arg(0).Kind() != syntax.Function
	case "ClientSocket.write", "ClientSocket.end":
		return c.Arg(0).Exists() && c.Arg(0).Kind() != syntax.Function && isJustMade(p, c.Subject())
	}
	return false
}

// sendsBulk recognises a `process.send` of a list that grows, or of an object that holds one. Short messages leave at once.
func sendsBulk(p *Pass, c call) bool {
	if c.Method() != "send" || c.Arg(1).Exists() || p.Value(c.Subject()).Name != "process" {
		return false
	}
	message := c.With(c.Arg(0))
	grows := func(n Node) bool {
		return p.IsCollection(message.With(n)) && slices.ContainsFunc(p.Writers(p.Object(message.With(n))), func(write step) bool {
			return write.Change == facts.Append && write.Loop().Exists() && !isWrittenOut(p, write.With(write.Loop()))
		})
	}
	return grows(message.Node) || message.Kind() == syntax.Object &&
		slices.ContainsFunc(slices.Collect(message.Own(syntax.Property)), func(property Node) bool { return grows(property.Child(0)) })
}

// isLastRound reports whether the block that holds a call ends by leaving a loop, and by no `continue` before that.
func isLastRound(loop expr, n Node) bool {
	block := n.Parent().Parent()
	return block.Kind() != syntax.If && n.Loop() == loop.Node && slices.Contains(facts.Exits(loop.Node), block.Last()) &&
		len(slices.Collect(block.Own(syntax.Continue))) == 0
}

// isLastTried reports whether an exit is in the catch clause of a `try` that calls nothing after a write.
func isLastTried(run *facts.Run, write, exit step) bool {
	return write.Frame == exit.Frame && facts.Handles(exit.Node, write.Node) && !slices.ContainsFunc(run.After(write), func(s step) bool {
		return (s.Does == facts.Invoke || s.Does == facts.Pause) && facts.Handles(exit.Node, s.In(exit.Frame))
	})
}

// isWrittenOut reports whether a loop's subject is a list or table in the source that nothing adds to, such as a help text.
func isWrittenOut(p *Pass, loop expr) bool {
	subject := loop.With(loop.Receiver())
	if loop.Kind() == syntax.ForEach {
		subject.Node = loop.Child(0)
	}
	if p.Call(subject).Is("Object.entries", "Object.keys", "Object.values") {
		subject.Node = subject.Arg(0)
	}
	literal := facts.Original(subject)
	return literal.Is(syntax.Array, syntax.Object) && literal.Child(0).Exists() &&
		len(slices.Collect(literal.Own(syntax.Spread, syntax.Call))) == 0 && len(p.Writers(p.Object(subject))) == 0
}
