//go:build linux || darwin

package fence

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// resolver turns the paths that a [Policy] names into [files].
type resolver struct {
	// written is what --write names, nested or not.
	written, hidden  []string
	readOnly, absent []string
	// unborn is what --write names though it is missing, until it proves to be a setting.
	unborn          map[string]error
	pinned, visited map[string]bool
	found           files
	releases        []func()
	err             error
}

// resolveFiles also returns what removes its placeholders, even with an error.
func resolveFiles(policy Policy) (f files, release func(), err error) {
	v := &resolver{unborn: map[string]error{}, pinned: map[string]bool{}, visited: map[string]bool{}}
	f, err = v.resolve(policy)
	return f, func() {
		for _, release := range v.releases {
			release()
		}
	}, err
}

func (v *resolver) resolve(policy Policy) (files, error) {
	if len(policy.Write)+len(policy.Hide)+len(policy.Sockets) == 0 {
		return files{}, nil
	}
	here, err := syscall.Getwd() // os.Getwd may answer through a symbolic link
	if err != nil {
		return files{}, fmt.Errorf("cannot find the working folder: %w", err)
	}
	for _, path := range policy.Write {
		if r := follow(here, path); errors.Is(r.err, fs.ErrNotExist) {
			v.unborn[r.goal()] = mustExist("--write", path, r.err)
		} else {
			v.written = append(v.written, v.named("--write", here, path).end)
		}
	}
	for _, path := range policy.Hide {
		v.hide(v.named("--hide", here, path))
	}
	for _, path := range policy.Sockets {
		v.admit(v.named("--allow-socket", here, path))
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
		v.written, v.unborn = nil, nil
	}
	if len(v.written) > 0 {
		v.keepWhatRunsLater()
		for _, path := range policy.Own {
			v.keep(follow(here, path))
		}
	}
	v.permitUnborn()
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
		v.fail(mustExist(flag, path, r.err))
	}
	return r
}

func mustExist(flag, path string, err error) error {
	return fmt.Errorf("%s %q: %w; it must exist before the fence starts", flag, path, err)
}

// permitUnborn lets the tree make the missing settings that --write names.
func (v *resolver) permitUnborn() {
	for _, named := range slices.Sorted(maps.Keys(v.unborn)) {
		before := len(v.absent) + len(v.found.lastMinute)
		isNamed := func(path string) bool { return within(path, named) }
		v.absent = slices.DeleteFunc(v.absent, isNamed)
		v.found.lastMinute = slices.DeleteFunc(v.found.lastMinute, func(s newSetting) bool { return isNamed(s.path) })
		if len(v.absent)+len(v.found.lastMinute) == before {
			v.fail(v.unborn[named])
		}
	}
}

func (v *resolver) admit(r route) {
	info, err := os.Lstat(r.end)
	switch {
	case err != nil:
	case info.Mode().Type() != fs.ModeSocket:
		v.fail(fmt.Errorf("--allow-socket %q: it is not a socket", r.end))
	case withinAny(r.end, v.hidden):
		v.fail(fmt.Errorf("--hide covers the socket %q; hide what lies beside it instead", r.end))
	}
	v.found.sockets = append(v.found.sockets, r.end)
	// Or the next run would admit whatever the tree had linked there.
	v.pin(append(r.passed, r.end))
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
	for _, passed := range r.passed {
		if _, err := os.Readlink(passed); err == nil {
			v.found.hiddenLinks = append(v.found.hiddenLinks, passed)
		}
	}
	v.pin(r.passed)
}

// keep makes the end of r read-only, if it exists and is not named itself.
func (v *resolver) keep(r route) {
	switch {
	case slices.Contains(v.written, r.end):
	case r.err == nil:
		v.readOnly = append(v.readOnly, r.end)
		v.pin(r.passed)
	case errors.Is(r.err, fs.ErrPermission) && v.isOpen(r.end):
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
	if isMissing(r.err) && v.isOpen(r.goal()) {
		v.absent = append(v.absent, r.goal())
		v.pin(r.passed)
	}
}

// isOpen reports whether --write and --hide alone would let the tree write path.
func (v *resolver) isOpen(path string) bool {
	return withinAny(path, v.written) && !withinAny(path, v.hidden)
}

func (v *resolver) pin(paths []string) {
	for _, path := range paths {
		for ; path != "/" && !v.pinned[path]; path = filepath.Dir(path) {
			v.pinned[path] = true
		}
	}
}

func (v *resolver) result() files {
	f := v.found
	f.hidden = outermost(v.hidden)
	f.hiddenLinks = slices.DeleteFunc(f.hiddenLinks, func(path string) bool { return withinAny(path, f.hidden) })
	for _, path := range slices.Sorted(slices.Values(slices.Concat(v.written, v.readOnly))) {
		if writable := slices.Contains(v.written, path); writable != f.isWritable(path) && !withinAny(path, f.hidden) {
			f.layers = append(f.layers, layer{path, writable})
		}
	}
	f.absent = slices.DeleteFunc(outermost(v.absent), func(path string) bool { return !f.isWritable(path) })
	for _, path := range slices.Sorted(maps.Keys(v.pinned)) {
		if (len(f.layers) == 0 || f.isWritable(filepath.Dir(path))) && !withinAny(path, f.hidden) {
			f.pinned = append(f.pinned, path)
		}
	}
	return f
}

// isWritable goes by the innermost layer that holds path.
func (f files) isWritable(path string) bool {
	byPath := func(l layer, path string) int { return strings.Compare(l.path, path) }
	for ; path != "/"; path = filepath.Dir(path) {
		if i, found := slices.BinarySearchFunc(f.layers, path, byPath); found {
			return f.layers[i].writable
		}
	}
	return false
}
