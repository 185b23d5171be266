package fence

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/moby/sys/mountinfo"
)

// otherPaths returns where else the mounts show path or a part of it. WSL,
// OSTree systems and containers mount one file system in several places.
func otherPaths(path string) (others []string, err error) {
	mounts, err := mountinfo.GetMounts(nil)
	for _, ours := range mounts {
		// What ours may show of path, here and as its file system names that.
		shown, ok := inner(path, ours.Mountpoint)
		if !ok {
			continue
		}
		source := rebase(shown, ours.Mountpoint, ours.Root)
		for _, theirs := range mounts {
			shared, ok := inner(source, theirs.Root)
			if !ok || theirs == ours || theirs.Major != ours.Major || theirs.Minor != ours.Minor {
				continue
			}
			// Either mount may lie under another, and show nothing.
			if other := rebase(shared, theirs.Root, theirs.Mountpoint); sameFile(other, rebase(shared, source, shown)) {
				others = append(others, other)
			}
		}
	}
	return others, err
}

// inner returns whichever path lies within the other.
func inner(a, b string) (string, bool) {
	if within(a, b) {
		return a, true
	}
	return b, within(b, a)
}

func rebase(path, from, to string) string { return filepath.Join(to, strings.TrimPrefix(path, from)) }

func sameFile(a, b string) bool {
	first, _ := os.Lstat(a)
	second, _ := os.Lstat(b)
	return os.SameFile(first, second)
}
