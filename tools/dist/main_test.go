package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
)

// checkout writes a tiny module of the project's shape, which builds in a moment.
func checkout(t *testing.T) string {
	t.Helper()
	root := t.TempDir()
	must(t, os.CopyFS(root, fstest.MapFS{
		"go.mod":              {Data: []byte("module webfetch\n\ngo 1.26\n")},
		"main.go":             {Data: []byte("package main\nimport \"webfetch/internal/cli\"\nfunc main() { cli.Run() }\n")},
		"internal/cli/cli.go": {Data: []byte("package cli\nvar version string\nfunc Run() { print(version) }\n")},
		"README.md":           {Data: []byte("read me")},
		"docs/usage.md":       {Data: []byte("use me")},
	}))
	return root
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestRelease(t *testing.T) {
	targets := []string{"linux/" + runtime.GOARCH, "windows/amd64"}
	out := t.TempDir()
	sums, err := release(checkout(t), out, "v1.2.3", targets)
	must(t, err)
	read := func(t *testing.T, name string) []byte {
		t.Helper()
		data, err := os.ReadFile(filepath.Join(out, name))
		must(t, err)
		return data
	}
	linux, windows := "webfetch-v1.2.3-linux-"+runtime.GOARCH, "webfetch-v1.2.3-windows-amd64"

	t.Run("another folder and other settings give the same bytes", func(t *testing.T) {
		t.Setenv("GOAMD64", "v3")
		t.Setenv("GOFLAGS", "-gcflags=-N")
		again, err := release(checkout(t), t.TempDir(), "v1.2.3", targets)
		must(t, err)
		if again != sums {
			t.Errorf("first:\n%ssecond:\n%s", sums, again)
		}
	})

	t.Run("the checksums are those of the files", func(t *testing.T) {
		want := ""
		for _, name := range []string{linux + ".tar.gz", windows + ".zip"} {
			want += fmt.Sprintf("%x  %s\n", sha256.Sum256(read(t, name)), name)
		}
		if got := string(read(t, "SHA256SUMS")); got != want {
			t.Errorf("got:\n%swant:\n%s", got, want)
		}
	})

	t.Run("the zip holds the program and the manual", func(t *testing.T) {
		data := read(t, windows+".zip")
		archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		must(t, err)
		must(t, fstest.TestFS(archive, windows+"/webfetch.exe", windows+"/README.md", windows+"/docs/usage.md"))
	})

	t.Run("the binary in the tar runs and knows its version", func(t *testing.T) {
		if runtime.GOOS != "linux" {
			t.Skip("runs a Linux binary")
		}
		stream, err := gzip.NewReader(bytes.NewReader(read(t, linux+".tar.gz")))
		must(t, err)
		archive := tar.NewReader(stream)
		header, err := archive.Next()
		must(t, err)
		if header.Name != linux+"/webfetch" {
			t.Fatalf("first member is %s", header.Name)
		}
		data, err := io.ReadAll(archive)
		must(t, err)
		binary := filepath.Join(t.TempDir(), "webfetch")
		must(t, os.WriteFile(binary, data, fs.FileMode(header.Mode)))
		if got, err := exec.Command(binary).CombinedOutput(); err != nil || string(got) != "v1.2.3" {
			t.Errorf("printed %q, %v", got, err)
		}
	})
}

func TestReleaseRefusesAVersionThatIsNoFileName(t *testing.T) {
	for _, version := range []string{"", "../v1", "v1 -X a=b"} {
		if _, err := release(".", t.TempDir(), version, nil); err == nil || !strings.Contains(err.Error(), "version") {
			t.Errorf("%q: got %v", version, err)
		}
	}
}
