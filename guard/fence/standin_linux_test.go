package fence

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func TestEndsAsTheCommandEnds(t *testing.T) {
	inLab(t, func(l lab) {
		l.expect(l.fence("--", "sh", "-c", "exit 42"), "[exit status 42]")
		for _, sig := range []syscall.Signal{unix.SIGINT, unix.SIGQUIT, unix.SIGSEGV, unix.SIGKILL, unix.SIGPIPE, unix.SIGTERM, unix.SIGUSR1} {
			l.expect(l.fence("--", "sh", "-c", fmt.Sprintf("ulimit -c 0; kill -%d $$", sig)), "[signal: "+sig.String()+"]")
		}
		l.expectWords(l.fence("--", "no-such-command"), "not found", "[exit status 127]")
		l.expectWords(l.fence("--", l.file("", 0o644)), "permission denied", "[exit status 126]")
		l.expect(l.fence("--", l.file(`printf '[%s]' "$@"`, 0o755), "", "--", "\xff"), "[][--][\xff]")
		l.expect(l.fence("--", "sh", "-c", "ls /proc/$$/fd; true"), "0\n1\n2")
		l.expect(l.command("sh", "-c", `trap '' HUP; ulimit -Sn 99; "$0" fence -- sh -c 'kill -HUP $$; ulimit -Sn'`, l.webfetch), "99")

		cmd := l.fence("--", "sh", "-c", "env | grep -i -e _proxy -e ^kept | LC_ALL=C sort")
		cmd.Env = append(cmd.Env, "KEPT=1", "Https_Proxy=x", "NO_PROXY=*", "all_proxy=x", "NODE_USE_ENV_PROXY=0")
		l.expect(cmd, strings.NewReplacer("URL", "http://127.0.0.1:61080", "LOCAL", "127.0.0.1,localhost,::1", " ", "\n").Replace(
			"ALL_PROXY=URL HTTPS_PROXY=URL HTTP_PROXY=URL KEPT=1 NODE_USE_ENV_PROXY=1 NO_PROXY=LOCAL all_proxy=URL http_proxy=URL https_proxy=URL no_proxy=LOCAL"))

		l.notRoot = true
		l.expect(l.fence("--", "sh", "-c", "id -u; id -g"), fmt.Sprintf("%d\n%[1]d", otherUser))
	})
}

func TestEachSignalArrivesOnce(t *testing.T) {
	inLab(t, func(l lab) {
		cmd := l.start(l.fence("--", l.probe, "signals"))
		cmd.expect("ready")
		pid := cmd.Process.Pid
		for _, target := range []int{pid, -pid, pid} {
			for _, sig := range []syscall.Signal{unix.SIGINT, unix.SIGTERM, unix.SIGHUP, unix.SIGUSR1} {
				check(unix.Kill(target, sig))
				cmd.expect(unix.SignalName(sig))
			}
			// Signals are passed on in order, so a double would come before this one.
			check(unix.Kill(pid, unix.SIGALRM))
			cmd.expect("SIGALRM")
		}
		check(unix.Kill(pid, unix.SIGUSR2))
		cmd.expect("ok")
		check(cmd.Wait())

		cmd = l.start(l.fence("--publish", "8080", "--", l.probe, "signals"))
		cmd.expect("ready")
		check(cmd.Process.Kill())
		cmd.expect("") // the command has gone with the fence
	})
}

func TestJobControlUnderTmux(t *testing.T) {
	inLab(t, func(l lab) {
		l.need("tmux")
		l.need("bash")
		tmux := func(args ...string) string {
			return l.output(l.command(append([]string{"tmux", "-S", filepath.Join(l.Dir, "tmux"), "-f", "/dev/null"}, args...)...))
		}
		tmux("new-session", "-d", "-x", "200", "-y", "200", "bash --norc --noprofile")
		defer tmux("kill-server")
		screen := func() string { return tmux("capture-pane", "-p", "-J") }
		defer func() { l.Log(screen()) }()
		shows := func(text string, times int) {
			l.Helper()
			l.eventually(fmt.Sprintf("the screen shows %q %d times", text, times), func() bool { return strings.Count(screen(), text) == times })
		}
		enter := func(line string) { tmux("send-keys", line, "Enter") }
		inForeground := func(pid int) func() bool {
			return func() bool {
				stat := strings.Fields(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)))))
				return stat[2] != "T" && stat[4] == stat[7]
			}
		}

		enter(fmt.Sprintf(`sh -c 'echo $$ >pid; exec %s fence -- %s signals'`, l.webfetch, l.probe))
		shows("ready", 1)
		var pid int
		must(fmt.Sscan(string(must(os.ReadFile(filepath.Join(l.Dir, "pid")))), &pid))
		tmux("send-keys", "C-c")
		shows("SIGINT", 1)
		tmux("resize-window", "-x", "190")
		shows("columns 190", 1)
		for round := 1; round <= 2; round++ {
			tmux("send-keys", "C-z")
			shows("Stopped", round)
			enter("echo status=$?; fg")
			shows("status=148", round)
			l.eventually("the job is back", inForeground(pid))
		}
		check(unix.Kill(pid, unix.SIGUSR2))
		shows("\nok", 1)
		shows("SIGINT", 1)

		// A shell leaves a loop only if its child died of the interrupt.
		enter(fmt.Sprintf(`for i in 1 2; do %s fence -- sh -c 'echo sleep$((1+1)); exec sleep 100'; done`, l.webfetch))
		shows("sleep2", 1)
		tmux("send-keys", "C-c")
		enter("echo status=$?")
		shows("status=130", 1)

		// A background job that reads the terminal stops, and goes on in the foreground.
		enter(fmt.Sprintf(`%s fence -- sh -c 'read line; echo got-$line' & wait; fg`, l.webfetch))
		shows("Stopped", 3)
		enter("this")
		shows("got-this", 1)

		// A fenced shell runs jobs of its own, and gives the terminal back.
		enter(fmt.Sprintf(`PS1='in''ner ' %s fence --write . -- bash --norc; echo status=$?`, l.webfetch))
		shows("inner", 1)
		enter(`echo named-$((2+2)) >"$(tty)"`)
		shows("named-4", 1)
		enter(`sh -c 'echo sleep$((1+2)); exec sleep 100'`)
		shows("sleep3", 1)
		tmux("send-keys", "C-z")
		shows("Stopped", 4)
		enter("kill -9 %1; exec sh -c 'exit 7'")
		shows("status=7", 1)

		// A script reads the terminal again after a fenced shell, which has ended as it would unfenced.
		for i, shell := range []string{"dash", "bash --norc"} {
			enter(fmt.Sprintf(`sh -c 'PS1=own%d\> %s fence -- %s; echo left=$?; read line; echo got-$line'`, i, l.webfetch, shell))
			shows(fmt.Sprintf("own%d>", i), 1)
			enter(fmt.Sprint("exit ", 8+i))
			shows(fmt.Sprint("left=", 8+i), 1)
			enter(fmt.Sprint("back", i))
			shows(fmt.Sprint("got-back", i), 1)
		}

		// An editor suspends itself by a signal to its group.
		for i, without := range []string{"", l.probe + " without landlock"} {
			enter(fmt.Sprintf(`%s %s fence -- sh -c 'kill -TSTP 0; echo woke-$((%d+1))'`, without, l.webfetch, i))
			shows("Stopped", 5+i)
			shows(fmt.Sprint("woke-", i+1), 0)
			enter("fg")
			shows(fmt.Sprint("woke-", i+1), 1)
		}
	})
}
