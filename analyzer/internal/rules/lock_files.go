package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Locks that are an entry in the file system, which only one call can make.

// holdsLockFile reports whether a run has a file or folder from one step until another, and gets there only if it was missing.
// Its path is fixed, but for the key of the entry that the later step writes to.
func holdsLockFile(p *Pass, run *facts.Run, held, until step) bool {
	var key expr
	if until.Does == facts.Write && until.Change != facts.Append && !facts.IsCount(held.Node) {
		key = keyOf(until)
	}
	return slices.ContainsFunc(run.Before(held), func(s step) bool {
		if s.Does != facts.Invoke || s.Fork != nil && s.Fork != held.Fork {
			return false
		}
		if path := madeExclusively(p, s.Call); path.Exists() {
			isRelease := func(later step) bool { return removes(p, later.Call, path) }
			return isFixedPath(p, run, path, key, maxPathDepth) && stopsOnFailure(s, held) && !slices.ContainsFunc(run.Between(s, until), func(early step) bool {
				return isRelease(early) && early.Dominates(until)
			}) && slices.ContainsFunc(run.After(held), isRelease) // a file that stays is only being made if it is missing
		}
		return s.Call.Is("fs.writeFileSync", "fs.openSync") && isFixedPath(p, run, s.With(s.Arg(0)), key, maxPathDepth) && followsLookForIt(p, run, s, held)
	})
}

// followsLookForIt reports whether a step is taken only if `existsSync` has not found a file, which is then made with no wait.
func followsLookForIt(p *Pass, run *facts.Run, made, held step) bool {
	return slices.ContainsFunc(p.Guards(held.Expr, run.Frame), func(guard facts.Guard) bool {
		test := guard.With(guard.Absent())
		return p.Call(test).Is("fs.existsSync") && test.Arg(0).Alike(made.Arg(0)) &&
			!slices.ContainsFunc(run.Before(made), func(wait step) bool { return wait.Does == facts.Pause && test.Before(wait.Node) })
	})
}

// vieForLock reports whether two operations both try to take one lock, which the first goes on to release. A folder
// is a lock only if the code is ready to find it there.
func vieForLock(p *Pass, first, second call, later []step) bool {
	path := madeExclusively(p, first)
	isExpected := first.Verb() != "mkdir" || !first.Promise || facts.Caught(first.Node) || first.MethodCall().Exists()
	return path.Exists() && isExpected && p.SamePath(path, madeExclusively(p, second)) &&
		slices.ContainsFunc(later, func(s step) bool { return removes(p, s.Call, path) })
}

// madeExclusively is the path that a call creates, if the call fails where something is there already.
func madeExclusively(p *Pass, c call) expr {
	if !c.Known() || !strings.HasPrefix(c.Name, "fs.") {
		return expr{}
	}
	var fails bool
	switch c.Verb() {
	case "link", "symlink":
		return c.With(c.Arg(1))
	case "mkdir":
		recursive, known := p.Option(c.With(c.Arg(1)), "recursive")
		fails = !c.MakesFolders() && (!c.Arg(1).Exists() || c.Arg(1).Is(syntax.Function, syntax.Number) || known && isPlaceholder(p, recursive))
	case "open":
		fails = strings.Contains(p.Text(c.With(c.Arg(1))), "x") || strings.Contains(facts.Original(c.With(c.Arg(1))).Source(), "O_EXCL")
	case "writeFile", "appendFile":
		fails = hasExclusiveFlag(p, c)
	}
	if !fails {
		return expr{}
	}
	return c.With(c.Arg(0))
}

func removes(p *Pass, c call, path expr) bool {
	return c.File == facts.WritesFile && slices.Contains([]string{"unlink", "rm", "rmdir"}, c.Verb()) && p.SamePath(c.With(c.Arg(0)), path)
}

// maxPathDepth is how many variables, joins and helpers deep a path is followed.
const maxPathDepth = 8

// isFixedPath reports whether every invocation like a run's, with the same key, works out the same path.
func isFixedPath(p *Pass, run *facts.Run, path, key expr, depth int) bool {
	parts := path.Args()
	switch source := cmp.Or(facts.Definition(path), p.Formula(path)); {
	case key.Exists() && facts.Original(path) == key, key.Is(syntax.Ident, syntax.Member) && path.Frame == key.Frame && path.Alike(key.Node):
		return true
	case facts.Param(path.Node).Exists() && facts.Param(path.Node).Func() == run.Frame.Func:
		return p.Text(facts.At(path.Node)) != "" // all callers give the same
	case source.Exists():
		return depth > 0 && isFixedPath(p, run, source, key, depth-1)
	case path.Kind() == syntax.Ident:
		return !path.Symbol().Decl().Exists() || facts.IsTop(path.Symbol().Decl().Func()) && !path.Symbol().Reassigned()
	case path.Is(syntax.String, syntax.This), facts.IsTop(path.Func()):
		return true
	case path.Is(syntax.Member, syntax.Template, syntax.Binary):
		parts = nil
		for _, part := range path.Children() {
			parts = append(parts, part)
		}
	case !p.Call(path).Is("path.join", "path.resolve"):
		return path.Kind() == syntax.Call && p.Value(path.With(path.Callee())).Name == "os.tmpdir"
	}
	return depth > 0 && !slices.ContainsFunc(parts, func(part Node) bool { return !isFixedPath(p, run, path.With(part), key, depth-1) })
}

// stopsOnFailure reports whether a step is put off, or not taken, when the call that makes a lock fails.
func stopsOnFailure(made, held step) bool {
	if made.Call.Queue != facts.Sync && made.Parent().Kind() != syntax.Await {
		return facts.Decides(made.Node) // as in `await open(…).then(() => true, () => false)`
	}
	try := facts.CatcherOf(made.Node)
	if !try.Exists() || try.Child(0).Contains(held.In(made.Frame)) || try.Loop().Exists() && !try.Loop().Contains(held.In(made.Frame)) {
		return true
	}
	handler := try.Child(1)
	return handler.Last().Last().Kind() == syntax.Throw || len(slices.Collect(handler.Own(syntax.Return, syntax.Continue, syntax.Await))) > 0
}
