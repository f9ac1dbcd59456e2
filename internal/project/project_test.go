package project

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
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

func open(t *testing.T, root string, steady bool) *Files {
	files, err := Open(root)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(files.Close)
	if steady {
		files.AssumeSteady()
	}
	return files
}

func TestFilesStayInsideTheRoot(t *testing.T) {
	top := tree(t, "secret project/a.js project/src/b.js")
	for link, target := range map[string]string{
		"link": "../secret", "up": "..", "src/out": "../../secret", "src/in": "../a.js", "alias": "src",
	} {
		if err := os.Symlink(target, filepath.Join(top, "project", link)); err != nil {
			t.Skip(err)
		}
	}
	for _, steady := range []bool{false, true} {
		files := open(t, filepath.Join(top, "project"), steady)
		files.Set("new.js", Override{HasText: true, Text: "unsaved"})
		for name, want := range map[string]string{
			"a.js": "project/a.js", "new.js": "unsaved", "src/in": "project/a.js", "alias/b.js": "project/src/b.js",
			"link": "", "../secret": "", "up/secret": "", "src/out": "", "src/missing.js": "", "a.js/b.js": "",
		} {
			if got, err := files.ReadFile(name); string(got) != want || (err == nil) != (want != "") {
				t.Errorf("%s (steady: %v): got %q, %v", name, steady, got, err)
			}
		}
	}
}

func TestThreadsReadFromMoreDirectoriesThanAreHeld(t *testing.T) {
	var names []string
	for i := range 3 * mostHeld {
		names = append(names, fmt.Sprintf("d%d/index.js", i))
	}
	files := open(t, tree(t, strings.Join(names, " ")), true)
	var readers sync.WaitGroup
	for first := range mostHeld {
		readers.Go(func() {
			for _, name := range slices.Concat(names[first:], names) {
				if got, err := files.ReadFile(name); string(got) != name {
					t.Errorf("%s: got %q, %v", name, got, err)
				}
			}
		})
	}
	readers.Wait()
	if held := len(files.directories.held); held != mostHeld {
		t.Errorf("%d directories are open, want %d", held, mostHeld)
	}
}
