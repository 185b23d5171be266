package fence

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"webfetch/internal/sealed"
)

func TestTreeCannotSeeOrSignalOtherProcesses(t *testing.T) {
	inLab(t, func(l lab) {
		second := l.folder()
		check(unix.Mount("/proc", second, "", unix.MS_BIND|unix.MS_REC, ""))
		defer func() { _ = unix.Unmount(second, unix.MNT_DETACH) }()
		l.onEachPath(func(l lab) {
			other := l.start(l.command("cat"))
			pid := strconv.Itoa(other.Process.Pid)
			l.shut("ESRCH", "signal", pid)
			look := []string{"sh", "-c", `cat /proc/$0/comm $1/$0/comm 2>/dev/null; true`, pid, second}
			l.expect(l.command(look...), "cat\ncat")
			l.expect(l.fence(append([]string{"--"}, look...)...), "")
			l.expect(l.fence("--", "sh", "-c", `cat /proc/$$/comm; true`), "sh")
		})
	})
}

// Each command here has a session of its own, so its group holds only what the test starts.
func TestASignalToTheGroupStaysInTheTree(t *testing.T) {
	inLab(t, func(l lab) {
		const caller = `trap 'echo caller' USR1; "$@"; true`
		const tree = `trap 'echo self' USR1; mkfifo up; sh -c 'echo >up; exec sleep 3' & read _ <up; rm up
			kill -USR1 0 2>/dev/null || { echo refused; exit; }; wait $! 2>/dev/null; wait $! 2>/dev/null; kill -0 $! 2>/dev/null || echo gone`
		run := func(l lab, fenced bool) string {
			argv := []string{"sh", "-c", tree}
			if fenced {
				argv = l.fence(append([]string{"--"}, argv...)...).Args
			}
			return l.output(l.command(append([]string{"sh", "-c", caller, "caller"}, argv...)...))
		}
		for without, want := range map[string]string{"": "self\ngone", "landlock": "self\ngone", "landlock,supervisor": "refused"} {
			for _, l.notRoot = range []bool{false, true} {
				l.without = without
				if got := run(l, false); got != "self\ngone\ncaller" {
					l.Errorf("unfenced: %q", got)
				}
				if got := run(l, true); got != want {
					l.Errorf("without %q: got %q, want %q", without, got, want)
				}
			}
		}
		l.without = "landlock,patience"
		l.expect(l.fence("--", "sh", "-c", "kill -TERM 0; exec sleep 20"), "[signal: terminated]")
		// timeout(1) makes a group of its own, and signals that.
		l.without = "landlock"
		l.expect(l.fence("--", "sh", "-c", `timeout 0.1 sh -c 'sleep 20; true' | cat; echo done`), "done")
	})
}

func TestNothingOutlivesTheCommand(t *testing.T) {
	inLab(t, func(l lab) {
		const daemon = `exec 3<&0; setsid sh -c 'trap "" HUP TERM; echo up; read go <&3; echo alive' & read end <"$0"`
		l.onEachPath(func(l lab) {
			for _, c := range []struct {
				fenced, killed bool
				want           string
			}{{false, false, "alive"}, {false, true, "alive"}, {true, false, ""}, {true, true, ""}} {
				end := l.folder() + "/end"
				check(syscall.Mkfifo(end, 0o666))
				launch := l.command
				if c.fenced {
					launch = l.fence
				}
				cmd := l.start(launch("sh", "-c", daemon, end))
				cmd.expect("up")
				if c.killed {
					check(cmd.Process.Kill())
				} else {
					check(os.WriteFile(end, []byte("\n"), 0))
				}
				_ = cmd.Wait()
				if !c.fenced {
					cmd.say("go")
				}
				cmd.expect(c.want) // the output ends only with the last process that holds it
			}
			l.expect(l.fence("--", "sh", "-c", `pid=$(sh -c 'true & echo $!'); while test -e /proc/$pid; do :; done; echo reaped`), "reaped")
		})
	})
}

// The kernel lets a new /proc differ from the host's in none of these.
func TestTheTreeGetsAProcHoweverTheHostsIsMounted(t *testing.T) {
	inLab(t, func(l lab) {
		for _, flags := range []uintptr{unix.MS_NOATIME, unix.MS_STRICTATIME | unix.MS_NODIRATIME} {
			if err := unix.Mount("", "/proc", "", unix.MS_REMOUNT|unix.MS_BIND|flags, ""); err != nil {
				sealed.Unavailable(t, "only a real root can mount /proc otherwise")
			}
			l.expect(l.fence("--", "cat", "/proc/1/cmdline"), "keeper\x00"+KeeperStep+"\x00")
		}
	})
}

// Linux 6.12 to 7.0 get a ruleset that is about signals alone.
func TestLandlockForSignalsAloneLeavesFilesFree(t *testing.T) {
	if landlockABI() < abiSignals {
		t.Skip("this kernel's Landlock knows no signals")
	}
	root := folderOf(t, map[string]string{"a/file": "", "b/": ""})
	other := exec.Command("sleep", "60")
	check(other.Start())
	defer func() { _, _ = other.Process.Kill(), other.Wait() }()
	onThrowawayThread(func() {
		err := errors.Join(unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), applyLandlock(abiSignals, nil, nil))
		if err := errors.Join(err, os.Rename(root+"/a/file", root+"/b/file")); err != nil {
			t.Error(err)
		}
		wantError(t, "a signal", unix.Kill(other.Process.Pid, 0), "not permitted")
	})
}

func TestAnInterruptDuringTheSetUpIsNoticed(t *testing.T) {
	c := caughtSignals{queue: make(chan os.Signal, 3), fatal: []os.Signal{unix.SIGINT}}
	c.queue <- unix.SIGWINCH
	c.queue <- unix.SIGINT
	c.queue <- unix.SIGHUP
	if first, second := c.interruption(), c.interruption(); first != unix.SIGINT || second != 0 {
		t.Errorf("got %d, then %d", first, second)
	}
}
