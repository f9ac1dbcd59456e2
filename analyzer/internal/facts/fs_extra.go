package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The package fs-extra is `fs` with more functions, and each gives a promise where it gets no callback.

var fsExtraSpecifiers = []string{"fs-extra", "fs-extra/esm"}

// fsExtras says which function of `fs` each of the added ones acts like, and with which options.
var fsExtras = []struct{ names, like, options string }{
	{"readJson readJSON", "readFile", ""},
	{"writeJson writeJSON", "writeFile", ""},
	{"outputFile outputJson outputJSON", "writeFile", "recursive"},
	{"ensureDir mkdirp mkdirs", "mkdir", "recursive"},
	{"remove emptyDir emptydir", "rm", "recursive force"},
	{"copy", "cp", "recursive"},
	{"move", "rename", "recursive"},
	{"pathExists", "exists", ""},
	{"ensureFile createFile ensureLink createLink ensureSymlink createSymlink", "fsync", ""}, // some I/O, on no path that is followed
}

// Names such as `remove` and `copy` are too common to look up in a file that does not import the package.
var fsExtraNames = map[string]bool{}

func registerFSExtra() {
	for name := range strings.FieldsSeq(fileReads + " " + fileWrites + " " + fileStamps + " rename copyFile cp") {
		apis["fs."+name].promiseForm = apis["fs.promises."+name]
	}
	for name := range strings.FieldsSeq(fileOthers) { // these keep to descriptors, where `fs.promises` has handles
		apis["fs."+name].promiseForm = apis["fs."+name+promised]
	}
	for _, row := range fsExtras {
		withOptions := func(api *API) *API {
			variant := *api
			variant.implied = strings.Fields(row.options)
			return &variant
		}
		like := apis["fs."+row.like]
		callback, promise, blocking := withOptions(like), withOptions(like.promiseForm), withOptions(apis[like.Name+"Sync"])
		callback.promiseForm, blocking.Instead = promise, "the form that gives a promise"
		for name := range strings.FieldsSeq(row.names) {
			apis["fs."+name], apis["fs."+name+promised], apis["fs."+name+"Sync"] = callback, promise, blocking
			fsExtraNames[name], fsExtraNames[name+"Sync"] = true, true
		}
	}
}

// lacksCallback tells by the last argument, or where that could be anything, by its position and the use of the result.
func (r *resolver) lacksCallback(call Call) bool {
	last := call.With(call.Last())
	if isReflective(call.Node) || slices.ContainsFunc(r.values(last), func(v Value) bool { return v.Kind == Func }) {
		return false
	}
	needed := 1
	if call.PutsText() || call.Creates {
		needed = 2
	}
	return len(call.Args()) <= needed && last.Kind() != syntax.Spread ||
		Original(last).Is(syntax.String, syntax.Template, syntax.Number, syntax.Object) ||
		call.Parent().Kind() == syntax.Await || call.MethodCall().Exists()
}
