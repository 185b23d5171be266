package fence

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func wantError(t *testing.T, what string, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("%s: got %v, want %q", what, err, words)
	}
}

func channels(t *testing.T) (ours, theirs channel) {
	pair := must(socketpair())
	ours, theirs = must(openChannel(pair[0])), must(openChannel(pair[1]))
	t.Cleanup(func() { _, _ = ours.Close(), theirs.Close() })
	return ours, theirs
}

// noStdio has a step start with its standard descriptors closed.
var noStdio = [3]uintptr{^uintptr(0), ^uintptr(0), ^uintptr(0)}

func resolved(t *testing.T, policy Policy) (files, error) {
	f, release, err := resolveFiles(policy)
	t.Cleanup(release)
	return f, err
}

func plainFD() int { return must(unix.Open(os.DevNull, unix.O_RDONLY|unix.O_CLOEXEC, 0)) }

func ownListener(t *testing.T) *net.TCPListener {
	listener := must(net.ListenTCP("tcp4", net.TCPAddrFromAddrPort(loopback(0))))
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func TestAChannelIsAUnixSocket(t *testing.T) {
	_, err := openChannel(plainFD())
	wantError(t, "a file", err, "non-socket")
	_, err = openChannel(must(unix.Socket(unix.AF_INET, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)))
	wantError(t, "a TCP socket", err, "not a unix socket")
}

func TestAStepThatFailsIsExplained(t *testing.T) {
	_, err := startStep(t.TempDir()+"/missing", nil, noStdio, nil)
	wantError(t, "a missing program", err, "no such file")
	killed := must(startStep("/bin/sh", []string{"sh", "-c", "kill -KILL $$"}, noStdio, nil))
	wantError(t, "a killed step", killed.abandon(io.EOF), "signal: killed")
}

func TestAStepMustSendEachSocketThatWasPlanned(t *testing.T) {
	for name, p := range map[string]plan{"a listener": {listen: []netip.AddrPort{loopback(1)}}, "the socket maker": {publish: true}} {
		ours, theirs := channels(t)
		check(theirs.sendSocket(plainFD()))
		must(io.WriteString(theirs, "Fno room"))
		check(theirs.Close())
		for _, want := range []string{"non-socket", "no room"} {
			_, _, err := receive(&step{channel: ours}, p)
			wantError(t, name, err, want)
		}
	}
}

func TestAPublishedPortIsNotDialledWithoutASocketFromInside(t *testing.T) {
	ours, theirs := channels(t)
	check(theirs.Close())
	_, err := (&socketMaker{channel: ours}).dial(t.Context(), unix.AF_INET, ownListener(t).Addr().(*net.TCPAddr).AddrPort())
	wantError(t, "a maker that has gone", err, "no socket from inside")
}

func TestACommandThatCannotRunEndsAsInAShell(t *testing.T) {
	for err, want := range map[error]int{exec.ErrNotFound: 127, syscall.ENOENT: 127, fs.ErrPermission: 126} {
		if got := statusOfExec(err); got != want {
			t.Errorf("%v: status %d", err, got)
		}
	}
}

func TestTheProxyAvoidsPortsThatAreWantedInside(t *testing.T) {
	s := &site{Policy: Policy{Publish: []uint16{firstProxyPort}}}
	if got, err := s.proxyAddress([]netip.AddrPort{loopback(firstProxyPort + 1)}); err != nil || got != loopback(firstProxyPort+2) {
		t.Errorf("%v, %v", got, err)
	}
}

func TestTheSelfTestPassesOnlyOnARefusalByTheProfile(t *testing.T) {
	wantError(t, "no listener", proveSeatbelt(plan{}), "has no listener")
	// A socket that is bound and does not listen keeps the port ours, and refuses.
	fd := must(unix.Socket(unix.AF_INET, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0))
	defer closeFD(fd)
	check(unix.Bind(fd, &unix.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}))
	port := must(unix.Getsockname(fd)).(*unix.SockaddrInet4).Port
	wantError(t, "a closed port", proveSeatbelt(plan{canary: loopback(uint16(port))}), "proved nothing")
}

func TestAHostDoorStaysShutIfItIsClosedOrItsPortIsTaken(t *testing.T) {
	taken := &hostDoor{addr: ownListener(t).Addr().(*net.TCPAddr)}
	wantError(t, "a taken port", taken.resume(), "in use")
	closed := &hostDoor{addr: net.TCPAddrFromAddrPort(loopback(0))}
	closed.closed.Store(true)
	check(closed.resume())
	wantError(t, "a closed door", closed.current.Load().Close(), "closed")
}

