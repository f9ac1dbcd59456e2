package walk

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func walkerOf(files map[string]string) Walker {
	project := fstest.MapFS{"loop": {Mode: fs.ModeSymlink, Data: []byte(".")}}
	for name, text := range files {
		project[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return Walker{Files: project, Ignored: func(name string, _ bool) (bool, error) { return strings.HasPrefix(name, "configured"), nil }}
}

func TestWalk(t *testing.T) {
	files := map[string]string{
		".gitignore":     "\uFEFFdist/\r\n# a.js\r\n*.gen.js\r\n/top.js\r\n",
		"sub/.gitignore": "!keep.gen.js\nlocal.js",
		"bin/tool":       "#!/usr/bin/env -S node --flag\n", "bin/shell": "#!/bin/sh\nnode x", "bin/nodeish": "#!/bin/nodemon\n",
		"bundle.js": "/*! banner */\n" + strings.Repeat("function a(b){return b+1};", 100),
		"chunk.js":  strings.Repeat("function a(b){return b+1};", 100) + "\nconst text = '" + strings.Repeat("a ", 5000) + "';",
		"table.js":  "const data = [" + strings.Repeat("1,", 5000) + "];\nuse(data);",
		"old.js":    strings.Repeat("f(a);\r", 500),
	}
	for name := range strings.FieldsSeq(`a.js B.TSX c.Mjs types.d.ts x.min.js notes.md top.js local.js dist/a.js configured/a.js
		node_modules/m/a.js sub/top.js sub/local.js sub/keep.gen.js sub/lose.gen.js sub/dist/a.js .config/a.cts`) {
		files[name] = ""
	}
	walker := walkerOf(files)
	got, err := walker.Walk(".")
	want := Listing{
		Sources:    strings.Fields(".config/a.cts B.TSX a.js bin/tool c.Mjs local.js old.js sub/keep.gen.js sub/top.js table.js"),
		Minified:   []string{"bundle.js", "chunk.js", "x.min.js"},
		Unreadable: map[string]error{},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(err, diff)
	}
	for name := range files {
		if walker.Reaches(name) != slices.Contains(want.Sources, name) {
			t.Errorf("Reaches and Walk disagree on %s", name)
		}
	}
	for dir, want := range map[string]string{"sub": "sub/keep.gen.js sub/top.js", "dist": "dist/a.js", "node_modules/m": "node_modules/m/a.js"} {
		if got, err := walker.Walk(dir); strings.Join(got.Sources, " ") != want {
			t.Errorf("%s: got %q (%v), want %s", dir, got.Sources, err, want)
		}
	}
	walker.Limit = 5
	if _, err := walker.Walk("."); !errors.Is(err, ErrTooMany) {
		t.Errorf("past the limit: %v", err)
	}
}
