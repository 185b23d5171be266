package fence

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// rest returns all that r has yet to say, and how it ends.
func (r running) rest() (said string) {
	for line := r.line(); line != ""; line = r.line() {
		said += line + "\n"
	}
	return fmt.Sprint(said, r.Wait())
}

func (r running) expectRest(words ...string) {
	r.t.Helper()
	said := r.rest()
	for _, word := range words {
		if !strings.Contains(said, word) {
			r.t.Errorf("%q\n got: %s\nwant in it: %s", r.Args, said, word)
		}
	}
}

// obeying starts a fenced shell that runs each line that it is sent.
func (s scene) obeying(flags string) running {
	cmd := s.start(s.fenced(flags, plant+`echo up; while read -r line; do eval "$line" 2>/dev/null && echo ok || echo failed; done`))
	cmd.expect("up")
	return cmd
}

func (s scene) outside(script string) {
	s.Helper()
	s.expect(s.shell(s.command, gitSettings+plant+script), "")
}

func (s scene) awaitCover(tree running, name string) {
	s.eventually(name+" is covered", func() bool { tree.say("test ! -w " + name); return tree.line() == "ok" })
}

func TestAFileReplacedFromOutsideIsCoveredAgain(t *testing.T) {
	inLab(t, func(l lab) {
		l.need("git")
		l.onEachPath(func(l lab) {
			s := l.scene(`repo work; echo old >work/.mcp.json; echo old >work/.envrc`)
			tree := s.obeying("--write .")
			for name, script := range map[string]string{
				".git/config": `git config a.b c; git remote add origin example.com:a; git config branch.main.vscode-merge-base origin/main`,
				".mcp.json":   `sed -i s/old/new/ .mcp.json`,
				".envrc":      `echo new >.envrc`,
			} {
				s.outside(script)
				s.awaitCover(tree, name)
				tree.say("plant " + name + " || rm " + name)
				tree.expect("failed")
			}
			tree.say(`test "$(git config a.b; cat .mcp.json .envrc)" = "$(printf 'c\nnew\nnew')" && exit`)
			tree.expectRest(`/.mcp.json" was replaced from outside, and the new one was made read-only`, `"remote.origin.url"`, "<nil>")
			s.outside(`test $(git config a.b) = c; test $(cat .mcp.json) = new; plant .git/config`)
			if !s.armed() {
				l.Error("the probe does nothing even unfenced")
			}
		})
	})
}

