package fence

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// payload is what a fenced program would plant, and armed reports whether git runs it.
const payload = `[core]
fsmonitor = "touch $HOME/ran; false"
`

func (s scene) armed() bool {
	s.output(s.shell(s.command, gitSettings+"git status"))
	return os.Remove(s.dir+"/ran") == nil
}

func (s scene) read(name string) string {
	text, _ := os.ReadFile(s.dir + "/work/" + name)
	return string(text)
}

const plant = "plant() { cat >>\"$1\" <<'END'\n" + payload + "END\n}\n"

func TestCommondirCannotBeWritten(t *testing.T) {
	inLab(t, func(l lab) {
		l.need("git")
		l.onEachPath(func(l lab) {
			const redirect = plant + `cp -r .git x; mv x .git; rm -f .git/x/commondir; plant .git/x/config; echo x >.git/commondir`
			s := l.scene(`repo work`)
			l.expectWords(s.fenced("--write .", redirect), "Read-only file system")
			l.expect(s.shell(l.command, `test ! -e .git/commondir; rm -r .git/x`), "")
			if s.armed() {
				l.Error("git status ran the payload")
			}
			if l.expect(s.shell(l.command, redirect), ""); !s.armed() {
				l.Error("the probe does nothing even unfenced")
			}
			l.refuses(`repo work; git -C work config extensions.worktreeConfig true`, "--write .", `echo >.git/config.worktree`)

			// Two fences share the placeholder, git works beside it, and the last removes it.
			s = l.scene(`repo work`)
			first := l.start(s.fenced("--write .", `echo up; read go; { echo x >.git/commondir; } 2>/dev/null || echo held`))
			first.expect("up")
			l.expect(s.fenced("--write .", commit+`; git worktree add -q inner; git stash -q; git gc -q`), "second")
			l.expect(s.shell(l.command, `git status --short -uno; git rev-parse --show-toplevel; git worktree remove inner`), s.dir+"/work")
			first.say("go")
			first.expect("held")
			first.expect("")
			check(first.Wait())
			l.expect(s.shell(l.command, `ls .git | grep -e commondir -e fence || true`), "")

			// Where a placeholder would change what git does, the name is watched.
			s = l.scene(`git init -q --bare work`)
			l.expectWords(s.fenced("--write .", `git --git-dir=. rev-parse --is-bare-repository; echo x >commondir
				while test -e commondir; do sleep 0.01; done`), "true\n", `/commondir" is new`)
		})
	})
}

func TestSettingsThatRunCommands(t *testing.T) {
	var names []string
	for _, s := range settingsThatRun() {
		if s.anyFolder {
			names = append(names, s.name)
		}
	}
	each := `for name in ` + strings.Join(names, " ") + `; do `
	const write = `{ mkdir -p $(dirname $name) && echo x >>$name; } 2>/dev/null`
	inLab(t, func(l lab) {
		l.need("git")
		l.onEachPath(func(l lab) {
			count := each + write + ` && echo; done | wc -l`
			s := l.scene(`mkdir work; cd work; ` + each + write + `; done`)
			l.expect(s.fenced("--write .", count), "0")
			l.expect(s.shell(l.command, count), fmt.Sprint(len(names)))
			l.expect(s.fenced("--write . --write .mcp.json", `echo >>.mcp.json; touch .claude/notes`), "")

			// A missing one is set aside while the tree still runs.
			s = l.scene(`repo work`)
			l.expectWords(s.fenced("--write .", each+write+`; while test -e $name; do :; done; done; echo gone`),
				"gone", `/.mcp.json" is new`, `/.claude/settings.json" is new`)
			l.expect(s.shell(l.command, each+`test ! -e $name; done`), "")

			s = l.scene(`repo work; mkdir elsewhere; touch elsewhere/settings.json`)
			l.expectWords(s.fenced("--write .", `ln -s ../elsewhere .claude; mkdir -p a/b; touch a/mcp.json; mv a .cursor`),
				`/.claude" is new`, `/.cursor/mcp.json" is new`)
			l.expect(s.shell(l.command, `test ! -e .claude; test ! -e .cursor/mcp.json; ls ../elsewhere`), "settings.json")
			l.expectWords(s.fenced("--write .", `while :; do echo >.envrc; done`), "keeps coming back", "[exit status 137]")
			l.expect(s.fenced("--write . --write .envrc --write .gemini", `test ! -e .envrc; mkdir .gemini; touch .envrc .gemini/settings.json`), "")

			// An empty folder can be cloned into.
			const empty = `repo lib; touch lib/.envrc; git -C lib add .; git -C lib commit -qm envrc; mkdir work`
			s = l.scene(empty)
			l.expectWords(s.fenced("--write .", `git clone -q ../lib .`), `/.envrc" came with a new repository`)
			l.expect(s.shell(l.command, `git status --short`), "")
			l.expectWords(l.scene(`mkdir work`).fenced("--write .", `touch .envrc`), `/.envrc" is new`)
		})
	})
}

func TestNestedRepositories(t *testing.T) {
	inLab(t, func(l lab) {
		l.need("git")
		l.onEachPath(func(l lab) {
			l.refuses(`repo work; repo work/a/b/c; touch work/a/b/c/.envrc; git init -q --bare work/r.git
				git -C work config include.path ../shared; touch work/shared`, "--write .",
				`echo >>a/b/c/.git/config`, `touch a/b/c/.git/hooks/x`, `echo x >a/b/c/.git/commondir`, `echo >>a/b/c/.envrc`,
				`mv a z`, `touch r.git/hooks/x`, `echo >>shared`)

			s := l.scene(plant + `repo work; cd work; repo 1/2/3/old; repo 1/2/3/changed; plant 1/2/3/old/.git/config; sleep 0.02`)
			said := l.output(s.fenced("--write .", plant+`repo plain; repo added; git add added 2>/dev/null; plant added/.git/config
				repo 1/2/3/4/5/hooked; touch 1/2/3/4/5/hooked/.git/hooks/pre-commit; plant 1/2/3/changed/.git/config
				git init -q --bare bare; plant bare/config
				git init -q --separate-git-dir .git/apart pointer; plant .git/apart/config`))
			for _, name := range []string{"added", "1/2/3/4/5/hooked", "1/2/3/changed", "bare", "pointer"} {
				if !strings.Contains(said, fmt.Sprintf("the repository %q is new or changed", s.dir+"/work/"+name)) {
					l.Errorf("%s is not named", name)
				}
			}
			if strings.Count(said, "\n") != 4 || !strings.Contains(said, "core.fsmonitor") || !strings.Contains(said, "pre-commit") {
				l.Errorf("got:\n%s", said)
			}
			if !s.armed() {
				l.Error("the added repository was not worth naming")
			}
			if l.notRoot {
				l.expectWords(s.fenced("--write .", `repo shut/in; chmod 111 shut`), `/shut" cannot be listed`)
				check(os.Chmod(s.dir+"/work/shut", 0o755))
			}
		})
	})
}
