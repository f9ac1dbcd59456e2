package analyzer_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/looplint/looplint/analyzer"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/source"
	"github.com/looplint/looplint/internal/testenv"
)

// project is the text of each file.
type project map[string]string

var (
	sourceName = regexp.MustCompile(`\.[cm]?[jt]sx?$`)
	wantMarker = regexp.MustCompile(`(?m)[ \t]*// want ([a-z-]+)[ \t]*$`)
)

func (p project) fs() fstest.MapFS {
	files := fstest.MapFS{}
	for name, text := range p {
		files[name] = &fstest.MapFile{Data: []byte(wantMarker.ReplaceAllString(text, ""))}
	}
	return files
}

func (p project) sources() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p)), func(name string) bool { return !sourceName.MatchString(name) })
}

func (p project) check(t testing.TB) []finding.Finding {
	t.Helper()
	result := analyzer.New(p.fs()).Check(t.Context(), analyzer.Request{Files: p.sources(), Report: p.sources()})
	for _, problem := range result.Problems {
		t.Errorf("%s: %s", problem.File, problem.Message)
	}
	return result.Findings
}

// wanted lists the project's `// want RULE` markers.
func (p project) wanted() []string {
	var wanted []string
	for name, text := range p {
		for i, line := range strings.Split(text, "\n") {
			if match := wantMarker.FindStringSubmatch(line); match != nil {
				wanted = append(wanted, fmt.Sprintf("%s:%d %s", name, i+1, match[1]))
			}
		}
	}
	return slices.Sorted(slices.Values(wanted))
}

// located lists findings in the form of wanted.
func (p project) located(findings []finding.Finding) []string {
	var found []string
	for _, f := range findings {
		line := source.NewLines(string(p.fs()[f.File].Data)).Position(f.Start).Line
		found = append(found, fmt.Sprintf("%s:%d %s", f.File, line, f.Rule))
	}
	return slices.Sorted(slices.Values(found))
}

// cases reads testdata/hazards, where a case is a file or a folder, and the archives in this
// package's testdata, where a case is a file or the files of one folder.
func cases(t testing.TB) map[string]project {
	t.Helper()
	all := map[string]project{}
	add := func(group, name string, data []byte) {
		first, rest, inFolder := strings.Cut(name, "/")
		if !inFolder {
			rest = "app" + path.Ext(name)
		}
		if all[group+"/"+first] == nil {
			all[group+"/"+first] = project{}
		}
		all[group+"/"+first][rest] = string(data)
	}
	hazards := os.DirFS(filepath.Join(testenv.Root(), "testdata", "hazards"))
	err := fs.WalkDir(hazards, ".", func(name string, entry fs.DirEntry, err error) error {
		if group, rest, nested := strings.Cut(name, "/"); err == nil && nested && !entry.IsDir() {
			var data []byte
			data, err = fs.ReadFile(hazards, name)
			add(group, rest, data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	archives, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			add(strings.TrimSuffix(filepath.Base(name), ".txtar"), file.Name, file.Data)
		}
	}
	return all
}

func eachCase(t *testing.T, test func(*testing.T, project)) {
	all := cases(t)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		t.Run(name, func(t *testing.T) { test(t, all[name]) })
	}
}

func TestCases(t *testing.T) {
	eachCase(t, func(t *testing.T, p project) {
		if diff := cmp.Diff(p.wanted(), p.located(p.check(t))); diff != "" {
			t.Errorf("findings (-want +got):\n%s", diff)
		}
	})
}
