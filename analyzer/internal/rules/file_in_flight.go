package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The part of io-race in which a file is used straight after an operation on it has been started.

const whyUnordered = "operations that are started together finish in whatever order the thread pool and the system give"

// startsOnFile reports whether a call hands work on a named file to the thread pool.
func startsOnFile(c call) bool {
	return c.File != facts.NoFile && c.Queue == facts.IO || c.Is("fs.createReadStream") || usesDescriptor(c)
}

// usesFileNow reports whether a call goes to a file with no callback or promise of its own that could be a rival's.
func usesFileNow(p *Pass, c call) bool {
	return c.File != facts.NoFile && c.Queue == facts.Sync || c.Is("fs.closeSync") || sendsFile(p, c)
}

// sendsFile recognises Express's `res.download` and `res.sendFile`.
func sendsFile(p *Pass, c call) bool {
	return (c.Method() == "download" || c.Method() == "sendFile") && p.Value(c.Subject()).Name == "Response"
}

// mixesFileCalls is a cheap first look at whether the file has calls of both kinds.
func mixesFileCalls(p *Pass) bool {
	return slices.ContainsFunc(p.Calls(), startsOnFile) &&
		(slices.ContainsFunc(p.Calls(), func(c call) bool { return usesFileNow(p, c) }) ||
			len(p.MethodCalls("download"))+len(p.MethodCalls("sendFile")) > 0)
}

func checkFilesInFlight(p *Pass) {
	hosts := map[Node]bool{}
	check := func(fn Node) {
		if !hosts[fn] {
			hosts[fn] = true
			checkFilesInRun(p, p.Run(p.Enter(fn)))
		}
	}
	for _, read := range p.CallsTo("fs.createReadStream") {
		check(read.Func())
	}
	for _, n := range slices.Concat(p.MethodCalls("download"), p.MethodCalls("sendFile")) {
		if sendsFile(p, p.Call(facts.At(n))) {
			check(n.Func())
		}
	}
	if !mixesFileCalls(p) {
		return
	}
	for _, starter := range p.Starters() {
		if starter.IO > 0 {
			check(starter.Func)
		}
	}
}

func checkFilesInRun(p *Pass, run *facts.Run) {
	for start := range run.Own(facts.Invoke) {
		if !startsOnFile(start.Call) && !sendsFile(p, start.Call) || len(start.Call.Funcs) > 0 || start.Frame.Depth()-run.Frame.Depth() > maxTaskDepth {
			continue
		}
		if fd, _ := p.Option(start.With(start.Arg(1)), "fd"); fd.Exists() {
			continue
		}
		for _, use := range straightAfter(p, run, start) {
			if use.Does == facts.Write && use.Place.Overlaps(p.Place(start.With(start.Arg(0)))) {
				break // the name is another file's from here on
			}
			isPair := usesFileNow(p, use.Call) || start.Call.Queue == facts.Sync && startsOnFile(use.Call)
			if use.Does != facts.Invoke || !isPair || !run.Together(start, use) && start.Parent().Kind() != syntax.Await {
				continue
			}
			meet := facts.Meet(start.Expr, use.Expr)
			if facts.Handles(use.In(meet), start.In(meet)) {
				continue
			}
			if pollsForFile(use, start.In(meet)) {
				break
			}
			if path := pathAtStake(p, start.Call, use.Call); path.Exists() && !isPipedInto(p, use.Call) && !waitsForEnd(p, run, start, use) {
				p.Report(p.Here(run, use), report{
					Message: fmt.Sprintf("%s may reach the file %s before %s does", callee(use.Node), code(path), callee(start.Node)),
					Related: related{note(start.Node, "this only starts the operation")},
					Why:     whyUnordered,
					Help:    "go on from the operation's own callback, event or promise",
				}, site(use.Node), other(start.Node))
				break
			}
		}
	}
}

// pollsForFile recognises a test of `existsSync` in a loop that awaits, and that does not start the operation again.
func pollsForFile(use step, start Node) bool {
	loop := use.Loop()
	return use.Call.Is("fs.existsSync") && facts.IsTested(use.Node) && facts.Suspends(loop) && !loop.Contains(start) && loop.Kind() != syntax.ForEach
}

// isPipedInto reports whether a call makes a file stream for a pipe, which is then the operation that races.
func isPipedInto(p *Pass, made call) bool {
	return made.Is("fs.createWriteStream") && slices.ContainsFunc(p.Flow(made.Node).Uses, func(use Node) bool {
		return p.Call(facts.At(use.PassedTo())).Is(transferCalls...)
	})
}

// pathAtStake is the file on which the order of two calls shows. Lines of a log may come in any order.
func pathAtStake(p *Pass, start, use call) Node {
	switch path := use.With(use.Arg(0)); {
	case areMadeToRace(p, start, use), strings.HasSuffix(start.Name, "appendFile") && use.Is("fs.appendFileSync", "fs.statSync", "fs.existsSync"):
		return Node{}
	case sendsFile(p, use) && p.Changes(start, path):
		return path.Node
	case start.Is("WriteStream.write", "WriteStream.end"):
		return p.Affects(start, use).Node
	case sendsFile(p, start) && use.Is(removals...) && p.SamePath(start.With(start.Arg(0)), path):
		return path.Node
	}
	return sharedFile(p, start, use)
}
