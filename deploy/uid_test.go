//go:build linux && amd64

package deploy

import (
	"bufio"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"webfetch/internal/sealed"
)

// apiClient sends its stdin to the socket that it is given, and prints the answer.
const apiClient = `
import socket, sys
s = socket.socket(socket.AF_UNIX)
s.connect(sys.argv[1])
s.sendall(sys.stdin.buffer.read())
s.shutdown(socket.SHUT_WR)
sys.stdout.buffer.write(s.makefile("rb").read())`

// The swap in docs/deployment.md changes three things: the runner's uid, the
// owner of its work folder, and the mode of its socket's folder. They are
// enough, and each is needed.
func TestTheRunnerWithAUserOfItsOwn(t *testing.T) {
	standIn := read(t, "testdata/runner.py")
	inRunner(t, func(w *sealed.World, shim []string) {
		shared, own, stranger := spareID(1), spareID(2), spareID(3) // 10001, 10002, and neither
		occupy(t, shared, 20)                                       // the API and the web server
		request := fmt.Sprintf(`{"url": %q}`, serveLog(w, 10))

		for name, c := range map[string]struct {
			uid, workOwner int
			socketFolder   fs.FileMode
			client         int
			want           string
		}{
			"after the swap the API gets its page": {own, own, 0o775, shared, "# Tides\n"},
			"and another group is still kept out":  {own, own, 0o775, stranger, "client: PermissionError"},
			"with the shared uid, no task is left": {shared, shared, 0o755, shared, "E_TIMEOUT\n"},
			"with the old socket folder":           {own, own, 0o755, shared, "runner: PermissionError"},
			"with the old work folder":             {own, shared, 0o775, shared, "runner: PermissionError"},
		} {
			t.Run(name, func(t *testing.T) {
				work := ownedFolder(t, w, c.workOwner, shared, 0o755)
				socket := filepath.Join(ownedFolder(t, w, shared, shared, c.socketFolder), "runner.sock")
				// The volume outlives a container, with the socket of the last one in it.
				must(t, unix.Mknod(socket, unix.S_IFSOCK|0o660, 0))
				must(t, os.Chown(socket, shared, shared))

				var log strings.Builder
				runner := cleanCommand("", slices.Concat(asUser(c.uid, shared, python, "-c", standIn, socket, work), underLimits("as"), shim)...)
				runner.Stderr = &log
				started, err := runner.StdoutPipe()
				must(t, err)
				startUntilCleanup(t, runner)
				_, _ = bufio.NewReader(started).ReadString('\n') // or it has died

				answer := run(t, cleanCommand(request, asUser(c.client, c.client, python, "-c", apiClient, socket)...))
				got := answer.stdout
				if strings.HasPrefix(c.want, "runner: ") && got == "" {
					_ = runner.Wait() // it is on its way out
					got = "runner: " + lastLine(log.String())
				} else if answer.status != 0 {
					got = "client: " + lastLine(answer.stderr)
				}
				if !strings.HasPrefix(got, c.want) {
					t.Errorf("got %.200q, want %q", got, c.want)
				}
			})
		}
	})
}

func ownedFolder(t *testing.T, w *sealed.World, uid, gid int, mode fs.FileMode) string {
	t.Helper()
	dir, err := os.MkdirTemp(w.Dir, "")
	must(t, err)
	must(t, os.Chown(dir, uid, gid))
	must(t, os.Chmod(dir, mode))
	return dir
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndex(text, "\n")+1:]
}
