//go:build linux || darwin

package fence

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// maxLinks is how many symbolic links Linux follows in one path.
const maxLinks = 40

// route is where a path leads, and what it depends on.
type route struct {
	// end is the real path, or with err the entry that could not be found.
	end string
	// passed holds the real path of each folder and link on the way.
	passed []string
	// beyond is what was to follow a missing end.
	beyond string
	err    error
}

// goal is the real path that r would have, if all of it existed.
func (r route) goal() string { return filepath.Join(r.end, r.beyond) }

// follow resolves path from the real folder dir as the kernel does. Unlike
// filepath.EvalSymlinks it tells the way, any part of which could be swapped.
func follow(dir, path string) (r route) {
	r.end = dir
	var ahead []string
	enter := func(path string) {
		if filepath.IsAbs(path) {
			r.end = "/"
		}
		ahead = append(strings.FieldsFunc(path, func(c rune) bool { return c == '/' }), ahead...)
	}
	enter(expandHome(path))
	for links := 0; len(ahead) > 0; {
		r.passed = append(r.passed, r.end)
		r.end, ahead = filepath.Join(r.end, ahead[0]), ahead[1:]
		info, err := os.Lstat(r.end)
		if err == nil && info.Mode()&fs.ModeSymlink != 0 {
			var target string
			if target, err = os.Readlink(r.end); links == maxLinks {
				err = syscall.ELOOP
			} else if err == nil {
				links++
				r.passed, r.end = append(r.passed, r.end), filepath.Dir(r.end)
				enter(target)
			}
		}
		if err != nil {
			r.beyond, r.err = filepath.Join(ahead...), innermost(err)
			break
		}
	}
	return r
}

// expandHome does what no shell does in "--hide=~/.ssh" or in a JSON setting.
func expandHome(path string) string {
	if home := os.Getenv("HOME"); home != "" && (path == "~" || strings.HasPrefix(path, "~/")) {
		return home + path[1:]
	}
	return path
}

// within reports whether path is outer or lies inside it.
func within(path, outer string) bool {
	rest, ok := strings.CutPrefix(path, outer)
	return ok && (rest == "" || rest[0] == '/' || outer == "/")
}

func withinAny(path string, outers []string) bool {
	return slices.ContainsFunc(outers, func(outer string) bool { return within(path, outer) })
}

// outermost returns, in order, those paths that lie within no other.
func outermost(paths []string) (kept []string) {
	all := setOf(paths)
	for _, path := range slices.Sorted(maps.Keys(all)) {
		outer := filepath.Dir(path)
		for outer != "/" && !all[outer] {
			outer = filepath.Dir(outer)
		}
		if !all[outer] || path == "/" {
			kept = append(kept, path)
		}
	}
	return kept
}

func setOf(paths []string) map[string]bool {
	set := make(map[string]bool, len(paths))
	for _, path := range paths {
		set[path] = true
	}
	return set
}