func TestOnlyAConnectedStreamIsTiedToItsPeer(t *testing.T) {
	for kind, want := range map[int]bool{unix.SOCK_STREAM: true, unix.SOCK_DGRAM: false} {
		pair := must(unix.Socketpair(unix.AF_UNIX, kind|unix.SOCK_CLOEXEC, 0))
		if isTied(pair[0]) != want {
			t.Errorf("kind %d: want %v", kind, want)
		}
		closeFD(pair[0])
		closeFD(pair[1])
	}
}

func TestOutputLeftInThePipeIsDelivered(t *testing.T) {
	reader, writer, err := os.Pipe()
	check(err)
	defer func() { _ = writer.Close() }()
	must(writer.WriteString("last words"))
	check(reader.SetReadDeadline(time.Unix(1, 0)))
	var out bytes.Buffer
	if copyOutput(&out, reader); out.String() != "last words" {
		t.Errorf("%q", &out)
	}
}

func TestEmptyVariablesCountAsUnset(t *testing.T) {
	if got := javaOptions([]string{javaVariable}, loopback(1), "linux"); got != javaOptions(nil, loopback(1), "linux") {
		t.Errorf("%q", got)
	}
	if t.Setenv("HOME", ""); expandHome("~/.ssh") != "~/.ssh" {
		t.Error("with no home, ~ is taken for the root")
	}
}

func TestANewFileThatCannotBeSetAsideIsReported(t *testing.T) {
	name := strings.Repeat("a", 250) // its new name would be too long
	root := folderOf(t, map[string]string{name: ""})
	if notes := (files{layers: []layer{{root, true}}}).setAsideNew(root + "/" + name); !strings.Contains(fmt.Sprint(notes), "cannot be renamed") {
		t.Errorf("%q", notes)
	}
}

func TestKeepingHooksMakesAndUncoversNothingElse(t *testing.T) {
	root := folderOf(t, map[string]string{
		".git/HEAD": "ref: a", ".git/objects/": "", ".git/config": "[core]\nhooksPath = deep/er/hooks\nhooksPath = secret/hooks\n",
		".git/hooks/": "", "script": "", "secret/hooks/": "",
	})
	check(os.Symlink(root+"/script", root+"/.git/hooks/pre-commit"))
	f := must(resolved(t, Policy{Write: []string{root, root + "/.git/hooks"}, Hide: []string{root + "/secret"}}))
	if _, err := os.Stat(root + "/deep"); err == nil {
		t.Error("a folder was made on the way to missing hooks")
	}
	if !f.isWritable(root + "/script") {
		t.Error("what a hook links to is kept, though --write names the hooks")
	}
	if slices.ContainsFunc(f.layers, func(l layer) bool { return within(l.path, root+"/secret") }) {
		t.Errorf("a hidden folder is mounted again: %v", f.layers)
	}
}

// A path may go away between the making of a plan and the step.
func TestAPlanThatFailsHalfWayStopsTheStep(t *testing.T) {
	inLab(t, func(l lab) {
		gone, written := l.Dir+"/gone", []layer{{l.Dir, true}}
		for cause, p := range map[string]plan{
			gone + `": no such file`:  {files: files{hidden: []string{gone}}},
			gone + `1": no such file`: {files: files{layers: written, pinned: []string{gone + "1"}}},
			gone + `2": no such file`: {files: files{layers: []layer{{gone + "2", false}}}},
			"no such socket":          {files: files{sockets: []string{l.Dir}}},
			"cannot set ssh up":       {listen: []netip.AddrPort{loopback(8000)}, ssh: sshSetUp{"webfetch", []string{gone}}},
			"cannot listen":           {listen: []netip.AddrPort{loopback(8000), loopback(8000)}},
		} {
			p.line = []string{"/bin/true", "true"}
			child := must(startStep(l.webfetch, []string{"keeper", KeeperStep}, noStdio, namespaces()))
			child.sendPlan(p)
			_, _, err := receive(child, p)
			wantError(t, cause, child.abandon(err), cause)
		}
	})
}

func TestALandlockRuleThatCannotBeAddedIsAnError(t *testing.T) {
	fd, dir := plainFD(), t.TempDir()
	defer closeFD(fd)
	wantError(t, "a written folder", ruleset(fd).grantWrites([]layer{{dir, true}}), dir)
	wantError(t, "a device", ruleset(fd).grantWrites(nil), os.DevNull)
}

func TestACommandIsFoundAndRunAsByAShell(t *testing.T) {
	inLab(t, func(l lab) {
		l.expectWords(l.fence("--", l.file("#!/no/such/interpreter\n", 0o755)), "cannot run", "[exit status 127]")
		check(os.WriteFile(l.Dir+"/here", []byte("#!/bin/sh\necho ran"), 0o755))
		cmd := l.fence("--", "here")
		cmd.Env = []string{"PATH=."}
		l.expect(cmd, "ran")
	})
}
