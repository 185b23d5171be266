package fence

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"webfetch/internal/sealed"
)

func TestOneUnixSocketIsAdmitted(t *testing.T) {
	inLabWith(t, true, func(l lab) {
		l.need("python3")
		l.Setenv("PATH", "/usr/local/bin:/usr/bin:/bin")
		l.onEachPath(admitsOneSocket)
		if l.webfetch32 != "" {
			l.webfetch, l.without = l.webfetch32, "landlock"
			l.run("386", admitsOneSocket)
		}
	})
}

func admitsOneSocket(l lab) {
	dir := l.folder()
	admitted, other := l.listen("unix", dir+"/admitted").Addr().String(), l.listen("unix", dir+"/other").Addr().String()
	check(os.Symlink("admitted", dir+"/link"))
	fenced := func(script string, flags ...string) string {
		cmd := l.fence(append(flags, "--allow-socket", dir+"/link", "--", "sh", "-c", script, l.probe)...)
		cmd.Dir = dir
		return strings.Join(strings.Fields(l.output(cmd)), " ")
	}
	l.shut("EACCES", "unix", admitted)
	l.expect(l.command(l.probe, "unix", other), "ok")
	const modes = `python3 -c 'import socket, os; s = socket.socket(socket.AF_UNIX); s.connect("link")
print(os.get_blocking(s.fileno()), os.get_inheritable(s.fileno()))'`
	script := `for path in "$PWD/admitted" link other missing; do "$0" unix "$path"; done; "$0" own-tcp 127.0.0.1:0; ` + modes
	if got := fenced(script); got != "ok ok EACCES ENOENT ok True False" {
		l.Error(got)
	}
	if got := fenced(`"$0" rename other admitted; "$0" rename other link; "$0" unix admitted`, "--write", "."); got != "EBUSY EBUSY ok" {
		l.Error(got)
	}
	if got := fenced(`ln -sf other admitted; "$0" unix admitted`); got != "EACCES" {
		l.Error("with a link in its place:", got)
	}
}

const sshd = "/usr/sbin/sshd"

