package fence

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestWrite(t *testing.T) {
	inLab(t, func(l lab) {
		l.onEachPath(func(l lab) {
			a, b, outside := l.folder(), l.folder(), l.file("kept", 0o666)
			link := filepath.Join(l.folder(), "link \xff")
			check(os.Symlink(b, link))
			fenced := func(script string) string {
				cmd := l.fence("--write", ".", "--write", link, "--", "sh", "-c", script, l.probe, a, b, outside)
				cmd.Dir = a
				return l.output(cmd)
			}
			const allowed = `mkdir x y && echo 1 >x/f && "$0" rename x/f y/f && mv y/f "$2" && cat "$2/f" "$3" && : >/dev/null && : >/dev/ptmx`
			if got := fenced(allowed); got != "ok\n1\nkept" {
				l.Errorf("inside the folders: %s", got)
			}
			for _, script := range []string{`echo x >"$3"`, `rm "$3"`, `mkdir "$3.d"`, `ln "$3" h && echo x >h`, `ln -s "$3" s && echo x >s`, `mv "$3" m`, `chmod 000 "$3"`, `touch -c "$3"`, `chmod 666 /dev/null`, `"$0" truncate "$3" | grep ok`} {
				if got := fenced(script); !strings.Contains(got, "[exit status") || string(must(os.ReadFile(outside))) != "kept" {
					l.Errorf("%s went through: %s", script, got)
				}
			}
			l.expect(l.fence("--", l.probe, "rename", outside, filepath.Join(b, "moved")), "ok")

			if l.abi() >= abiWrites {
				l.refuses(`mkdir work; mkfifo pipe`, "--write .", `true 1<>../pipe`)
			}

			log := l.file("", 0o666)
			cmd := l.fence("--write", a, "--", "sh", "-c", "echo reopened >/dev/stdout")
			cmd.Stdout = must(os.OpenFile(log, os.O_WRONLY, 0))
			if err := cmd.Run(); err != nil || string(must(os.ReadFile(log))) != "reopened\n" {
				l.Errorf("/dev/stdout is not writable: %v", err)
			}
		})
	})
}

// scene is a folder, also the home, that a script has furnished as the lab's user.
type scene struct {
	lab
	dir string
}

const gitSettings = `export GIT_CONFIG_NOSYSTEM=1 GIT_AUTHOR_NAME=a GIT_AUTHOR_EMAIL=a@example.com GIT_COMMITTER_NAME=a GIT_COMMITTER_EMAIL=a@example.com
repo() { git init -q -b main "$1"; git -C "$1" commit -q --allow-empty -m first; }
`

func (l lab) scene(setUp string) scene {
	l.Helper()
	s := scene{l, l.folder()}
	l.expect(s.shell(l.command, gitSettings+setUp), "")
	return s
}

// shell runs script in the scene's "work" folder, once there is one.
func (s scene) shell(launch func(...string) *exec.Cmd, script string, flags ...string) *exec.Cmd {
	cmd := launch(append(flags, "sh", "-ec", script, s.probe)...)
	cmd.Dir, cmd.Env = s.dir, append(cmd.Env, "HOME="+s.dir)
	if _, err := os.Stat(s.dir + "/work"); err == nil {
		cmd.Dir += "/work"
	}
	return cmd
}

func (s scene) fenced(flags, script string) *exec.Cmd {
	return s.shell(s.fence, gitSettings+script, append(strings.Fields(flags), "--")...)
}

// refuses checks that each script fails inside the fence, and then that the same
// succeeds without it, in a scene of its own.
func (l lab) refuses(setUp, flags string, scripts ...string) {
	l.Helper()
	s := l.scene(setUp)
	parent := []string{"sh", "-c", `"$@"; exit $?`, "parent"} // as the fence is the script's
	for _, script := range scripts {
		l.expect(s.fenced(flags, "if { "+script+"; } >/dev/null 2>&1; then echo went through; fi"), "")
		if l.without == "" { // the kernel path matters only to the fence
			l.expect(l.scene(setUp).shell(l.command, gitSettings+"{ "+script+"; } >/dev/null", parent...), "")
		}
	}
}

const commit = `echo text >file; git add file; git commit -qm second; git log -1 --format=%s`

