//go:build linux || darwin

package fence

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// This file looks, once the tree has ended, for what no mount could prevent.

// maxNamedRepositories keeps a tree that makes thousands from filling the screen.
const maxNamedRepositories = 50

// settleEmptyFolders deals with the settings in folders that were empty at the start.
func (f files) settleEmptyFolders() (notes []string) {
	for _, s := range f.lastMinute {
		_, err := os.Lstat(s.path)
		switch {
		case err != nil:
		case gitFolderOf(s.top).err == nil: // it is likely tracked, and would be missed
			notes = append(notes, fmt.Sprintf("%q came with a new repository, and could run outside the fence", s.path))
		default:
			notes = append(notes, f.setAsideNew(s.path)...)
		}
	}
	return notes
}

// nameArmedRepositories names those that have changed since the start, and would
// have git run something. The trusted git folders were protected throughout.
func (f files) nameArmedRepositories(since time.Time, trusted []string) (notes []string) {
	var tops []string
	for _, l := range f.layers {
		if l.writable {
			tops = append(tops, l.path)
		}
	}
	whole := &search{depth: math.MaxInt, since: since.UnixNano(), skip: f.hidden, earlier: f.listings}
	found := whole.run(outermost(tops))
	judged := setOf(trusted)
	consider := func(place, dir string, pointers ...string) {
		if judged[dir] {
			return
		}
		why, sources := armament(dir, trusted)
		if why != "" && changedSince(since, append(sources, pointers...)) {
			judged[dir] = true
			notes = append(notes, fmt.Sprintf(
				"the repository %q is new or changed, and %s; check it before git runs there or above it", place, why))
		}
	}
	for _, tree := range found.trees {
		if git := gitFolderOf(tree); git.err == nil {
			consider(tree, git.end, filepath.Join(tree, ".git"))
		}
	}
	for _, dir := range found.gitFolders {
		if filepath.Base(dir) != ".git" && isGitFolder(commonFolderOf(dir).end, dir) {
			consider(dir, dir, filepath.Join(dir, "HEAD"))
		}
	}
	for _, dir := range found.closed {
		notes = append(notes, fmt.Sprintf("%q cannot be listed, and could hold a new repository", dir))
	}
	if more := len(notes) - maxNamedRepositories; more > 0 {
		notes = append(notes[:maxNamedRepositories], fmt.Sprintf("%d more folders are like those", more))
	}
	if found.incomplete {
		notes = append(notes, fmt.Sprintf("the search for new repositories stopped after %d folders", maxFolders))
	}
	return notes
}

// armament says what git could run for the git folder dir, and where that stands.
func armament(dir string, trusted []string) (why string, sources []string) {
	configs, hooks := []string{filepath.Join(dir, "config.worktree")}, ""
	if common := commonFolderOf(dir).end; !slices.Contains(trusted, common) {
		configs, hooks = append(configs, filepath.Join(common, "config")), filepath.Join(common, "hooks")
	}
	for _, path := range configs {
		for _, key := range slices.Sorted(maps.Keys(readGitConfig(path))) {
			// Every submodule has a core.worktree. In a folder that passes for a
			// bare repository it arms nothing, unless another key does too.
			if !isOrdinary(key) && key != "core.worktree" && (why == "" || mayRunCommands(key)) {
				why = fmt.Sprintf("its config sets %.80q", key)
			}
		}
	}
	sources = append([]string{filepath.Join(dir, "commondir"), hooks}, configs...)
	entries, err := os.ReadDir(hooks)
	if errors.Is(err, fs.ErrPermission) {
		why = cmp.Or(why, "its hooks cannot be listed")
	}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".sample") {
			why = cmp.Or(why, fmt.Sprintf("it has the hook %q", entry.Name()))
			sources = append(sources, filepath.Join(hooks, entry.Name()))
		}
	}
	return why, sources
}

// changedSince goes by the time of the last change of status, which no program can set.
func changedSince(since time.Time, paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		var link, target unix.Stat_t
		_, _ = unix.Lstat(path, &link), unix.Stat(path, &target)
		return max(link.Ctim.Nano(), target.Ctim.Nano()) >= since.UnixNano()
	})
}
