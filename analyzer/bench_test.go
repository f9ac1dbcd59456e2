package analyzer_test

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/looplint/looplint/analyzer"
)

// corpus is the folder named by LOOPLINT_CORPUS, with its source files.
func corpus(b *testing.B) (fs.FS, []string) {
	root := os.Getenv("LOOPLINT_CORPUS")
	if root == "" {
		b.Skip("set LOOPLINT_CORPUS to a folder of real packages")
	}
	files := os.DirFS(root)
	var names []string
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && sourceName.MatchString(name) {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	return files, names
}

func BenchmarkCorpus(b *testing.B) {
	files, names := corpus(b)
	for b.Loop() {
		analyzer.New(files).Check(b.Context(), analyzer.Request{Files: names, Report: names})
	}
}

// BenchmarkEdit checks one file of about 2,000 lines again, with the corpus as the workspace.
func BenchmarkEdit(b *testing.B) {
	files, names := corpus(b)
	project := analyzer.New(files)
	project.Check(b.Context(), analyzer.Request{Files: names})
	for _, name := range names {
		data, err := fs.ReadFile(files, name)
		if lines := strings.Count(string(data), "\n"); err != nil || lines < 1700 || lines > 2300 {
			continue
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				project.Forget(name)
				project.Check(b.Context(), analyzer.Request{Files: names, Report: []string{name}})
			}
		})
	}
}
