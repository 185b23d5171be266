package fence

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// FuzzGitConfig holds that no key which git reads goes unseen.
func FuzzGitConfig(f *testing.F) {
	for _, seed := range []string{
		"[core]fsmonitor=x", "\uFEFF[Core]\r\n\tHooksPath = \"a;b\" # c\r\n", "[a]b=c\\\n[core]\nd", "[a \"x\\\"]\"]b\n[c.D]e=\\t",
		"[a]b=\"#\\\n\"\n;[c]\\\nd=1", "[core \"fsmonitor\x00\"]a=x", "a=b", "[a]b=\\", "[a]\rb=c\rd=e",
	} {
		f.Add(seed)
	}
	if _, err := exec.LookPath("git"); err != nil {
		f.Skip(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ours := parseGitConfig(text)
		git := exec.Command("git", "config", "--file", "-", "--list", "--name-only", "-z")
		git.Dir, git.Stdin = "/", strings.NewReader(text)
		keys, err := git.Output()
		if err != nil || ours[unreadable] != nil {
			return
		}
		for key := range strings.FieldsFuncSeq(string(keys), func(c rune) bool { return c == 0 }) {
			if ours[key] == nil && ours["."+key] == nil {
				t.Errorf("%q is not among %q", key, ours)
			}
		}
	})
}

func TestAChangeToGitsConfigIsJudgedByItsKeys(t *testing.T) {
	const old = "[core]\n\thooksPath = \" a;b\" \\\nc # d\n[alias]\nco = checkout\n"
	if got := parseGitConfig(old)["core.hookspath"]; !slices.Equal(got, []string{" a;b c"}) {
		t.Errorf("got %q", got)
	}
	for added, runs := range map[string]bool{
		"": false, "[a]b=c": false, "[branch \"x\"]remote=origin\nmerge=refs/heads/x": false, "[user]email=a": false,
		"[remote \"o\"]url=a\nfetch=b": false, "[pull]rebase": false, "[lfs]repositoryformatversion=0": false,
		"[core]fsmonitor=x": true, "[CORE]PAGER=x": true, "st=!x": true, "[core]hooksPath=": true, "[include]path=x": true,
		"[filter \"x\"]clean=x": true, "[diff \"x\"]textconv=x": true, "[remote \"o\"]uploadpack=x": true,
		"[credential]helper=x": true, "[submodule \"x\"]update=!x": true, "[broken": true,
		strings.Repeat("\n", maxSettingsBytes): true,
	} {
		changed := parseGitConfig(old + added).changedFrom(parseGitConfig(old))
		if slices.ContainsFunc(changed, mayRunCommands) != runs {
			t.Errorf("%.40q changes %q", added, changed)
		}
	}
}
