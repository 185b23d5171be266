package fence

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"time"
)

func TestCommandNeverStartsWithoutItsFence(t *testing.T) {
	inLab(t, func(l lab) {
		marker := filepath.Join(l.Dir, "ran")
		l.listen("tcp", "127.0.0.1:8000")
		socket := l.listen("unix", l.folder()+"/socket").Addr().String()
		linked := l.file("", 0o644)
		check(os.Link(linked, linked+"2"))
		check(os.Symlink("loop", filepath.Join(l.Dir, "loop")))
		cases := []struct{ without, flags, cause string }{
			{"namespaces", "", "cannot create user, network and PID namespaces: operation not permitted; "},
			{"seccomp", "", "cannot install the seccomp filter"},
			{"pids", "", "cannot create user, network and PID namespaces"},
			{"proc", "", "cannot give the tree a /proc of its own"},
			{"inotify", "--write .", "fs.inotify.max_user_instances"},
			{"landlock,supervisor", "--allow-socket " + socket, "--allow-socket needs Linux"},
			{"", "--allow-socket missing", `--allow-socket "missing": no such file`},
			{"", "--allow-socket=", `--allow-socket "": no such file`},
			{"", "--allow-socket " + linked, "not a socket"},
			{"", "--hide " + filepath.Dir(socket) + " --allow-socket " + socket, "covers the socket"},
			{"mounts", "--write .", "Linux 5.12"},
			{"mounts", "--hide " + l.file("", 0o644), "Linux 5.12"},
			{"", "--hide missing", `--hide "missing": no such file`},
			{"", "--hide=", `--hide "": no such file`},
			{"", "--hide loop", "too many levels"},
			{"", "--hide ..", "where the command is to start"},
			{"", "--hide " + filepath.Dir(linked) + " --write " + linked, "to start or write"},
			{"", "--hide " + linked, "hard links"},
			{"", "--via 127.0.0.1:3128", `no proxy answers at 127.0.0.1:3128: connection refused; start "webfetch proxy`},
			{"", "--via 10.0.0.5:443", "loopback"},
			{"", "--via=", "loopback"},
			{"", "--via 127.0.0.1:8000 --allow example.com", "the running proxy decides"},
			{"", "--publish 8000", "--publish 8000: address already in use"},
			{"", "--publish 65536", "1 to 65535"},
			{"", "--publish 9000 --allow 127.0.0.1:9000", "clashes"},
			{"", "--write missing", `--write "missing": no such file`},
			{"", "--write=", `--write "": no such file`},
			{"", "--allow https://example.com", "not a URL"},
			{"", "--allow a.com touch --write .", "one value"},
			{"", "--allow-file " + l.file("a.com\n\nb.com:x\n", 0o644), "line 3"},
			{"", "--log missing/log", "--log: open missing/log"},
			{"", "--unknown", "--help"},
		}
		if landlockABI() >= abiWrites {
			cases = append(cases, struct{ without, flags, cause string }{"landlock-enforcement", "--write .", "cannot apply Landlock"})
		}
		for _, c := range cases {
			l.without = c.without
			l.expectWords(l.fence(append(strings.Fields(c.flags), "--", "touch", marker)...), c.cause, "[exit status 125]")
		}
		l.without = ""
		folderAsInput := l.fence("--", "touch", marker)
		folderAsInput.Stdin = must(os.Open(l.Dir))
		l.expectWords(folderAsInput, "is a folder", "[exit status 125]")

		for _, step := range []string{KeeperStep, ConnectStep} {
			l.expectWords(l.command(l.webfetch, step, "--", "/bin/touch", "touch", marker), "inner step", "[exit status 125]")
		}
		// Even given a channel and its leave, the step works only in new namespaces.
		pair := must(syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0))
		ours := must(openChannel(pair[0]))
		ours.sendPlan(plan{line: []string{"/bin/touch", "touch", marker}})
		must(ours.Write([]byte{msgGo}))
		byHand := l.command(l.webfetch, KeeperStep)
		byHand.ExtraFiles = []*os.File{os.NewFile(uintptr(pair[1]), "channel")}
		l.expect(byHand, "[exit status 125]")

		if _, err := os.Stat(marker); err == nil {
			l.Error("the command ran")
		}
		l.expect(l.fence("--", "touch", marker), "")
		must(os.Stat(marker))
	})
}

