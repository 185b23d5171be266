package fence

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"webfetch/internal/sealed"
)

func TestCoverageIsStatedInHelpAndDocs(t *testing.T) {
	const statement = "The fence covers the connections of the fenced process tree. It does not cover " +
		"the caller's own connections, or what an allowed host does with the data it is " +
		"sent. Without --write it does not cover changes to files, and it limits reading " +
		"only where --hide says. Whatever else the command writes, such as a Makefile or a " +
		"new repository, can act when you use it outside."
	help := must(exec.Command(sealed.Binary(t, runtime.GOARCH), "fence", "--help").Output())
	docs := must(os.ReadFile("../../docs/fence.md"))
	for name, text := range map[string][]byte{"--help": help, "docs/fence.md": docs} {
		if plain := strings.ReplaceAll(string(text), "`", ""); !strings.Contains(strings.Join(strings.Fields(plain), " "), statement) {
			t.Errorf("%s lacks the coverage statement", name)
		}
	}
	for _, s := range settingsThatRun() {
		if !strings.Contains(string(docs), "`"+s.name+"`") {
			t.Errorf("the docs lack %s", s.name)
		}
	}
	if !strings.Contains(string(docs), "has not been run on macOS") {
		t.Error("the docs must say that the macOS fence is untried")
	}
}
