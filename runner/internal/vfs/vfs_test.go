package vfs

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"testing/fstest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func read(f *FS, name string) (string, error) {
	file, err := f.Open(name, 0, 0)
	if err != nil {
		return "", err
	}
	data := make([]byte, file.Stat().Size)
	_, err = file.Read(data, 0)
	return string(data), err
}

func write(f *FS, name, text string, flags int) error {
	file, err := f.Open(name, writeOnly|create|flags, 0o666)
	if err == nil {
		_, err = file.Write([]byte(text), -1)
	}
	return err
}

// onDisk makes a project beside a secret. os.DirFS follows links anywhere, so only this package holds them in.
func onDisk(t *testing.T) (f *FS, dir string) {
	t.Helper()
	dir = t.TempDir()
	project := filepath.Join(dir, "project")
	check(t,
		os.MkdirAll(filepath.Join(project, "sub"), 0o755),
		os.WriteFile(filepath.Join(dir, "secret"), []byte("secret"), 0o644),
		os.WriteFile(filepath.Join(project, "sub", "data"), []byte("data"), 0o644),
		os.Symlink("../secret", filepath.Join(project, "relative")),
		os.Symlink(filepath.Join(dir, "secret"), filepath.Join(project, "absolute")),
		os.Symlink("..", filepath.Join(project, "up")),
		os.Symlink("sub/data", filepath.Join(project, "inside")),
		os.Symlink("cycle", filepath.Join(project, "cycle")),
	)
	return New(os.DirFS(project), stillClock), dir
}

func TestNothingOutsideTheProjectIsVisible(t *testing.T) {
	f, dir := onDisk(t)
	check(t, f.Symlink("../../secret", "/project/sub/made"))
	for name, want := range map[string]error{
		"/project/relative":                 errMissing,
		"/project/absolute":                 errMissing,
		"/project/up/secret":                errMissing,
		"/project/../secret":                errMissing,
		"/project/sub/../../../../secret":   errMissing,
		"/project/sub/made":                 errMissing,
		filepath.ToSlash(dir) + "/secret":   errMissing,
		"/project/cycle":                    errLoop,
		"/project/inside":                   nil,
		"/../project/up/project/sub/./data": nil,
	} {
		text, err := read(f, name)
		if !errors.Is(err, want) || (err == nil && text != "data") {
			t.Errorf("%s: read %q with error %v, want error %v", name, text, err, want)
		}
	}
}

func TestChangesNeverReachTheDisk(t *testing.T) {
	f, dir := onDisk(t)
	snapshot := func() map[string]string {
		files := map[string]string{}
		check(t, filepath.WalkDir(dir, func(name string, entry os.DirEntry, err error) error {
			files[name] = entry.Type().String()
			if entry.Type().IsRegular() {
				files[name] = string(must(os.ReadFile(name)))
			}
			return err
		}))
		return files
	}
	before := snapshot()
	check(t,
		write(f, "/project/inside", "+more", appendOnly),
		write(f, "/project/relative", "overwritten", truncate),
		f.Rename("/project/sub", "/project/moved"),
		f.Mkdir("/project/new", 0o777),
		f.Unlink("/project/up"),
	)
	if text := must(read(f, "/project/moved/data")); text != "data+more" {
		t.Errorf("the program reads %q", text)
	}
	check(t, f.RemoveAll("/project"))
	if after := snapshot(); !reflect.DeepEqual(before, after) {
		t.Errorf("the disk changed from %v to %v", before, after)
	}
}

func TestChangesListWhatWasWrittenAndRemoved(t *testing.T) {
	f := New(fstest.MapFS{"gone": {}, "kept": {Data: []byte("1")}}, stillClock)
	f.SeedFile("/etc/app/config", "{}")
	check(t,
		write(f, "/tmp/b", "same", 0), write(f, "/tmp/a", "same", 0), write(f, "/tmp/c", "diff", 0),
		f.Unlink("/project/gone"),
	)
	must(read(f, "/project/kept"))
	changes := f.Changes()
	if len(changes) != 4 || changes[0] != (Change{"/project/gone", "removed", 0}) || changes[1].Path != "/tmp/a" || changes[1].Size != 4 {
		t.Fatalf("changes are %v", changes)
	}
	if changes[1].Digest != changes[2].Digest || changes[1].Digest == changes[3].Digest {
		t.Errorf("digests do not follow content: %v", changes)
	}
	if f.Untouched("/project/gone/below") || !f.Untouched("/etc/app/config") {
		t.Error("a removed path must count as touched, and a seeded one must not")
	}
}

func TestOversizedFilesAreRefused(t *testing.T) {
	f, dir := onDisk(t)
	check(t, os.Truncate(filepath.Join(dir, "project", "sub", "data"), maxFileSize+1))
	if _, err := must(f.Open("/project/sub/data", 0, 0)).Read(make([]byte, 1), 0); !errors.Is(err, errTooLarge) {
		t.Errorf("reading gave %v", err)
	}
	if _, err := must(f.Open("/tmp/x", writeOnly|create, 0)).Write([]byte("x"), 1<<53); !errors.Is(err, errTooLarge) {
		t.Errorf("writing gave %v", err)
	}
}

var stillClock = Clock{Now: func() float64 { return 1 }}

func TestAFileIsInTheWayOfAFolderSpelledWithASlash(t *testing.T) {
	f, _ := onDisk(t)
	check(t, write(f, "/tmp/a", "", 0))
	if err := f.Mkdir("/tmp/a/", 0o777); !errors.Is(err, errExists) {
		t.Errorf("got %v, want EEXIST", err)
	}
}
