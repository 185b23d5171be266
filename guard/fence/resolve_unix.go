//go:build linux || darwin

package fence

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// resolver turns the paths that a [Policy] names into [files].
type resolver struct {
	// written is what --write names, nested or not.
	written, hidden  []string
	readOnly, absent []string
	pinned, visited  map[string]bool
	err              error
}

func resolveFiles(policy Policy) (files, error) {
	if len(policy.Write)+len(policy.Hide) == 0 {
		return files{}, nil
	}
	here, err := syscall.Getwd() // os.Getwd may answer through a symbolic link
	if err != nil {
		return files{}, fmt.Errorf("cannot find the working folder: %w", err)
	}
	v := &resolver{pinned: map[string]bool{}, visited: map[string]bool{}}
	for _, path := range policy.Write {
		v.written = append(v.written, v.named("--write", here, path).end)
	}
	for _, path := range policy.Hide {
		v.hide(v.named("--hide", here, path))
	}
	if v.err != nil {
		return files{}, v.err
	}
	for _, path := range append([]string{here}, v.written...) {
		// Whoever stands in a folder can read it, whatever covers it afterwards.
		if withinAny(path, v.hidden) {
			return files{}, fmt.Errorf("--hide covers %q, where the command is to start or write; hide what lies beside it instead", path)
		}
	}
	if slices.Contains(v.written, "/") {
		v.written = nil
	}
	if len(v.written) > 0 {
		v.keepWhatRunsLater()
		for _, path := range policy.Own {
			v.keep(follow(here, path))
		}
	}
	return v.result(), v.err
}

// named follows the value of a flag. A path that is missing may be misspelt, and
// nothing could cover it if it came later.
func (v *resolver) named(flag, here, path string) route {
	r := follow(here, path)
	if path == "" {
		r.err = syscall.ENOENT
	}
	if r.err != nil {
		v.fail(fmt.Errorf("%s %q: %w; it must exist before the fence starts", flag, path, r.err))
	}
	return r
}

func (v *resolver) fail(err error) {
	if v.err == nil {
		v.err = err
	}
}

func (v *resolver) hide(r route) {
	var stat syscall.Stat_t
	if syscall.Stat(r.end, &stat) != nil {
		return
	}
	if stat.Mode&syscall.S_IFMT != syscall.S_IFDIR && stat.Nlink > 1 {
		v.fail(fmt.Errorf("--hide %q: the file has other hard links, which would stay readable; replace it with a copy", r.end))
	}
	others, err := otherPaths(r.end)
	if err != nil {
		v.fail(fmt.Errorf("--hide %q: cannot tell where else it is mounted: %w", r.end, err))
	}
	v.hidden = append(append(v.hidden, r.end), others...)
	v.pin(r.passed)
}

// keep makes the end of r read-only, if it exists and is not named itself.
func (v *resolver) keep(r route) {
	switch {
	case slices.Contains(v.written, r.end):
	case r.err == nil:
		v.readOnly = append(v.readOnly, r.end)
		v.pin(r.passed)
	case errors.Is(r.err, fs.ErrPermission) && withinAny(r.end, v.written) && !withinAny(r.end, v.hidden):
		// The command could open a folder of its own, and replace anyone else's.
		var closed syscall.Stat_t
		if syscall.Stat(filepath.Dir(r.end), &closed) != nil || int(closed.Uid) == os.Geteuid() {
			v.fail(fmt.Errorf("cannot keep %q read-only: %w", r.end, r.err))
		}
		v.pin(r.passed)
	}
}

// reserve is keep for a name that must not be made either.
func (v *resolver) reserve(r route) {
	v.keep(r)
	if errors.Is(r.err, fs.ErrNotExist) && !r.cutShort && withinAny(r.end, v.written) {
		v.absent = append(v.absent, r.end)
		v.pin(r.passed)
	}
}

func (v *resolver) pin(paths []string) {
	for _, path := range paths {
		for ; path != "/" && !v.pinned[path]; path = filepath.Dir(path) {
			v.pinned[path] = true
		}
	}
}

func (v *resolver) result() files {
	f := files{hidden: outermost(v.hidden), absent: outermost(v.absent)}
	for _, path := range slices.Sorted(slices.Values(slices.Concat(v.written, v.readOnly))) {
		if writable := slices.Contains(v.written, path); writable != f.isWritable(path) && !withinAny(path, f.hidden) {
			f.layers = append(f.layers, layer{path, writable})
		}
	}
	for _, path := range slices.Sorted(maps.Keys(v.pinned)) {
		if (len(f.layers) == 0 || f.isWritable(filepath.Dir(path))) && !withinAny(path, f.hidden) {
			f.pinned = append(f.pinned, path)
		}
	}
	return f
}

// isWritable goes by the innermost layer that holds path.
func (f files) isWritable(path string) bool {
	for _, l := range slices.Backward(f.layers) {
		if within(path, l.path) {
			return l.writable
		}
	}
	return false
}

// setAside renames what has appeared under an absent name, and says so.
func (f files) setAside() (notes []string) {
	for _, path := range f.absent {
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		aside := fmt.Sprintf("%s.fenced-%08x", path, rand.Uint32())
		outcome := fmt.Sprintf("it is now %q", aside)
		if err := os.Rename(path, aside); err != nil {
			outcome = fmt.Sprintf("check it, for it cannot be renamed: %v", innermost(err))
		}
		notes = append(notes, fmt.Sprintf("%q is new, and could run outside the fence; %s", path, outcome))
	}
	return notes
}
