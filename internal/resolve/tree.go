package resolve

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"syscall"

	esfs "github.com/ije/esbuild-internal/fs"

	"github.com/looplint/looplint/internal/source"
)

// tree shows a project to esbuild as a file system with the project at "/". esbuild's interface and its
// directory entries have unexported parts, so both are borrowed from its in-memory file system.
type tree struct {
	esfs.FS
	files fs.FS
	// esbuild asks for a directory again for every file that it looks for there.
	listings *memo[string, listing]
}

type listing struct {
	entries esfs.DirEntries
	links   []string // the names of the symbolic links among them
	err     error
}

// memo remembers the results of a function, for concurrent callers.
type memo[K comparable, V any] struct {
	mu      sync.RWMutex
	results map[K]V
}

func (m *memo[K, V]) get(key K, compute func(K) V) V {
	m.mu.RLock()
	result, known := m.results[key]
	m.mu.RUnlock()
	if known {
		return result
	}
	result = compute(key)
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.results == nil {
		m.results = map[K]V{}
	}
	m.results[key] = result
	return result
}

func newTree(files fs.FS) tree {
	return tree{esfs.MockFS(nil, esfs.MockUnix, "/"), files, new(memo[string, listing])}
}

func (t tree) ReadDirectory(dir string) (esfs.DirEntries, error, error) {
	found := t.listings.get(path.Clean(dir), t.list)
	if found.err != nil {
		return found.entries, syscall.ENOENT, found.err
	}
	return found.entries, nil, nil
}

func (t tree) list(dir string) listing {
	entries, err := fs.ReadDir(t.files, inProject(dir))
	if err != nil {
		return listing{err: err}
	}
	if len(entries) == 0 {
		return listing{entries: esfs.MakeEmptyDirEntries(dir)}
	}
	names := make(map[string]string, len(entries))
	var links []string
	for _, entry := range entries {
		if entry.Type()&fs.ModeSymlink != 0 {
			links = append(links, entry.Name())
		}
		name := path.Join(dir, entry.Name())
		if t.isDir(name, entry) {
			name += "/child" // the in-memory file system knows a directory only by a file in it
		}
		names[name] = ""
	}
	found, _, err := esfs.MockFS(names, esfs.MockUnix, "/").ReadDirectory(dir)
	return listing{found, links, err}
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
// It is empty if they lead out of the project.
func (r *Resolver) realPath(name string) string {
	done, rest := ".", name
	for links := 0; rest != ""; {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		target := r.readLink(done, part)
		if target == "" {
			done = path.Join(done, part)
			continue
		}
		if links++; links > maxLinks || path.IsAbs(target) {
			return ""
		}
		done, rest = ".", path.Join(done, target, rest)
	}
	if !fs.ValidPath(done) {
		return ""
	}
	return done
}

// readLink is empty for anything but a symbolic link.
func (r *Resolver) readLink(dir, name string) string {
	listed := r.tree.listings.get(path.Join("/", dir), r.tree.list)
	if listed.err == nil && !slices.ContainsFunc(listed.links, func(link string) bool { return strings.EqualFold(link, name) }) {
		return ""
	}
	target, _ := fs.ReadLink(r.tree.files, path.Join(dir, name))
	return target
}
