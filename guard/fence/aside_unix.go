//go:build linux || darwin

package fence

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// entry is a name in an open folder. The fence renames files only through one:
// the tree may swap a folder on the way for a link to anywhere.
type entry struct {
	folder int
	path   string
}

// findEntry returns what lies at the real path, or the first link on the way to it.
func findEntry(path string) (entry, error) {
	const flags = openForSearch | unix.O_DIRECTORY | unix.O_NOFOLLOW | unix.O_CLOEXEC
	folder, err := unix.Open("/", flags, 0)
	e := entry{folder, "/"}
	for name := range strings.SplitSeq(path[1:], "/") {
		if err != nil {
			break
		}
		e.path = filepath.Join(e.path, name)
		var stat unix.Stat_t
		err = unix.Fstatat(e.folder, name, &stat, unix.AT_SYMLINK_NOFOLLOW)
		if err == nil && (e.path == path || stat.Mode&unix.S_IFMT == unix.S_IFLNK) {
			return e, nil
		}
		folder, err = unix.Openat(e.folder, name, flags, 0)
		closeFD(e.folder)
		e.folder = folder
	}
	if err == nil {
		closeFD(e.folder)
		err = unix.ENOENT // it came between two looks
	}
	return entry{}, err
}

func (e entry) name() string { return filepath.Base(e.path) }

// setAside gives e a name that no program obeys, and says what became of it.
func (e entry) setAside() (outcome string, err error) {
	suffix := fmt.Sprintf(".fenced-%08x", rand.Uint32())
	err = unix.Renameat(e.folder, e.name(), e.folder, e.name()+suffix)
	if err != nil {
		return fmt.Sprintf("check it, for it cannot be renamed: %v", err), err
	}
	return fmt.Sprintf("it is now %q", e.path+suffix), nil
}

func isMissing(err error) bool { return errors.Is(err, unix.ENOENT) || errors.Is(err, unix.ENOTDIR) }

// setAsideNew renames what has appeared at an absent path. It returns one note, or none.
func (f files) setAsideNew(path string) []string {
	e, err := findEntry(path)
	if isMissing(err) {
		return nil
	}
	if err != nil {
		return []string{fmt.Sprintf("%q could be new, and run outside the fence; check it: %v", path, err)}
	}
	defer closeFD(e.folder)
	if !f.isWritable(filepath.Dir(e.path)) { // a link that the tree cannot have made
		return nil
	}
	outcome, _ := e.setAside()
	return []string{fmt.Sprintf("%q is new, and could run outside the fence; %s. To permit it, name it with --write",
		e.path, outcome)}
}
