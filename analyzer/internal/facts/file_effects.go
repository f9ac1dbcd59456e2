package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Changes reports whether a call writes, moves or removes the file at a path, or moves or removes a folder above it.
func (f *Facts) Changes(call Call, path Expr) bool {
	own, access := f.FileOf(call)
	if access == WritesFile && f.SamePath(own, path) || call.Creates && f.SamePath(call.With(call.Arg(1)), path) {
		return true
	}
	switch call.Verb() {
	case "rename":
		return f.isInside(path, own) || f.isInside(path, call.With(call.Arg(1)))
	case "rm", "rmdir":
		return f.isInside(path, own) && f.TurnsOn(call, "recursive")
	}
	return false
}

// Verb is what the callback, promise and synchronous forms of a file API have in common.
func (c Call) Verb() string {
	return strings.TrimSuffix(lastName(c.Title()), "Sync")
}

// PutsText recognises `writeFile` and `appendFile` in all their forms.
func (c Call) PutsText() bool { return c.Verb() == "writeFile" || c.Verb() == "appendFile" }

// TurnsOn reports whether the options in a call's second argument may set a switch, or its API implies it.
func (f *Facts) TurnsOn(call Call, option string) bool {
	value, _ := f.Option(call.With(call.Arg(1)), option)
	return value.Exists() && !isFalsy(value.Node) || slices.Contains(call.implied, option)
}

// MakesFolders reports whether a call makes the missing folders above what it writes, without being asked to.
func (c Call) MakesFolders() bool {
	return c.Verb() == "cp" || c.Verb() != "rm" && slices.Contains(c.implied, "recursive")
}

// Affects is the path at which the outcome of one call on files depends on whether another has been made.
func (f *Facts) Affects(change, use Call) Expr {
	path, access := f.FileOf(use)
	if _, does := f.FileOf(change); access == NoFile || does != WritesFile && !change.Creates {
		return Expr{}
	}
	if !f.affectsFirstPath(change, use, path) {
		if path = use.With(use.Arg(1)); !use.Creates || !f.affectsTarget(change, use, path) {
			return Expr{}
		}
	}
	if change.Verb() == "mkdir" && f.followsSameMkdir(use, change) {
		return Expr{}
	}
	return path
}

func (f *Facts) affectsFirstPath(change, use Call, path Expr) bool {
	own, _ := f.FileOf(change)
	verb := use.Verb()
	switch {
	case verb == "mkdir" && change.Verb() == "mkdir":
		return !f.TurnsOn(use, "recursive") && f.isInside(path, own)
	case verb == "mkdir" && change.MakesFolders() && f.TurnsOn(use, "recursive"):
		return false
	case verb == "rm" && f.TurnsOn(use, "force") && (change.Verb() == "rm" || change.Verb() == "rmdir") && f.isInside(path, own):
		return false
	case f.Changes(change, path):
		return use.File != NeedsFile || !f.findsFileThere(change)
	case f.changesListing(change, use, path):
		return true
	case change.Verb() == "mkdir": // a folder that is still to be made has nothing in it to read or remove
		isPipe := use.File == NoFile
		return (isPipe || use.PutsText() && !use.MakesFolders() || verb == "createWriteStream") && f.isInside(path, own)
	}
	return change.Verb() == "cp" && use.File != WritesFile && f.isInside(path, change.With(change.Arg(1)))
}

// affectsTarget allows for `cp`, which merges with what is there.
func (f *Facts) affectsTarget(change, use Call, target Expr) bool {
	if change.Verb() == "mkdir" {
		folder := change.With(change.Arg(0))
		return !use.MakesFolders() && f.isInside(target, folder) && !f.isInside(use.With(use.Arg(0)), folder)
	}
	return (use.Verb() != "cp" || change.Verb() != "cp") && f.Changes(change, target)
}

// findsFileThere reports whether a call truncates a file, or fills one that its function, or one around it, has read before.
func (f *Facts) findsFileThere(write Call) bool {
	if !write.PutsText() {
		return write.Verb() == "truncate"
	}
	return slices.ContainsFunc(Near(f.CallsTo("fs.readFile", "fs.readFileSync", "fs.promises.readFile"), write.Node), func(read Call) bool {
		isEarlier := read.Before(write.Node) || read.Contains(write.Node)
		return isEarlier && read.Func().Contains(write.Node) && f.SamePath(write.With(read.Arg(0)), write.With(write.Arg(0)))
	})
}

// changesListing reports whether a call puts an entry in a folder, or takes one out, where another goes through the entries.
func (f *Facts) changesListing(change, use Call, folder Expr) bool {
	verb := use.Verb()
	if verb != "readdir" && verb != "cp" && (verb != "rmdir" || f.TurnsOn(use, "recursive")) {
		return false
	}
	isListed := func(path Expr) bool {
		depth := f.depthIn(path, folder)
		return depth == 1 || depth > 1 && (verb == "cp" || f.TurnsOn(use, "recursive"))
	}
	own, access := f.FileOf(change)
	return access == WritesFile && change.Verb() != "appendFile" && isListed(own) && !f.findsFileThere(change) ||
		change.Creates && isListed(change.With(change.Arg(1)))
}

// followsSameMkdir reports whether the code that leads to a call has already made the folder of some `mkdir` by another.
func (f *Facts) followsSameMkdir(use, mkdir Call) bool {
	for e := use.Expr; e.Exists() && e.Frame != nil; e = e.Caller() {
		run := f.Run(e.Frame)
		calls := run.Invocations(e.Node)
		if len(calls) > 0 && slices.ContainsFunc(run.Before(calls[0]), func(s Step) bool {
			isOver := s.Fork == nil && s.Call.File == WritesFile && (s.Call.Blocks || Consumer(s.Node).Is(syntax.Await, syntax.Return))
			return isOver && s.Call.Verb() == "mkdir" && s.Expr != mkdir.Expr && f.SamePath(s.With(s.Arg(0)), mkdir.With(mkdir.Arg(0)))
		}) {
			return true
		}
	}
	return false
}