// serveSSH gives the lab accounts and ssh settings of its own, and an sshd on its
// private address. It returns the home folders of root and of the other user.
func (l lab) serveSSH() (homes map[bool]string) {
	homes = map[bool]string{false: l.folder(), true: l.folder()}
	settings := l.folder()
	check(l.Cover("/etc/passwd", fmt.Appendf(nil, "root:*:0:0::%s:/bin/sh\nuser:*:%d:%[2]d::%s:/bin/sh\nsshd:*:4322:4322::/:/bin/false\n",
		homes[false], otherUser, homes[true])))
	check(unix.Mount("tmpfs", "/run", "tmpfs", 0, "mode=755"))
	check(unix.Mount("tmpfs", "/etc/ssh", "tmpfs", 0, "mode=755"))
	check(os.Mkdir("/run/sshd", 0o755))
	check(os.Mkdir("/etc/ssh/ssh_config.d", 0o755))
	// As on Fedora: a file of root's includes another, through a link.
	check(os.Symlink("policy.txt", settings+"/policy"))
	for path, text := range map[string]string{
		systemSSHConfig:                        "Include /etc/ssh/ssh_config.d/*.conf\n",
		"/etc/ssh/ssh_config.d/50-vendor.conf": "Match final all\n  Include " + settings + "/policy\n",
		settings + "/policy.txt":               "Ciphers aes128-ctr\nKexAlgorithms curve25519-sha256\nBatchMode yes\n",
		"/etc/ssh/sshd_config": "HostKey /etc/ssh/key\nPidFile none\nUsePAM no\nStrictModes no\nPasswordAuthentication no\n" +
			"ListenAddress " + sealed.Private + ":22\nListenAddress " + sealed.Private + ":2222\nSubsystem sftp internal-sftp\n",
	} {
		check(os.WriteFile(path, []byte(text), 0o644))
	}
	l.expect(l.command("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "/etc/ssh/key"), "")
	check(os.WriteFile("/etc/ssh/ssh_known_hosts", append([]byte("* "), must(os.ReadFile("/etc/ssh/key.pub"))...), 0o644))
	l.Name("git.example.com", sealed.Private)
	l.Name("behind.example.com", sealed.Private)
	l.background(l.command(sshd, "-D", "-E", settings+"/log"), "tcp", sealed.Private+":22")
	return homes
}

// background runs a server until the test ends, and returns when it listens.
func (l lab) background(cmd *exec.Cmd, network, addr string) {
	check(cmd.Start())
	l.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	l.eventually(cmd.Path+" listens", func() bool {
		conn, err := net.Dial(network, addr)
		return err == nil && conn.Close() == nil
	})
}

func TestGitOverSSH(t *testing.T) {
	inLabWith(t, true, func(l lab) {
		for _, program := range []string{"git", "ssh", sshd} {
			l.need(program)
		}
		if !strings.Contains(string(must(os.ReadFile("/proc/self/uid_map"))), "4294967295") {
			sealed.Unavailable(l.T, "sshd needs a real root")
		}
		l.Setenv("PATH", "/usr/bin:/bin")
		homes, runs := l.serveSSH(), 0
		l.onEachPath(func(l lab) {
			runs++
			s, agent := scene{l, homes[l.notRoot]}, filepath.Join(l.folder(), "agent")
			check(os.RemoveAll(s.dir + "/work"))
			s.outside(`rm -rf .ssh seed app.git; mkdir -m 700 .ssh work; repo seed; git clone -q --bare seed app.git
				ssh-keygen -q -t ed25519 -N '' -f .ssh/id_ed25519; cp .ssh/id_ed25519.pub .ssh/authorized_keys; umask 077; cat >.ssh/config <<END
Host alias
  HostName git.example.com
  Port 2222
  ControlMaster auto
  ControlPath ~/.ssh/master
Host behind.example.com
  ProxyJump git.example.com
Host own
  ProxyCommand sh -c 'echo own proxy >&2'
END`)
			l.background(l.command("ssh-agent", "-D", "-a", agent), "unix", agent)
			useAgent := "export SSH_AUTH_SOCK=" + agent + "; "
			s.outside(useAgent + `ssh-add -q ~/.ssh/id_ed25519`)

			const host, files = "--allow git.example.com:22=10.0.0.5 ", "--write . --hide ~/.ssh/id_ed25519 "
			flags, branch := host+files+"--allow-socket "+agent, fmt.Sprint("run", runs)
			l.expect(s.fenced(flags, useAgent+`if cat ~/.ssh/id_ed25519 2>/dev/null; then exit; fi; git clone -q git.example.com:app.git .
				head -c 2000000 /dev/urandom >large; git add large; `+commit+`; git push -q origin HEAD:`+branch), "second")
			l.expect(s.shell(l.command, `git -C ../app.git log -1 --format=%s `+branch), "second")
			l.expectWords(s.fenced(host+files, useAgent+`git fetch`), "Permission denied (publickey")
			l.expectWords(s.fenced("", `git fetch`), `"403 unregistered"`, "admit it with --allow git.example.com:22")

			for _, script := range []string{
				`git ls-remote alias:app.git`,
				`git ls-remote behind.example.com:app.git`,
				`git -c core.sshCommand='ssh -F /dev/null -i ~/.ssh/id_ed25519' ls-remote`,
				`GIT_SSH=/usr/bin/ssh git ls-remote`,
			} {
				l.expectWords(s.fenced(host+"--allow git.example.com:2222=10.0.0.5 --write .", script), "refs/heads/"+branch)
			}
			l.expectWords(s.fenced("", `ssh own`), "own proxy")
			l.expect(l.fence(append(strings.Fields(host), "--", "ssh", "-F", "/dev/null", "git.example.com", "echo", "in")...), "in")
			if l.webfetch32 != "" && runs == 4 {
				s.webfetch = l.webfetch32
				l.expectWords(s.fenced(flags, useAgent+`git ls-remote`), "refs/heads/"+branch)
			}
		})
	})
}

func TestIncludesAreFoundAsSSHFindsThem(t *testing.T) {
	root := folderOf(t, map[string]string{"a.conf": "", "b.conf": "", "with space": "", "c": "", "comment": ""})
	got := sshIncludes("Host c\n\tinclude *.conf \"with space\" # comment\r\nInclude="+root+"/c\n#Include comment\nInclude missing", root)
	if want := []string{root + "/a.conf", root + "/b.conf", root + "/with space", root + "/c"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