func TestRunningProxyOutlivesFencesAndItsDeathRefuses(t *testing.T) {
	inLab(t, func(l lab) {
		l.need("curl")
		const via = "127.0.0.1:3128"
		log, url := filepath.Join(l.Dir, "log"), l.Serve("/", page("hello\n"))
		startProxy := func() running {
			proxy := l.start(l.command(l.webfetch, "proxy", "--listen", via, "--allow", "example.com", "--log", log))
			proxy.expect(via)
			return proxy
		}
		proxy := startProxy()
		l.expect(l.fence("--via", via, "--", "sh", "-c", "echo $HTTPS_PROXY; curl -s "+url), "http://"+via+"\nhello")
		l.expect(l.fence("--via", "http://"+via, "--", "curl", "-s", "https://a.example.net"),
			"webfetch fence: refused a.example.net:443: admit it with --allow a.example.net:443\n[exit status 56]")
		if text := string(must(os.ReadFile(log))); !strings.Contains(text, `"verdict":"allow"`) || !strings.Contains(text, `"reason":"unregistered"`) {
			l.Errorf("the proxy's log lacks one of the two fences:\n%s", text)
		}

		shell := l.start(l.fence("--via", via, "--", "sh"))
		connecting := func(want string) func() bool {
			return func() bool { shell.say(l.probe + " tcp " + via); return shell.line() == want }
		}
		l.eventually("the proxy answers", connecting("ok"))
		shell.say("curl -sS " + url)
		shell.expect("hello")
		check(proxy.Process.Kill())
		l.eventually("connections are refused", connecting("ECONNREFUSED"))
		l.Seen()
		shell.say("curl -s " + url + "; echo $?")
		shell.expect("7")
		if seen := l.Seen(); len(seen.Lookups)+len(seen.Reached) > 0 {
			l.Errorf("curl went direct: %+v", seen)
		}

		time.Sleep(3 * revivalPoll) // the fence looks for it in vain a few times
		proxy = startProxy()
		l.eventually("the restarted proxy answers", connecting("ok"))
		shell.say("curl -sS " + url)
		shell.expect("hello")
		check(proxy.Process.Signal(syscall.SIGTERM))
		check(proxy.Wait())

		for _, addr := range []string{"0.0.0.0:3128", ":3128", "10.0.0.5:3128"} {
			l.expectWords(l.command(l.webfetch, "proxy", "--listen", addr), "loopback", "[exit status 2]")
		}
	})
}

func TestNamespaceAdviceNamesTheCause(t *testing.T) {
	for _, c := range []struct {
		errno                syscall.Errno
		setting, value, want string
	}{
		{syscall.EPERM, "apparmor_restrict_unprivileged_userns", "1", "Ubuntu 24.04"},
		{syscall.EACCES, "apparmor_restrict_unprivileged_userns", "1", "Ubuntu 24.04"},
		{syscall.EPERM, "apparmor_restrict_unprivileged_userns", "0", "container"},
		{syscall.ENOSPC, "apparmor_restrict_unprivileged_userns", "1", "max_user_namespaces"},
		{syscall.EPERM, "unprivileged_userns_clone", "0", "unprivileged_userns_clone=1"},
		{syscall.EINVAL, "none", "", "CONFIG_USER_NS"},
	} {
		var root fs.FS = fstest.MapFS{"proc/sys/kernel/" + c.setting: {Data: []byte(c.value + "\n")}}
		if got := explainNamespaces(root, c.errno); !strings.Contains(got.Error(), c.want) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
