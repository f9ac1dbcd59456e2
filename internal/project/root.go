// Package project says where a project begins, and gives a view of its files that cannot leave it.
package project

import (
	"os"
	"path/filepath"
)

// FindRoot returns the root of the project that holds a file or directory, given by an absolute
// path: its repository, or else the outermost directory with a looplint.json, or else the
// workspace or package. With none of these, marked is false and the root is the directory itself.
func FindRoot(path string) (root string, marked bool) {
	start := path
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		start = filepath.Dir(path)
	}
	for dir := start; filepath.Base(dir) != "node_modules" && (dir == start || !IsShared(dir)); dir = filepath.Dir(dir) {
		if IsRepository(dir) {
			return dir, true
		}
		if has(dir, "looplint.json") || has(dir, "package.json") && (root == "" || hasLockFile(dir)) {
			root = dir
		}
		if IsShared(dir) {
			break
		}
	}
	if root == "" {
		return start, false
	}
	return root, true
}

// IsShared reports whether a directory is the home directory or the top of a file system. A stray
// package.json or a repository of dotfiles there must not make everything below it one project.
func IsShared(dir string) bool {
	home, _ := os.UserHomeDir() // without one there is nothing to keep out of
	return dir == home || dir == filepath.Dir(dir)
}

// IsRepository reports whether a directory is the top of a Git work tree.
func IsRepository(dir string) bool { return has(dir, ".git") }

// hasLockFile tells the top of a workspace, whose packages share one lock file.
func hasLockFile(dir string) bool {
	return has(dir, "package-lock.json") || has(dir, "pnpm-lock.yaml") || has(dir, "yarn.lock")
}

func has(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

// Name returns the slash-separated path of a file from a root, and whether it is inside.
func Name(root, path string) (name string, inside bool) {
	relative, err := filepath.Rel(root, path)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}
