package resolve

import (
	"io/fs"
	"path"
	"strings"
	"syscall"

	esfs "github.com/ije/esbuild-internal/fs"

	"github.com/looplint/looplint/internal/source"
)

// tree shows a project to esbuild as a file system with the project at "/". esbuild's interface and its
// directory entries have unexported parts, so both are borrowed from its in-memory file system.
type tree struct {
	esfs.FS
	files fs.FS
}

func newTree(files fs.FS) tree {
	return tree{esfs.MockFS(nil, esfs.MockUnix, "/"), files}
}

func (t tree) ReadDirectory(dir string) (esfs.DirEntries, error, error) {
	dir = path.Clean(dir)
	entries, err := fs.ReadDir(t.files, inProject(dir))
	if err != nil {
		return esfs.DirEntries{}, syscall.ENOENT, err
	}
	if len(entries) == 0 {
		return esfs.MakeEmptyDirEntries(dir), nil, nil
	}
	listing := make(map[string]string, len(entries))
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if t.isDir(name, entry) {
			name += "/child" // the in-memory file system knows a directory only by a file in it
		}
		listing[name] = ""
	}
	return esfs.MockFS(listing, esfs.MockUnix, "/").ReadDirectory(dir)
}

func (t tree) isDir(name string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.IsDir()
	}
	info, err := fs.Stat(t.files, inProject(name))
	return err == nil && info.IsDir()
}

func (t tree) ReadFile(name string) (string, error, error) {
	text, err := source.Read(t.files, inProject(name))
	if err != nil {
		return "", syscall.ENOENT, err
	}
	return text, nil, nil
}

// inProject turns esbuild's absolute path into an io/fs path.
func inProject(name string) string {
	return path.Join(".", name)
}

// maxLinks is the number of symbolic links that Linux follows in one path.
const maxLinks = 40

// realPath follows the symbolic links in name. Node does so before it looks for a module's own
// dependencies, which pnpm's layout and workspaces rely on.
func realPath(files fs.FS, name string) (string, bool) {
	done, rest := ".", name
	for links := 0; rest != ""; {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		target, err := fs.ReadLink(files, path.Join(done, part))
		if err != nil {
			done = path.Join(done, part)
			continue
		}
		if links++; links > maxLinks || path.IsAbs(target) {
			return "", false
		}
		done, rest = ".", path.Join(done, target, rest)
	}
	return done, fs.ValidPath(done)
}
