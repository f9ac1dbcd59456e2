package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/looplint/looplint/internal/check"
)

// folder is a workspace folder, with the project root that `looplint check` would find from there.
type folder struct{ path, root string }

// ChangeFolders adds and removes workspace folders, and moves open files to the projects they now belong to.
func (w *Workspace) ChangeFolders(added, removed []protocol.WorkspaceFolder) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	defer w.prune()
	var failures []error
	for _, gone := range removed {
		w.folders = slices.DeleteFunc(w.folders, func(f folder) bool { return f.path == gone.URI.FsPath() })
	}
	for _, given := range added {
		if !given.URI.IsFile() {
			continue
		}
		path := given.URI.FsPath()
		root := check.FindRoot(path)
		_, err := w.project(root)
		if failures = append(failures, err); err == nil {
			w.folders = append(w.folders, folder{path, root})
		}
	}
	for _, f := range slices.Collect(maps.Values(w.files)) {
		if root, err := w.rootOf(f.URI); err == nil && root != f.project.root {
			w.remove(f.URI)
			f.Findings, f.Problems, f.labels = nil, nil, nil // their spans are named from the old root
			failures = append(failures, w.place(f))
		}
	}
	return errors.Join(failures...)
}

// isUntitled reports whether a buffer has no file. Neovim calls such a buffer "file://".
func isUntitled(address uri.URI) bool { return !address.IsFile() || address.Path() == "/" }

// rootOf finds the root of a file's project: that of the innermost folder around it, or else its own.
// An untitled buffer joins the first folder, so that it gets the same configuration.
func (w *Workspace) rootOf(address uri.URI) (string, error) {
	if isUntitled(address) {
		if len(w.folders) > 0 {
			return w.folders[0].root, nil
		}
		return w.scratchDir("untitled")
	}
	var innermost folder
	for _, f := range w.folders {
		if inner, err := filepath.Rel(f.path, address.FsPath()); err == nil && filepath.IsLocal(inner) && len(f.path) > len(innermost.path) {
			innermost = f
		}
	}
	if innermost.root == "" {
		return check.FindRoot(address.FsPath()), nil
	}
	return innermost.root, nil
}

// place adds a file to its project.
func (w *Workspace) place(f *file) error {
	root, err := w.rootOf(f.URI)
	if err != nil {
		return err
	}
	p, err := w.project(root)
	if err != nil {
		return err
	}
	name, inside := p.session.Name(f.URI.FsPath())
	if isUntitled(f.URI) {
		name = p.untitledName(f.language)
	} else if !inside {
		return fmt.Errorf("%s leads out of the project at %s", f.URI.FsPath(), root)
	}
	f.project, f.Session, f.Name = p, p.session, name
	w.files[f.URI], p.files = f, append(p.files, f)
	f.edited = true
	p.advance()
	p.session.SetText(name, f.Doc.Text())
	return nil
}

var extensions = map[protocol.LanguageKind]string{
	"typescript": ".ts", "typescriptreact": ".tsx", "tsx": ".tsx", "javascriptreact": ".jsx", "jsx": ".jsx",
}

// untitledName returns a name that hides no other file.
func (p *project) untitledName(language protocol.LanguageKind) string {
	for number := 1; ; number++ {
		name := fmt.Sprintf("untitled-%d%s", number, cmp.Or(extensions[language], ".js"))
		if _, err := os.Lstat(p.session.Path(name)); err != nil && p.file(name) == nil {
			return name
		}
	}
}

// prune stops the projects that no folder and no open file needs.
func (w *Workspace) prune() {
	for root, p := range w.projects {
		if len(p.files) == 0 && !slices.ContainsFunc(w.folders, func(f folder) bool { return f.root == root }) {
			p.stop()
			delete(w.projects, root)
		}
	}
}

// ScratchDir returns a private directory that is removed when the workspace ends.
func (w *Workspace) ScratchDir(name string) (string, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.scratchDir(name)
}

func (w *Workspace) scratchDir(name string) (dir string, err error) {
	if err := w.ctx.Err(); err != nil {
		return "", err
	}
	if w.scratch == "" {
		if w.scratch, err = os.MkdirTemp("", "looplint-"); err != nil {
			return "", err
		}
	}
	dir = filepath.Join(w.scratch, name)
	return dir, os.MkdirAll(dir, 0o700)
}