func TestWhatRunsLaterStaysReadOnly(t *testing.T) {
	inLab(t, func(l lab) {
		l.need("git")
		l.need("unshare")
		l.onEachPath(func(l lab) {
			const plain = `repo work; touch work/.zshrc work/hosts`
			l.refuses(plain, "--write . --allow-file hosts --log log", `echo x >.git/hooks/pre-commit`, `echo >>.git/config`, `git config a.b c`,
				`mv .git old`, `mv .git/hooks old`, `rm .git/config`, `ln .git/config link`, `chmod 000 .git/hooks`, `echo x >>.zshrc`,
				`echo >>hosts`, `echo >>log`, `unshare -Um --propagation unchanged true`)
			l.refuses(plain, "--write .. --write .", `mv ../work ../old`, `echo >>.git/config`)
			l.refuses(`repo work; rm -r work/.git/hooks`, "--write .", `mkdir -p .git/hooks && echo x >.git/hooks/pre-commit`)
			l.refuses(`repo work; cd work; mkdir -p tools/hooks; rm -r .git/hooks; ln -s ../tools/hooks .git/hooks; touch lint; ln -s ../../lint tools/hooks/pre-push`,
				"--write .", `echo x >tools/hooks/pre-commit`, `rm .git/hooks`, `mv tools old`, `echo x >lint`)
			l.refuses(`repo work; git -C work config core.hooksPath 'my;hooks'`, "--write .", `mkdir -p 'my;hooks' && echo x >'my;hooks/pre-commit'`)
			l.refuses(`mkdir work; touch work/rc; ln -s work/rc .bashrc`, "--write .", `echo x >rc`)

			s := l.scene(plain)
			l.expect(s.fenced("--write .", commit+`; git gc -q; mkdir a; "$0" rename a .git/a`), "second\nok")
			l.expect(s.fenced("--write . --write .git/config", `git config a.b c; git config a.b; touch .git/config.worktree; ! touch .git/hooks/x 2>/dev/null`), "c")
			l.expect(s.fenced("--write . --write .git/hooks/update.sample", `echo >.git/hooks/update.sample; ! touch .git/hooks/x 2>/dev/null`), "")
			l.expect(s.fenced("--write . --write .git/hooks", `touch .git/hooks/x`), "")
			for _, setUp := range []string{`mkdir work`, `mkdir -p work/.git`} {
				l.expect(l.scene(setUp).fenced("--write .", `repo .; git config user.name c; git clone -q . copy; cd copy; `+commit), "second")
			}
		})
	})
}

func TestWorkTreesAndSubmodules(t *testing.T) {
	inLab(t, func(l lab) {
		l.need("git")
		l.onEachPath(func(l lab) {
			const linked, both = `repo main; git -C main worktree add -q ../work`, "--write . --write ../main/.git"
			l.refuses(linked, both, `echo gitdir: x >.git`, `rm .git`, `echo >>../main/.git/config`, `touch ../main/.git/hooks/x`,
				`echo x >../main/.git/worktrees/work/commondir`, `mv ../main/.git/worktrees ../main/.git/old`)
			l.refuses(linked, "--write . --write ..", `echo >>../main/.git/config`)
			l.expect(l.scene(linked).fenced(both, commit), "second")
			l.refuses(`repo work; git -C work worktree add -q inner`, "--write .", `echo gitdir: x >inner/.git`, `echo x >.git/worktrees/inner/commondir`)
			l.refuses(`git init -q -b main --bare work`, "--write .", `touch hooks/x`)

			const modules = `repo lib; repo work; cd work
for name in deps/lib unused; do git -c protocol.file.allow=always submodule -q add ../lib $name; done
git commit -qm modules; git rm -q unused`
			l.refuses(modules, "--write .", `echo gitdir: x >deps/lib/.git`, `mv deps old`, `git -C deps/lib config a.b c`, `touch .git/modules/unused/hooks/x`)
			s := l.scene(modules)
			l.expect(s.fenced("--write .", `cd deps/lib; `+commit), "second")
			l.expect(s.fenced("--write . --write .git/modules", `git -C deps/lib config user.name c; git submodule -q update`), "")
		})
	})
}

func TestNewStartUpFileIsSetAside(t *testing.T) {
	inLab(t, func(l lab) {
		l.need("git")
		l.onEachPath(func(l lab) {
			s := l.scene(`repo work`)
			l.expectWords(s.fenced("--write ~ --write .", `echo x >~/.zshenv; echo x >.bashrc; mkdir ~/.config`),
				`/.zshenv" is new, and could run outside the fence; it is now`)
			l.expect(s.shell(l.command, `test ! -e ~/.zshenv; test -d ~/.config; cat .bashrc ~/.zshenv.fenced-*`), "x\nx")
		})
	})
}

func TestClosedFolderInAWrittenOne(t *testing.T) {
	inLab(t, func(l lab) {
		l.notRoot = true // root can look inside
		s := l.scene(`mkdir -p work/.config; chmod 0 work/.config`)
		l.expectWords(s.fenced("--write .", "true"), "permission denied", "[exit status 125]")
		if os.Chown(s.dir+"/work/.config", otherUser+1, otherUser+1) != nil {
			l.Log("the namespace has no third user to give the folder to")
			return
		}
		l.expect(s.fenced("--write .", `"$0" rename .config old`), "EBUSY")
	})
}

func TestSharedMemoryIsTheTreesOwn(t *testing.T) {
	inLab(t, func(l lab) {
		check(syscall.Mount("tmpfs", sharedMemory, "tmpfs", 0, "mode=1777"))
		l.onEachPath(func(l lab) {
			s := l.scene(`cd /dev/shm; mkdir -p in/dir; touch in/file other`)
			l.expect(s.fenced("--write .", `touch /dev/shm/new; ls /dev/shm`), "new")
			l.expect(s.fenced("--write /dev/shm/in/dir --write /dev/shm/in/file", `cd /dev/shm/in; echo 1 >dir/f; echo 2 >file`), "")
			l.expect(s.fenced("--write /dev/shm", `cd /dev/shm; cat in/dir/f in/file; ls; rm -r in other`), "1\n2\nin\nother")
		})
	})
}
