//go:build race

package lsp_test

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// TestMain puts the server under the race detector too. `go tool`, which builds the usual binary, ignores -race.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "looplint-race-")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)
	if out, err := exec.Command("go", "build", "-race", "-o", dir, "../cmd/looplint").CombinedOutput(); err != nil {
		log.Panicf("building looplint: %v\n%s", err, out)
	}
	binary = func(testing.TB) string { return filepath.Join(dir, "looplint") }
	raced = true
	m.Run()
}
