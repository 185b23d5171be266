//go:build linux || darwin

package fence

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sys/unix"
)

// maxFolders keeps a search of a whole disk to about a second.
const maxFolders = 200_000

// search looks for repositories below some folders. It follows no link.
type search struct {
	// depth is how many folders down it looks.
	depth int
	// since, in nanoseconds, is when changes began to matter.
	since int64
	skip  []string
	// earlier holds the listings of a search before this one.
	earlier map[string]listing
	began   int64

	spare   chan struct{} // a token for each goroutine at work
	working sync.WaitGroup

	mu      sync.Mutex
	folders int
	found   findings
}

type findings struct {
	trees      []string // folders that have a .git
	gitFolders []string // folders that have a HEAD, whatever their name
	closed     []string // changed folders that cannot be listed
	incomplete bool
	listings   map[string]listing
}

func findRepositories(tops, skip []string, depth int) findings {
	return (&search{depth: depth, since: math.MaxInt64, skip: skip}).run(tops)
}

func (s *search) run(tops []string) findings {
	s.began, s.found.listings = fileClock().UnixNano(), map[string]listing{}
	s.spare = make(chan struct{}, runtime.GOMAXPROCS(0)-1)
	for _, top := range tops {
		s.visit(unix.AT_FDCWD, top, top, 0, linkCountingDevice(top))
	}
	s.working.Wait()
	for _, list := range [][]string{s.found.trees, s.found.gitFolders, s.found.closed} {
		slices.Sort(list)
	}
	return s.found
}

func (s *search) add(list *[]string, path string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	*list = append(*list, path)
}

// visit looks at the folder that is called name in parent. Most files lie in
// folders that hold no others, and on the device counting those need no listing.
func (s *search) visit(parent int, name, path string, depth int, counting device) {
	var stat unix.Stat_t
	has := func(entry string) bool {
		return unix.Fstatat(parent, name+"/"+entry, new(unix.Stat_t), unix.AT_SYMLINK_NOFOLLOW) == nil
	}
	if slices.Contains(s.skip, path) || unix.Fstatat(parent, name, &stat, unix.AT_SYMLINK_NOFOLLOW) != nil {
		return
	}
	changed := stat.Ctim.Nano() >= s.since
	childless := counting.holds(&stat) && stat.Nlink == 2
	if has(".git") {
		s.add(&s.found.trees, path)
	}
	if (changed || !childless) && has("HEAD") {
		s.add(&s.found.gitFolders, path)
	}
	if childless || depth == s.depth {
		return
	}
	fd, err := unix.Openat(parent, name, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		if changed && !errors.Is(err, unix.ENOTDIR) {
			s.add(&s.found.closed, path)
		}
		return
	}
	folder := os.NewFile(uintptr(fd), path)
	descend := func() {
		for _, child := range s.subfolders(folder, &stat) {
			s.visit(fd, child, filepath.Join(path, child), depth+1, counting)
		}
		_ = folder.Close()
	}
	select {
	case s.spare <- struct{}{}:
		s.working.Go(func() { descend(); <-s.spare })
	default:
		descend()
	}
}

// subfolders leaves out what git keeps for itself, except the submodules' repositories.
func (s *search) subfolders(folder *os.File, stat *unix.Stat_t) []string {
	now := listing{inode: stat.Ino, changed: stat.Ctim.Nano()}
	if old := s.earlier[folder.Name()]; old.inode == now.inode && old.changed == now.changed {
		now = old
	} else {
		entries, _ := folder.ReadDir(0)
		inGit := filepath.Base(folder.Name()) == ".git"
		for _, entry := range entries {
			if entry.IsDir() && (!inGit || entry.Name() == "modules") {
				now.subfolders = append(now.subfolders, entry.Name())
			}
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if now.changed < s.began { // or another change in the same tick would not show
		s.found.listings[folder.Name()] = now
	}
	s.folders += len(now.subfolders)
	s.found.incomplete = s.folders > maxFolders
	if s.found.incomplete {
		return nil
	}
	return now.subfolders
}

// device is a file system, or if it is zero none.
type device struct{ sample *unix.Stat_t }

func (d device) holds(stat *unix.Stat_t) bool { return d.sample != nil && d.sample.Dev == stat.Dev }

// linkCountingDevice returns that of path, if a folder's link count there is two
// more than the number of folders in it.
func linkCountingDevice(path string) device {
	var stat unix.Stat_t
	if !countsSubfolders(path) || unix.Stat(path, &stat) != nil {
		return device{}
	}
	return device{&stat}
}
