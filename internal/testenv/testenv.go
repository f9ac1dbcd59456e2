// Package testenv finds what tests need outside their own package: the repository, the looplint
// binary and programs such as Node.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// Root is the directory that holds go.mod.
var Root = sync.OnceValue(func() string {
	out, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		panic(err)
	}
	return filepath.Dir(strings.TrimSpace(string(out)))
})

// Missing skips a test that lacks something. With LOOPLINT_TEST_ALL=1, as in CI, it fails the test.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("LOOPLINT_TEST_ALL") == "1" {
		t.Fatalf("this test needs %s", what)
	}
	t.Skipf("this test needs %s", what)
}

// Program returns the path of a program on PATH.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name+" on PATH")
	}
	return path
}

// Nodes returns the Node binaries listed in LOOPLINT_TEST_NODES, or else the one on PATH.
func Nodes(t testing.TB) []string {
	t.Helper()
	if list := filepath.SplitList(os.Getenv("LOOPLINT_TEST_NODES")); len(list) > 0 {
		return list
	}
	return []string{Program(t, "node")}
}

// Binary returns the path of looplint built from this tree. Go's build cache keeps it.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := build()
	if err != nil {
		t.Fatalf("building looplint: %v\n%s", err, path)
	}
	return path
}

var build = sync.OnceValues(func() (string, error) {
	// "go run -n" would not link; "go tool -n" links into the cache and prints the path.
	cmd := exec.Command("go", "tool", "-n", "looplint")
	cmd.Dir = Root()
	out, err := cmd.CombinedOutput()
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	if err != nil {
		return string(out), err
	}
	return lines[len(lines)-1], nil
})
