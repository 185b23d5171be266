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
	const project = "/Users/a/项目"
	if got, err := profile([]int{3128, 11434}, files{
		layers:  []layer{{project, true}, {project + "/.git/config", false}, {`/a\") (allow network*) ("`, true}},
		pinned:  []string{project + "/.git"},
		hidden:  []string{"/Users/a/.ssh"},
		sockets: []string{"/private/tmp/agent"},
		absent:  []string{project + "/.git/commondir"},
	}); got != want {
		t.Errorf("got (%v):\n%s", err, got)
	}
	network, _, _ := strings.Cut(want, "(allow network-outbound (remote unix")
	if got, err := profile([]int{3128, 11434}, files{}); got != network {
		t.Errorf("with no folders, got (%v):\n%s", err, got)
	}
	for _, port := range []int{-1, 0, 65536} {
		if _, err := profile([]int{port}, files{}); err == nil {
			t.Errorf("port %d passed", port)
		}
	}
	for _, path := range []string{"", "relative", "/a\nb", "/a\x00", "/\xff"} {
		if _, err := profile([]int{1}, files{hidden: []string{path}}); err == nil {
			t.Errorf("path %q passed", path)
		}
	}
}
