//go:build linux

package deploy

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"webfetch/internal/sealed"
)

const (
	installedBinary = "/usr/local/bin/webfetch"
	// python is the system's: one on PATH may be out of other users' reach.
	python = "/usr/bin/python3"
)

// installSkill puts the skill in the sealed namespace, with binary as its program
// unless that is empty, and returns the command with which the runner starts it.
func installSkill(t *testing.T, w *sealed.World, binary string) []string {
	t.Helper()
	must(t, unix.Mount("tmpfs", filepath.Dir(installedBinary), "tmpfs", 0, "mode=755"))
	if binary != "" {
		must(t, os.WriteFile(installedBinary, []byte(binary), 0o755))
	}
	shim := filepath.Join(w.Dir, "fetch.py")
	must(t, os.WriteFile(shim, []byte(read(t, skillSource+"/scripts/fetch.py")), 0o644))
	return []string{python, "-I", "-B", shim}
}

// cleanCommand has the environment that the runner gives a script.
func cleanCommand(stdin string, argv ...string) *exec.Cmd {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdin = "/", strings.NewReader(stdin)
	cmd.Env = []string{"PATH=/usr/bin:/bin", "HOME=/nonexistent", "LANG=C.UTF-8"}
	return cmd
}

func TestShim(t *testing.T) {
	need(t, python)
	read(t, skillSource+"/scripts/fetch.py")
	sealed.Run(t, func(w *sealed.World) {
		const echo = "#!/bin/sh\necho \"$GOMAXPROCS $*\"; cat /proc/self/timerslack_ns -; exit 7"
		code := result{status: 2, stdout: "E_UNFETCHABLE\n"}
		for name, c := range map[string]struct {
			binary string
			want   result
		}{
			"a missing binary gives a code":               {"", code},
			"so does one that the kernel cannot run":      {"\x7fELF for another machine", code},
			"input and status pass, and arguments do not": {echo, result{status: 7, stdout: "1 --lang zh --page-size 7950\n4000000\n{}"}},
		} {
			t.Run(name, func(t *testing.T) {
				cmd := cleanCommand("{}", append(installSkill(t, w, c.binary), "--all")...)
				cmd.Env = append(cmd.Env, "GOMAXPROCS=64")
				if got := run(t, cmd); got != c.want {
					t.Errorf("got %+v, want %+v", got, c.want)
				}
			})
		}

		t.Run("importing it starts nothing and loads nothing", func(t *testing.T) {
			shim := installSkill(t, w, echo)[3]
			const script = `import sys
before = set(sys.modules)
exec(open(sys.argv[1]).read(), {"__name__": "fetch"})
print(*set(sys.modules) - before)`
			if got, want := run(t, cleanCommand("", python, "-I", "-c", script, shim)), (result{stdout: "\n"}); got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	})
}
