package sealed

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// ModuleRoot returns the nearest folder, from the working one up, with a go.mod.
func ModuleRoot() (string, error) {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
	}
	return "", fmt.Errorf("not inside the webfetch checkout: %w", fs.ErrNotExist)
}

// Build compiles the main package in dir to the file out, as a release is built.
func Build(dir, goarch, out string) error {
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", out, ".")
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOARCH="+goarch)
	if said, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("go build in %s: %w\n%s", dir, err, said)
	}
	return nil
}

// Binary returns the path of a webfetch built for goarch that any user can run.
// Call it before [Run]: it builds outside the namespace, where modules can be
// downloaded. The build is kept under build/, so it is linked once per change.
func Binary(t testing.TB, goarch string) string {
	t.Helper()
	return Program(t, ".", goarch)
}

// Program is like [Binary], for the main package in a folder of the module.
func Program(t testing.TB, folder, goarch string) string {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the binary is tested end to end on Linux only")
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	root, err := ModuleRoot()
	check(err)
	// Packages are tested in parallel, so each has a file of its own.
	built := filepath.Join(root, "build", "test", folder, filepath.Base(os.Args[0])+"-"+goarch)
	if !Inside() {
		check(statSources(root))
		check(Build(filepath.Join(root, folder), goarch, built))
	}
	program, err := os.ReadFile(built)
	check(err)
	dir, err := publicTempDir()
	check(err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	path := filepath.Join(dir, filepath.Base(filepath.Join("webfetch", folder)))
	check(os.WriteFile(path, program, 0o755))
	return path
}

// statSources shows "go test" the files that the binary depends on. It would
// otherwise repeat a cached result after one of them has changed.
func statSources(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != root && (entry.Name()[0] == '.' || entry.Name() == "build" || entry.Name() == "node_modules"):
			return filepath.SkipDir
		case strings.HasSuffix(path, ".go"):
			_, err = os.Stat(path)
		}
		return err
	})
}

func publicTempDir() (string, error) {
	dir, err := os.MkdirTemp("", "sealed-")
	if err != nil {
		return "", err
	}
	return dir, os.Chmod(dir, 0o755)
}
