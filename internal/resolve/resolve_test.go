package resolve

import (
	"io/fs"
	"testing"
	"testing/fstest"
)

func project() fstest.MapFS {
	files := fstest.MapFS{
		"node_modules/linked": {Mode: fs.ModeSymlink, Data: []byte("../packages/linked")},
	}
	for name, text := range map[string]string{
		"package.json":                   "\ufeff" + `{"type": "module", "imports": {"#db": "./src/db.ts"}}`,
		"tsconfig.json":                  `{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}} // comment`,
		"main.js":                        "",
		"old.cjs":                        "",
		"src/db.ts":                      "",
		"src/both.js":                    "",
		"src/both.ts":                    "",
		"src/folder/index.js":            "",
		"packages/linked/package.json":   `{"main": "lib.js", "module": "lib.mjs"}`,
		"packages/linked/lib.js":         "",
		"packages/linked/lib.mjs":        "",
		"node_modules/dual/package.json": `{"type": "commonjs", "exports": {"import": "./i.mjs", "require": "./r.js"}}`,
		"node_modules/dual/i.mjs":        "",
		"node_modules/dual/r.js":         "",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func TestResolve(t *testing.T) {
	r := New(project())
	for _, c := range []struct {
		specifier string
		kind      Kind
		want      string
	}{
		{"./src/both", Require, "src/both.js"},
		{"./src/db.js", Import, "src/db.ts"},
		{"./src/folder", Require, "src/folder/index.js"},
		{"/src/db.ts", Import, "src/db.ts"},
		{"#db", Import, "src/db.ts"},
		{"@/db", Import, "src/db.ts"},
		{"dual", Import, "node_modules/dual/i.mjs"},
		{"dual", Require, "node_modules/dual/r.js"},
		{"linked", Import, "packages/linked/lib.js"},
		{"dual/r.js", Require, ""},
		{"./src/DB.ts", Import, ""},
		{"../main.js", Import, ""},
		{"fs", Require, ""},
		{"https://example.com/a.js", Import, ""},
	} {
		if got, ok := r.Resolve("main.js", c.specifier, c.kind); got != c.want || ok != (c.want != "") {
			t.Errorf("Resolve(%q) = %q, %v; want %q", c.specifier, got, ok, c.want)
		}
	}
}

func TestFormat(t *testing.T) {
	r := New(project())
	for file, want := range map[string]Format{
		"main.js": Module, "src/db.ts": Module, "old.cjs": CommonJS, "node_modules/dual/r.js": CommonJS,
		"node_modules/dual/i.mjs": Module, "packages/linked/lib.js": Ambiguous,
	} {
		if got := r.Format(file); got != want {
			t.Errorf("Format(%q) = %v, want %v", file, got, want)
		}
	}
}

func TestBuiltin(t *testing.T) {
	for specifier, want := range map[string]bool{
		"fs": true, "node:fs/promises": true, "readline/promises": true, "node:test": true, "test": false, "node:nope": false,
	} {
		if _, got := Builtin(specifier); got != want {
			t.Errorf("Builtin(%q) = %v", specifier, got)
		}
	}
}