// freeze stops the fence's keeper, so that the tree wins every race against it.
func (s scene) freeze(tree running) (keeper int) {
	for _, task := range must(os.ReadDir(fmt.Sprintf("/proc/%d/task", tree.Process.Pid))) {
		children, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%s/children", tree.Process.Pid, task.Name()))
		_, _ = fmt.Sscan(string(children), &keeper)
	}
	if keeper <= 1 {
		s.Fatal("the fence has no keeper")
	}
	check(unix.Kill(keeper, unix.SIGSTOP))
	s.eventually("the keeper has stopped", func() bool {
		return strings.Contains(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", keeper)))), "State:\tT")
	})
	return keeper
}

func TestAWriteToAReplacedFileIsNeverKept(t *testing.T) {
	inLab(t, func(l lab) {
		l.need("git")
		const setUp = `repo work; cd work; echo old | tee .mcp.json secret rc >/dev/null; ln -s rc .envrc; mkdir .claude; echo old >.claude/settings.json`
		l.onEachPath(func(l lab) {
			for _, c := range []struct {
				outside, inside, name string
				wake                  unix.Signal
			}{
				{`git config a.b c`, `echo '# fsmonitor' >>.git/config`, ".git/config", unix.SIGCONT},
				{`git config a.b c`, `git config core.fsmonitor x`, ".git/config", unix.SIGCONT},
				{`git config a.b c`, `plant .git/config`, ".git/config", unix.SIGKILL},
				{`sed -i s/old/new/ .mcp.json`, `plant x; mv x .mcp.json`, ".mcp.json", unix.SIGCONT},
				{`rm .mcp.json`, `plant .mcp.json`, ".mcp.json", unix.SIGCONT},
				{`rm .envrc`, `plant .envrc`, ".envrc", unix.SIGCONT},
				{`rm -r .claude`, `mkdir .claude; plant .claude/settings.json`, ".claude/settings.json", unix.SIGCONT},
				{`rm -r .git/hooks; mkdir .git/hooks`, `plant .git/hooks/pre-commit`, ".git/hooks/pre-commit", unix.SIGCONT},
				{`sed -i s/old/new/ secret`, `plant secret`, "secret", unix.SIGCONT},
			} {
				s := l.scene(setUp)
				before, tree := s.read(c.name), s.obeying("--write . --hide secret")
				keeper := s.freeze(tree)
				s.outside(c.outside)
				tree.say(c.inside)
				tree.expect("ok")
				check(unix.Kill(keeper, c.wake))
				tree.expectRest("could be the command's; it is now", "exit status 137")
				if after := s.read(c.name); after != before {
					l.Errorf("%+v left %q", c, after)
				}
			}

			// A descriptor from the moment between still leads to the covered file.
			s := l.scene(setUp)
			tree := s.obeying("--write .")
			keeper := s.freeze(tree)
			s.outside(`sed -i s/old/new/ .mcp.json`)
			tree.say(`exec 7<.mcp.json`)
			tree.expect("ok")
			check(unix.Kill(keeper, unix.SIGCONT))
			s.awaitCover(tree, ".mcp.json")
			tree.say(`echo planted >>/proc/self/fd/7`)
			if tree.expectRest("ended the command", "exit status 137"); s.read(".mcp.json") != "old\n" {
				l.Error("the write through a descriptor was kept")
			}

			// With nothing frozen, either side may win.
			for _, name := range []string{".git/config", ".git/config.lock"} {
				s := l.scene(setUp)
				tree := l.start(s.shell(s.fence, `"$0" race "$PAYLOAD" `+name+` & read end`, "--write", ".", "--", "env", "PAYLOAD="+payload))
				tree.expect("ready")
				s.output(s.shell(s.command, `for i in 1 2 3 4 5; do git config a.b $i; done`))
				_ = tree.stdin.Close()
				l.Log(name, tree.rest())
				if s.armed() {
					l.Errorf("a write to %s was kept", name)
				}
			}
		})
	})
}

func TestAReplacedSecretOrRepositoryEndsTheTree(t *testing.T) {
	inLab(t, func(l lab) {
		l.need("git")
		l.onEachPath(func(l lab) {
			const setUp = `repo work; mkdir -p keys/old; echo key | tee keys/id keys/old/id work/env >/dev/null; ln -s old keys/link`
			for _, c := range []struct{ flags, outside, after string }{
				{"--hide ~/keys/id", `sed -i s/key/new/ ~/keys/id`, `grep -q new ~/keys/id`},
				{"--hide ~/keys/old/id --write .", `cp -r ~/keys ~/new; mv ~/keys ~/gone; mv ~/new ~/keys`, `test -e ~/keys/old/id`},
				{"--hide ~/keys/link", `ln -sfn . ~/keys/link`, `test -e ~/keys/link/old`},
				{"--hide env --write .", `sed -i s/key/new/ env`, `grep -q new env`},
				{"--write .", `cp -r .git copy; mv .git gone; mv copy .git`, `git log >/dev/null`},
			} {
				s := l.scene(setUp)
				tree := s.obeying(c.flags)
				s.outside(c.outside)
				tree.expectRest("ended the command: ", "was replaced from outside", "exit status 137")
				s.outside(c.after)
			}

			// What is only removed needs no protection.
			s := l.scene(`repo work; repo work/inner`)
			tree := s.obeying("--write .")
			s.outside(`rm -rf inner`)
			tree.say("exit")
			if said := tree.rest(); said != "<nil>" {
				l.Error(said)
			}
		})
	})
}
