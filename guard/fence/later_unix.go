//go:build linux || darwin

package fence

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// This file knows which files in a written folder a shell or git would obey
// later, outside the fence.

// maxSettingsBytes bounds the reading of a file that an earlier run may have made.
const maxSettingsBytes = 1 << 20

func startUpFiles() []string {
	return []string{
		".profile", ".bashrc", ".bash_profile", ".bash_login", ".bash_logout", ".bash_aliases",
		".zshenv", ".zprofile", ".zshrc", ".zlogin", ".zlogout", ".kshrc", ".cshrc", ".tcshrc", ".login",
		".config/fish/config.fish", ".config/fish/conf.d", ".gitconfig", ".config/git/config",
	}
}

func (v *resolver) keepWhatRunsLater() {
	// The home folder's files may be links into a written one.
	if home := follow("/", "~"); home.err == nil {
		for _, name := range startUpFiles() {
			v.reserve(follow(home.end, name))
		}
	}
	for _, top := range v.written {
		for _, name := range startUpFiles() {
			v.keep(follow(top, name))
		}
		v.keepWorkTree(top)
		if isGitFolder(top) {
			v.keepGitFolder(top, top)
		}
	}
}

// keepWorkTree finds the repository of tree, if it has one, and its submodules'.
func (v *resolver) keepWorkTree(tree string) {
	git := follow(tree, ".git")
	if target, isFile := strings.CutPrefix(readSettings(git.end), "gitdir:"); isFile || git.err != nil {
		v.keep(git)
		if isFile {
			v.pin(git.passed)
			git = follow(tree, strings.TrimSpace(target))
		}
	}
	if git.err != nil || v.visited[git.end+"\x00"+tree] {
		return
	}
	v.visited[git.end+"\x00"+tree] = true
	v.pin(git.passed)
	v.keepGitFolder(git.end, tree)
	if slices.Contains(v.written, filepath.Join(git.end, "modules")) {
		return
	}
	for _, path := range settings(filepath.Join(tree, ".gitmodules"), "path") {
		if module := follow(tree, path); module.err == nil {
			v.keepWorkTree(module.end)
		}
	}
}

// keepGitFolder covers dir, whose hooks run in tree.
func (v *resolver) keepGitFolder(dir, tree string) {
	common := follow(dir, readSettings(filepath.Join(dir, "commondir")))
	config := follow(common.end, "config")
	v.pin(common.passed)
	v.keep(config)
	if !slices.Contains(v.written, config.end) {
		// The first has git take its settings and hooks from another folder.
		v.reserve(follow(dir, "commondir"))
		v.reserve(follow(dir, "config.worktree"))
	}
	if config.err == nil {
		v.keepHooks(common.end, "hooks")
	} else {
		v.keep(follow(common.end, "hooks")) // "git init" is yet to come
	}
	for _, path := range settings(config.end, "hooksPath") {
		v.keepHooks(tree, path)
	}
	for _, dir := range []string{dir, common.end} {
		if !v.visited[dir] && withinAny(dir, v.written) {
			v.visited[dir] = true
			v.keepInnerGitFolders(filepath.Join(dir, "modules"))
			v.keepInnerGitFolders(filepath.Join(dir, "worktrees"))
		}
	}
}

// keepInnerGitFolders covers those of submodules or of linked work trees. A
// submodule's name may hold slashes.
func (v *resolver) keepInnerGitFolders(group string) {
	if slices.Contains(v.written, group) {
		return
	}
	entries, _ := os.ReadDir(group)
	for _, entry := range entries {
		dir := filepath.Join(group, entry.Name())
		switch link := readSettings(filepath.Join(dir, "gitdir")); {
		case !entry.IsDir():
		case link != "":
			v.keepGitFolder(dir, dir)
			if tree := follow(dir, filepath.Dir(link)); tree.err == nil && withinAny(tree.end, v.written) {
				v.keepWorkTree(tree.end)
			}
		case isGitFolder(dir):
			v.keepGitFolder(dir, dir)
		default:
			v.keepInnerGitFolders(dir)
		}
	}
}

// keepHooks makes the folder if need be: an empty one changes nothing for git.
func (v *resolver) keepHooks(dir, path string) {
	hooks := follow(dir, path)
	if hooks.err != nil && !hooks.cutShort && withinAny(hooks.end, v.written) && os.Mkdir(hooks.end, 0o777) == nil {
		hooks.err = nil
	}
	v.reserve(hooks)
	entries, _ := os.ReadDir(hooks.end)
	for _, entry := range entries {
		if entry.Type() == fs.ModeSymlink && !slices.Contains(v.written, hooks.end) {
			v.keep(follow(hooks.end, entry.Name()))
		}
	}
}

func isGitFolder(dir string) bool {
	head := readSettings(filepath.Join(dir, "HEAD"))
	return head != "" && follow(dir, "objects").err == nil
}

// settings returns the values of key in a file of git's, whatever the section.
func settings(path, key string) (values []string) {
	for line := range strings.Lines(readSettings(path)) {
		name, value, _ := strings.Cut(line, "=")
		if !strings.EqualFold(strings.TrimSpace(name), key) {
			continue
		}
		if quoted, ok := strings.CutPrefix(strings.TrimSpace(value), `"`); ok {
			value, _, _ = strings.Cut(quoted, `"`)
		} else if comment := strings.IndexAny(value, "#;"); comment >= 0 {
			value = value[:comment]
		}
		values = append(values, strings.TrimSpace(value))
	}
	return values
}

// readSettings returns "" for anything but a regular file.
func readSettings(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	text, _ := io.ReadAll(io.LimitReader(file, maxSettingsBytes))
	return strings.TrimSpace(string(text))
}
