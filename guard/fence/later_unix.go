//go:build linux || darwin

package fence

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// This file finds what a shell, an editor, an agent or git would obey later,
// outside the fence.

const (
	// maxSettingsBytes bounds the reading of a file that an earlier run may have made.
	maxSettingsBytes = 1 << 20
	// repositoryDepth is how many folders down a repository is protected.
	repositoryDepth = 3
)

func (v *resolver) keepWhatRunsLater() {
	// The home folder's files may be links into a written one.
	if home := follow("/", "~"); home.err == nil {
		for _, s := range settingsThatRun() {
			v.reserve(follow(home.end, s.name))
		}
		for _, name := range []string{".gitconfig", ".config/git/config"} {
			v.found.gitConfigs = append(v.found.gitConfigs, follow(home.end, name).end)
		}
	}
	for _, top := range v.written {
		v.keepSettings(top, true)
		v.keepWorkTree(top)
	}
	found := findRepositories(v.written, v.hidden, repositoryDepth)
	v.found.listings = found.listings
	if found.incomplete {
		v.fail(fmt.Errorf("--write: over %d folders lie near the top, too many to search for repositories; "+
			"name a folder further down", maxFolders))
	}
	for _, tree := range found.trees {
		if !v.isLeftToGit(tree) && !v.isLeftToGit(gitFolderOf(tree).end) {
			v.keepWorkTree(tree)
		}
	}
	for _, dir := range found.gitFolders {
		if !v.visited[dir] && !v.isLeftToGit(dir) && isGitFolder(dir, dir) {
			v.keepGitFolder(dir, dir)
		}
	}
}

// isLeftToGit reports whether path lies among submodules or work trees that --write names.
func (v *resolver) isLeftToGit(path string) bool {
	return slices.ContainsFunc(v.written, func(named string) bool {
		group := filepath.Base(named) == "modules" || filepath.Base(named) == "worktrees"
		return group && within(path, named) && v.visited[filepath.Dir(named)]
	})
}

// keepSettings covers the top of a written folder, or of a repository in one.
func (v *resolver) keepSettings(top string, written bool) {
	folder, err := os.OpenFile(top, os.O_RDONLY|syscall.O_DIRECTORY, 0)
	if errors.Is(err, syscall.ENOTDIR) {
		return
	}
	_, err = folder.Readdirnames(1)
	_ = folder.Close()
	empty := errors.Is(err, io.EOF)
	for _, s := range settingsThatRun() {
		switch {
		case s.anyFolder && empty:
			v.found.lastMinute = append(v.found.lastMinute, newSetting{top, filepath.Join(top, s.name)})
		case s.anyFolder:
			v.reserve(follow(top, s.name))
		case written:
			v.keep(follow(top, s.name))
		}
	}
}

// gitFolderOf follows the .git of tree, which may be a file that names the folder.
func gitFolderOf(tree string) route {
	git := follow(tree, ".git")
	if target, isFile := strings.CutPrefix(readSettings(git.end), "gitdir:"); isFile {
		return follow(tree, strings.TrimSpace(target))
	}
	return git
}

// commonFolderOf is where the git folder dir has its config and hooks.
func commonFolderOf(dir string) route {
	return follow(dir, readSettings(filepath.Join(dir, "commondir")))
}

// keepWorkTree finds the repository of tree, if it has one, and its submodules'.
func (v *resolver) keepWorkTree(tree string) {
	entry, git := follow(tree, ".git"), gitFolderOf(tree)
	if entry.end != git.end || entry.err != nil {
		v.keep(entry)
	}
	if git.err != nil || v.visited[git.end+"\x00"+tree] {
		return
	}
	v.visited[git.end+"\x00"+tree] = true
	v.pin(slices.Concat(entry.passed, git.passed))
	v.keepGitFolder(git.end, tree)
	if !slices.Contains(v.written, tree) {
		v.keepSettings(tree, false)
	}
	if slices.Contains(v.written, filepath.Join(git.end, "modules")) {
		return
	}
	for _, path := range readGitConfig(filepath.Join(tree, ".gitmodules")).matching("submodule", "path") {
		if module := follow(tree, path); module.err == nil {
			v.keepWorkTree(module.end)
		}
	}
}

