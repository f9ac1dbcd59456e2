package confirm

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"testing/fstest"
)

// project is the user's files as a confirmation run sees them. It notices when a data file is opened,
// since what the program computes from then on may give away that file's contents.
type project struct {
	fs.FS
	readData atomic.Bool
}

func (p *project) Open(name string) (fs.File, error) {
	file, err := p.FS.Open(name)
	if err == nil && !isSource(name) {
		if info, err := file.Stat(); err != nil || !info.IsDir() {
			p.readData.Store(true)
		}
	}
	return file, err
}

func (p *project) Stat(name string) (fs.FileInfo, error) { return fs.Stat(p.FS, name) }

func (p *project) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(p.FS, name) }

func (p *project) ReadLink(name string) (string, error) { return fs.ReadLink(p.FS, name) }

func (p *project) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(p.FS, name) }

// code is the project as modules are loaded from it: marked sources stand in for their originals.
type code struct {
	*project
	marked fstest.MapFS
}

func (c code) Open(name string) (fs.File, error) {
	if c.marked[name] != nil {
		return c.marked.Open(name)
	}
	return c.project.Open(name)
}

var sourceExtensions = []string{".js", ".cjs", ".mjs", ".jsx", ".ts", ".cts", ".mts", ".tsx"}

// isSource counts the manifests that every import reads as source too.
func isSource(name string) bool {
	base := strings.ToLower(path.Base(name))
	isManifest := base == "package.json" || strings.HasPrefix(base, "tsconfig") || base == "jsconfig.json"
	return isManifest || slices.Contains(sourceExtensions, path.Ext(base))
}
