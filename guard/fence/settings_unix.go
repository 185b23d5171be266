//go:build linux || darwin

package fence

// setting is a file or folder that a program outside the fence would obey later.
type setting struct {
	name string
	// anyFolder says that it is obeyed in a project, and not only in the home folder.
	anyFolder bool
}

// settingsThatRun is the one table of them. docs/fence.md repeats it, and a test
// holds the two together. What lies in a git folder is found by following git.
func settingsThatRun() (table []setting) {
	for _, group := range []struct {
		anyFolder bool
		names     []string
	}{
		{false, []string{".profile", ".bashrc", ".bash_profile", ".bash_login", ".bash_logout", ".bash_aliases"}},
		{false, []string{".zshenv", ".zprofile", ".zshrc", ".zlogin", ".zlogout"}},
		{false, []string{".kshrc", ".cshrc", ".tcshrc", ".login", ".config/fish/config.fish", ".config/fish/conf.d"}},
		{false, []string{".gitconfig", ".config/git/config", ".ssh/config", ".ssh/rc", ".ripgreprc", ".claude.json"}},
		{true, []string{".gitmodules", ".husky", ".pre-commit-config.yaml", "lefthook.yml", ".envrc"}},
		{true, []string{".vscode", ".idea", ".zed", ".mcp.json"}},
		{true, []string{".claude/settings.json", ".claude/settings.local.json"}},
		{true, []string{".claude/commands", ".claude/agents", ".claude/hooks", ".claude/skills"}},
		{true, []string{".cursor/mcp.json", ".cursor/hooks.json", ".codex/config.toml", ".gemini/settings.json"}},
	} {
		for _, name := range group.names {
			table = append(table, setting{name, group.anyFolder})
		}
	}
	return table
}
