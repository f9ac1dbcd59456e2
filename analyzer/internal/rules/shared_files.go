package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The part of io-race that says whether two operations meet in a file.

// sharedFile is the path of a file that two calls use and at least one changes.
func sharedFile(p *Pass, a, b call) Node {
	switch {
	case a.Is("WriteStream.write", "WriteStream.end") || b.Is("WriteStream.write", "WriteStream.end"):
		return Node{}
	case (continuesDescriptor(a) && continuesDescriptor(b) || usesDescriptor(a) && (b.Title() == "fs.close" || b.Is("fs.closeSync"))) &&
		p.SamePath(a.With(a.Arg(0)), b.With(b.Arg(0))):
		return b.Arg(0)
	}
	return cmp.Or(p.Affects(a, b).Node, p.Affects(b, a).Node)
}

// continuesDescriptor reports whether a call writes to a descriptor in the background, wherever its position then is.
func continuesDescriptor(c call) bool {
	return (c.Title() == "fs.write" || c.Title() == "fs.writev") && (c.Promise && len(c.Args()) == 2 || !c.Promise && len(c.Args()) == 3)
}

// usesDescriptor reports whether a call needs a descriptor to stay open until it calls back.
func usesDescriptor(c call) bool {
	return slices.Contains([]string{"fs.write", "fs.writev", "fs.read", "fs.readv"}, c.Title())
}

// laterFileClash finds a write by the second of two callbacks to a file that the first writes too.
func laterFileClash(p *Pass, run *facts.Run, a, b []step) Node {
	for _, y := range b {
		if y.Call.File == facts.WritesFile && !p.IsGuarded(y, run.Frame, a, b) && slices.ContainsFunc(a, func(x step) bool {
			return x.Call.File == facts.WritesFile && (x.Node != y.Node || !isLogLine(x)) && sharedFile(p, x.Call, y.Call).Exists()
		}) {
			return y.Node
		}
	}
	return Node{}
}

// areMadeToRace reports whether two calls on one file are made for a race: both create it only if it is missing,
// remove it only if it is there, or fill it with the same text.
func areMadeToRace(p *Pass, a, b call) bool {
	verb := a.Verb()
	if verb != b.Verb() {
		return false
	}
	tolerates := func(c call) bool { return hasExclusiveFlag(p, c) || verb == "rm" && p.TurnsOn(c, "force") }
	x, y := facts.Original(a.With(a.Arg(1))), facts.Original(b.With(b.Arg(1)))
	return tolerates(a) && tolerates(b) || verb == "writeFile" && x.Kind() == syntax.String && x.Alike(y.Node)
}

// hasExclusiveFlag reports whether the options of a write make it fail if the file is there.
func hasExclusiveFlag(p *Pass, write call) bool {
	flag, _ := p.Option(write.With(write.Arg(2)), "flag")
	return strings.Contains(p.Text(flag), "x")
}

// loadsTwice reports whether two calls with no arguments read one file, with nothing changed in between, and store it in one way.
func loadsTwice(p *Pass, run *facts.Run, first, second facts.Task, c facts.Conflict) bool {
	x, y := placeIn(run, first), placeIn(run, second)
	return first.On.Node == second.On.Node && first.On.File == facts.ReadsFile && x.Alike(y) && !x.Arg(0).Exists() &&
		c.A.Node == c.B.Node && c.A.Change == facts.Replace && c.B.Change == facts.Replace &&
		p.SamePath(first.On.With(first.On.Arg(0)), second.On.With(second.On.Arg(0))) &&
		!slices.ContainsFunc(stepsBetween(run, first, second), func(s step) bool { return s.Does == facts.Write || s.Call.File == facts.WritesFile })
}

// movesOn reports whether some steps may make the path of a call name another file.
func movesOn(p *Pass, run *facts.Run, c call, steps []step) bool {
	parts := run.Sources(c.With(c.Arg(0)))
	isOnTheWay := func(s step) bool { return s.Fork == nil || s.Frame == c.Frame }
	return slices.ContainsFunc(steps, func(s step) bool {
		return s.Does == facts.Invoke && p.Value(s.With(s.Callee())).Name == "process.chdir" ||
			s.Does == facts.Write && isOnTheWay(s) && slices.ContainsFunc(parts, func(part step) bool { return part.Place == s.Place })
	})
}

// stepsBetween lists what a run does at once between the starts of two tasks.
func stepsBetween(run *facts.Run, first, second facts.Task) []step {
	from := operationOf(run, first)
	return slices.DeleteFunc(slices.Clone(run.Between(from, operationOf(run, second))), func(s step) bool { return s.Fork != nil || s.Expr == from.Expr })
}

var logMethods = strings.Fields("log debug info warn error trace verbose")

// isLogLine reports whether a step adds to a file on behalf of a call such as `logger.debug(…)`. Such lines may come in any order.
func isLogLine(s step) bool {
	if s.Call.Verb() != "appendFile" {
		return false
	}
	for frame := s.Frame; frame != nil; frame = frame.Caller {
		if slices.Contains(logMethods, frame.Call.Method()) {
			return true
		}
	}
	return false
}
