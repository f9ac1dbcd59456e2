package lsp_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/looplint/looplint/internal/testenv"
)

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(text)
}

func TestDocsShowTheSetUpFiles(t *testing.T) {
	docs := read(t, testenv.Root(), "docs", "editors.md")
	contains(t, docs, read(t, testenv.Root(), "editors", "neovim", "looplint.lua"), read(t, testenv.Root(), "editors", "helix", "languages.toml"))
}

func TestNeovimShowsAFindingAndAppliesItsFix(t *testing.T) {
	t.Parallel()
	root, home := project(t, map[string]string{"a.js": fixable}), t.TempDir()
	must(t, os.Symlink(binary(t), filepath.Join(home, "looplint")))
	nvim := exec.Command(testenv.Program(t, "nvim"), "--headless", "-i", "NONE", "-n",
		"-u", filepath.Join(testenv.Root(), "editors", "neovim", "looplint.lua"),
		"-S", filepath.Join(testenv.Root(), "lsp", "testdata", "apply-fix.lua"), "a.js")
	nvim.Dir = root
	nvim.Env = append(os.Environ(), "PATH="+home+string(os.PathListSeparator)+os.Getenv("PATH"))
	for _, kind := range []string{"CONFIG", "DATA", "STATE", "CACHE"} {
		nvim.Env = append(nvim.Env, "XDG_"+kind+"_HOME="+home)
	}
	out, err := nvim.CombinedOutput()
	if err != nil {
		t.Fatalf("nvim: %v\n%s", err, out)
	}
	contains(t, string(out), fmt.Sprintf("microtask-starvation 3:%d\n", len("  if (!ready) /* 😀 */ ")))
	equal(t, "the saved file", read(t, root, "a.js"), strings.Replace(fixable, "process.nextTick", "setImmediate", 1))
}
