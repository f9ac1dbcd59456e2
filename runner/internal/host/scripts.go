package host

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/dop251/goja"
)

//go:embed js
var scripts embed.FS

// ScriptPrefix starts the name of every embedded script in a stack trace.
const ScriptPrefix = "node:"

// HasScript reports whether js/NAME.js exists.
func HasScript(name string) bool {
	_, err := fs.Stat(scripts, "js/"+name+".js")
	return err == nil
}

var globalNames = sync.OnceValue(func() (names []string) {
	entries, _ := scripts.ReadDir("js/globals")
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".js"))
	}
	return names
})

var compilations sync.Map // script name to a function that compiles it once, shared by all realms

func compiled(name string) (*goja.Program, error) {
	known, ok := compilations.Load(name)
	if !ok {
		known, _ = compilations.LoadOrStore(name, sync.OnceValues(func() (*goja.Program, error) { return compile(name) }))
	}
	return known.(func() (*goja.Program, error))()
}

// CompileAhead compiles scripts on another thread, as compiling takes half of a short first run.
func CompileAhead(names ...string) {
	go func() {
		for _, name := range names {
			_, _ = compiled(name) // Require reports the error
		}
	}()
}

func compile(name string) (*goja.Program, error) {
	data, err := scripts.ReadFile("js/" + name + ".js")
	if err != nil {
		return nil, fmt.Errorf("no embedded script named %s", name)
	}
	text := string(data)
	CompileAhead(requiredAtTop(name, text)...)
	return goja.Compile(ScriptPrefix+name, "(function (module, exports, require, native) {"+text+"\n})", true)
}

// requiredAtTop lists the scripts that a script loads as soon as it runs.
func requiredAtTop(name, text string) (names []string) {
	for line := range strings.Lines(text) {
		if _, rest, ok := strings.Cut(line, " = require('"); ok && strings.HasPrefix(line, "const ") {
			specifier, _, _ := strings.Cut(rest, "'")
			names = append(names, path.Join(path.Dir(name), specifier))
		}
	}
	return names
}
