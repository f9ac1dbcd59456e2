//go:build unix

package project

import (
	"path/filepath"
	"syscall"
	"testing"
)

func TestANamedPipeDoesNotBlockARead(t *testing.T) {
	top := tree(t, "src/a.js")
	if err := syscall.Mkfifo(filepath.Join(top, "src", "pipe"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, steady := range []bool{false, true} {
		for _, name := range []string{"src/pipe", "src/pipe/a.js"} {
			if got, err := open(t, top, steady).ReadFile(name); err == nil {
				t.Errorf("%s (steady: %v): got %q, want an error", name, steady, got)
			}
		}
	}
}
