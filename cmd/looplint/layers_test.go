package main

import (
	"os/exec"
	"strings"
	"testing"
)

// The table in docs/architecture.md says what each part never knows.
func TestImportsRunOneWay(t *testing.T) {
	const module = "github.com/looplint/looplint/"
	for part, forbidden := range map[string][]string{
		"analyzer":         {module + "runner", module + "internal/check", module + "internal/report", "github.com/dop251/goja", "go.lsp.dev"},
		"runner":           {module + "analyzer", module + "internal/check", "go.lsp.dev", "os/exec"},
		"internal/confirm": {module + "internal/check", module + "internal/replay"},
		"internal/check":   {module + "lsp", module + "internal/report", module + "internal/replay"},
		"lsp":              {module + "internal/batch", module + "internal/replay"},
	} {
		out, err := exec.Command("go", "list", "-deps", module+part).Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, prefix := range forbidden {
			if strings.Contains(string(out), "\n"+prefix) {
				t.Errorf("%s depends on %s", part, prefix)
			}
		}
	}
}
