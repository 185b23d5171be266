package fence

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"webfetch/internal/sealed"
)

const otherUser = 4321

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(err error) { must(0, err) }

// lab is a sealed namespace with the real binary and the probe in it. "The
// host" in these tests is that namespace.
type lab struct {
	*testing.T
	*sealed.World
	webfetch, probe string
	// The 386 builds, on amd64.
	webfetch32, probe32 string
	// without lists what the probe hides from webfetch.
	without string
	notRoot bool
}

func inLab(t *testing.T, body func(lab)) { inLabWith(t, false, body) }

func inLabWith(t *testing.T, with32 bool, body func(lab)) {
	l := lab{T: t, webfetch: sealed.Binary(t, runtime.GOARCH), probe: sealed.Program(t, "guard/fence/testdata/probe", runtime.GOARCH)}
	if with32 && runtime.GOARCH == "amd64" {
		l.webfetch32, l.probe32 = sealed.Binary(t, "386"), sealed.Program(t, "guard/fence/testdata/probe", "386")
	}
	sealed.Run(t, func(w *sealed.World) {
		l.World = w
		syscall.Umask(0)
		check(os.Chmod(w.Dir, 0o777))
		if out := l.output(l.fence("--", "true")); strings.Contains(out, "namespaces") {
			sealed.Unavailable(t, out)
		}
		body(l)
	})
}

func (l lab) run(name string, body func(lab)) {
	l.Run(name, func(t *testing.T) { l.T = t; body(l) })
}

// onEachPath runs body with the kernel's Landlock and with none, as root and not.
func (l lab) onEachPath(body func(lab)) {
	for _, without := range []string{"", "landlock"} {
		for _, notRoot := range []bool{false, true} {
			l.without, l.notRoot = without, notRoot
			l.run(fmt.Sprintf("without=%s,root=%v", without, !notRoot), body)
		}
	}
}

func (l lab) abi() int {
	if l.without != "" {
		return 0
	}
	return landlockABI()
}

// command runs argv unfenced, with a bare environment.
func (l lab) command(argv ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(l.Context(), time.Minute)
	l.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.WaitDelay = l.Dir, 10*time.Second
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + l.Dir}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	switch {
	case !l.notRoot:
	case strings.Contains(string(must(os.ReadFile("/proc/self/uid_map"))), "4294967295"):
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: otherUser, Gid: otherUser}
	default: // the namespace has one user only, who takes another number
		mapping := []syscall.SysProcIDMap{{ContainerID: otherUser, Size: 1}}
		cmd.SysProcAttr.Cloneflags, cmd.SysProcAttr.UidMappings, cmd.SysProcAttr.GidMappings = syscall.CLONE_NEWUSER, mapping, mapping
	}
	return cmd
}

func (l lab) fence(args ...string) *exec.Cmd {
	argv := []string{l.webfetch, "fence"}
	if l.without != "" {
		argv = append([]string{l.probe, "without", l.without}, argv...)
	}
	return l.command(slices.Concat(argv, args)...)
}

// output returns stdout and stderr, and the way of ending unless it is success.
func (l lab) output(cmd *exec.Cmd) string {
	out, err := cmd.CombinedOutput()
	if err != nil {
		out = fmt.Appendf(out, "[%v]", err)
	}
	return strings.TrimSpace(string(out))
}

func (l lab) expect(cmd *exec.Cmd, want string) {
	l.Helper()
	if got := l.output(cmd); got != want {
		l.Errorf("%q\n got: %s\nwant: %s", cmd.Args, got, want)
	}
}

func (l lab) expectWords(cmd *exec.Cmd, words ...string) {
	l.Helper()
	got := l.output(cmd)
	for _, word := range words {
		if !strings.Contains(got, word) {
			l.Errorf("%q\n got: %s\nwant in it: %s", cmd.Args, got, word)
		}
	}
}

// running is a started command whose output is read a line at a time.
type running struct {
	*exec.Cmd
	t     *testing.T
	lines *bufio.Scanner
	stdin *os.File
}

func (l lab) start(cmd *exec.Cmd) running {
	outReader, outWriter, err := os.Pipe()
	check(err)
	inReader, inWriter, err := os.Pipe()
	check(err)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = inReader, outWriter, outWriter
	check(cmd.Start())
	_, _ = inReader.Close(), outWriter.Close()
	l.Cleanup(func() { _, _, _ = inWriter.Close(), outReader.Close(), cmd.Wait() })
	check(outReader.SetReadDeadline(time.Now().Add(30 * time.Second)))
	return running{cmd, l.T, bufio.NewScanner(outReader), inWriter}
}

// line returns the next line, or "" at the end of the output.
func (r running) line() string {
	r.lines.Scan()
	check(r.lines.Err())
	return r.lines.Text()
}

func (r running) expect(want string) {
	r.t.Helper()
	if got := r.line(); got != want {
		r.t.Fatalf("%q said %q, want %q", r.Args, got, want)
	}
}

func (r running) say(line string) { must(r.stdin.WriteString(line + "\n")) }

// listen is a server of the host's. Its clients wait in the backlog.
func (l lab) listen(network, addr string) net.Listener {
	listener := must(net.Listen(network, addr))
	l.Cleanup(func() { _ = listener.Close() })
	return listener
}

// folder returns a new folder that every user can write to.
func (l lab) folder() string {
	dir := must(os.MkdirTemp(l.Dir, "d"))
	check(os.Chmod(dir, 0o777))
	return dir
}

func (l lab) file(content string, mode os.FileMode) string {
	path := filepath.Join(l.folder(), "file")
	check(os.WriteFile(path, []byte(content), mode))
	return path
}

func (l lab) need(program string) {
	if _, err := exec.LookPath(program); err != nil {
		sealed.Unavailable(l.T, program+" is not installed")
	}
}

func (l lab) eventually(what string, holds func() bool) {
	l.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			l.Fatal("never true:", what)
		}
	}
}
