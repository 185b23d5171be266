package fence

import (
	"os"
	"strings"
	"testing"
)

func TestProfile(t *testing.T) {
	golden, err := os.ReadFile("testdata/profile.sb")
	if err != nil {
		t.Fatal(err)
	}
	want := strings.ReplaceAll(string(golden), "\r\n", "\n")
	if got, err := Profile([]int{3128, 11434}, []string{"/Users/a/项目", `/a\") (allow network*) ("`}); got != want {
		t.Errorf("got (%v):\n%s", err, got)
	}
	network, _, _ := strings.Cut(want, "(deny file-write*)")
	if got, err := Profile([]int{3128, 11434}, nil); got != network {
		t.Errorf("with no folders, got (%v):\n%s", err, got)
	}
	for _, port := range []int{-1, 0, 65536} {
		if _, err := Profile([]int{port}, nil); err == nil {
			t.Errorf("port %d passed", port)
		}
	}
	for _, path := range []string{"", "relative", "/a\nb", "/a\x00", "/\xff"} {
		if _, err := Profile([]int{1}, []string{path}); err == nil {
			t.Errorf("path %q passed", path)
		}
	}
}
