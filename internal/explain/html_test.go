package explain

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/looplint/looplint/internal/testenv"
	"github.com/looplint/looplint/runner"
)

const racyProgram = `// </script><script>document.title = 'injected'</script><!--
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
process.nextTick(() => console.log('<img src="x" onerror="document.title = 1">'));
Promise.resolve().then(() => console.log('promise'));
`

// TestPageInChromium writes the pages that testdata/page.mjs drives.
func TestPageInChromium(t *testing.T) {
	chromium, node := testenv.Program(t, "chromium"), testenv.Nodes(t)[0]
	if _, err := os.Stat(filepath.Join(testenv.Root(), "node_modules", "playwright-core")); err != nil {
		testenv.Missing(t, "playwright-core (run npm ci)")
	}
	dir := t.TempDir()
	for page, program := range map[string]string{
		"race.html":    racyProgram,
		"starved.html": "setTimeout(() => {}, 5);\n(function again() { process.nextTick(again); })();",
	} {
		const name = "<b>a&.js"
		files := fstest.MapFS{name: {Data: []byte(program)}}
		report, err := runner.Explain(t.Context(), runner.Program{Files: files, Main: name}, runner.Options{MaxStall: 10 * time.Millisecond})
		if err != nil {
			t.Fatal(err)
		}
		var html strings.Builder
		if err := HTML(&html, report, files, Options{File: name}); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, page), []byte(html.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if output, err := exec.CommandContext(t.Context(), node, "testdata/page.mjs", chromium, dir).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
