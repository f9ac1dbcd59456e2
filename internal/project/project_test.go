package project

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func tree(t *testing.T, names string) string {
	top := t.TempDir()
	for name := range strings.FieldsSeq(names) {
		path := filepath.Join(top, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(name), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return top
}

func TestFindRoot(t *testing.T) {
	home := tree(t, `.git package.json looplint.json loose/a.js
		repo/.git repo/p/package.json repo/p/a.js repo/node_modules/m/package.json repo/node_modules/m/lib/a.js
		outer/package.json outer/p/package.json outer/p/src/a.js
		workspace/package.json workspace/yarn.lock workspace/p/package.json
		configured/looplint.json configured/p/looplint.json configured/p/package.json`)
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for path, want := range map[string]string{
		"loose/a.js": "loose", "repo/p/a.js": "repo", "repo/node_modules/m/lib/a.js": "repo/node_modules/m",
		"outer/p/src": "outer/p", "workspace/p": "workspace", "configured/p": "configured", ".": ".",
	} {
		if root, marked := FindRoot(filepath.Join(home, path)); root != filepath.Join(home, want) || marked == (want == "loose") {
			t.Errorf("%s: got %s (marked: %v), want %s", path, root, marked, want)
		}
	}
}

func TestFilesStayInsideTheRoot(t *testing.T) {
	top := tree(t, "secret project/a.js")
	if err := os.Symlink("../secret", filepath.Join(top, "project", "link")); err != nil {
		t.Skip(err)
	}
	files, err := Open(filepath.Join(top, "project"))
	if err != nil {
		t.Fatal(err)
	}
	defer files.Close()
	files.Set("new.js", Override{HasText: true, Text: "unsaved"})
	for name, want := range map[string]string{"a.js": "project/a.js", "new.js": "unsaved", "link": "", "../secret": ""} {
		if got, err := files.ReadFile(name); string(got) != want || (err == nil) != (want != "") {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}