// keepGitFolder covers dir, whose hooks run in tree.
func (v *resolver) keepGitFolder(dir, tree string) {
	common := commonFolderOf(dir)
	config := follow(common.end, "config")
	settings := readGitConfig(config.end)
	v.pin(common.passed)
	v.keep(config)
	if config.err == nil {
		v.found.gitFolders = append(v.found.gitFolders, dir, common.end)
		v.found.gitConfigs = append(v.found.gitConfigs, config.end, filepath.Join(dir, "config.worktree"))
		v.keepHooks(common.end, "hooks")
	} else {
		v.keep(follow(common.end, "hooks")) // "git init" is yet to come
	}
	if !slices.Contains(v.written, config.end) {
		// The first has git take its settings and hooks from another folder. Its
		// placeholder has a slash, without which libgit2 takes the path for absolute.
		v.hold(follow(dir, "commondir"), "./\n", config.err == nil && bearsCommondir(settings, dir, tree))
		v.hold(follow(dir, "config.worktree"), "", settings["extensions.worktreeconfig"] != nil)
	}
	for _, path := range settings["core.hookspath"] {
		v.keepHooks(tree, path)
	}
	for _, path := range append(settings["include.path"], settings.matching("includeif", "path")...) {
		v.reserve(follow(filepath.Dir(config.end), path))
	}
	for _, dir := range []string{dir, common.end} {
		if !v.visited[dir] && withinAny(dir, v.written) {
			v.visited[dir] = true
			v.keepInnerGitFolders(filepath.Join(dir, "modules"))
			v.keepInnerGitFolders(filepath.Join(dir, "worktrees"))
		}
	}
}

// bearsCommondir reports whether a commondir that names dir itself changes nothing.
// With one, git ignores core.bare and core.worktree, and locks a reftable twice.
func bearsCommondir(settings gitConfig, dir, tree string) bool {
	elsewhere := func(path string) bool { return follow(dir, path).end != tree }
	return dir != tree && settings["extensions.refstorage"] == nil &&
		!slices.Contains(settings["core.bare"], "true") && !slices.ContainsFunc(settings["core.worktree"], elsewhere)
}

// hold is reserve, with a placeholder that holds text if that is harmless.
func (v *resolver) hold(r route, text string, harmless bool) {
	if needsPlaceholders && harmless && v.isOpen(r.end) && v.unborn[r.end] == nil && !v.visited[r.end] {
		v.visited[r.end] = true
		if p, held := holdPlaceholder(r.end, text); held {
			v.releases = append(v.releases, func() { p.release(text) })
		}
		r.err = follow("/", r.end).err
	}
	v.reserve(r)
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
		case isGitFolder(dir, dir):
			v.keepGitFolder(dir, dir)
		default:
			v.keepInnerGitFolders(dir)
		}
	}
}

// keepHooks makes the folder if need be: an empty one changes nothing for git.
func (v *resolver) keepHooks(dir, path string) {
	hooks := follow(dir, path)
	if hooks.err != nil && hooks.beyond == "" && withinAny(hooks.end, v.written) && os.Mkdir(hooks.end, 0o777) == nil {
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

// isGitFolder reports whether git would take dir for one, given its common folder.
func isGitFolder(common, dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, "HEAD"))
	return err == nil && follow(common, "objects").err == nil
}

func readSettings(path string) string { return strings.TrimSpace(readSmallFile(path)) }

// readSmallFile returns "" for anything but a regular file, and stops just past the bound.
func readSmallFile(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	text, _ := io.ReadAll(io.LimitReader(file, maxSettingsBytes+1))
	return string(text)
}
