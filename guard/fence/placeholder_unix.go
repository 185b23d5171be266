//go:build linux || darwin

package fence

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"
)

// placeholder is a file that changes nothing for git, and gives a mount something
// to cover. Fences on one repository share it: each holds a lock, and the last
// removes it. One that a killed fence left behind is taken over.
type placeholder struct{ *os.File }

// holdPlaceholder reports false if path holds something else, or cannot be made.
func holdPlaceholder(path, text string) (placeholder, bool) {
	for range 20 {
		if _, err := os.Lstat(path); err != nil && createWhole(path, text) != nil {
			break
		}
		info, err := os.Lstat(path)
		if err == nil && (!info.Mode().IsRegular() || readSmallFile(path) != text) {
			break
		}
		file, _ := os.OpenFile(path, os.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0)
		p := placeholder{file}
		if p.lock(unix.LOCK_SH) {
			return p, true
		}
		_ = file.Close()
		time.Sleep(time.Millisecond) // another fence is removing it
	}
	return placeholder{}, false
}

// createWhole never lets git see the file empty, which it would die of.
func createWhole(path, text string) error {
	draft, err := os.CreateTemp(filepath.Dir(path), "fence-")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = draft.WriteString(text)
	if err := errors.Join(err, draft.Chmod(0o644), draft.Close()); err != nil {
		return err
	}
	if err := os.Link(draft.Name(), path); !errors.Is(err, os.ErrExist) {
		return err
	}
	return nil
}

// lock reports whether it got the lock, on a file that still has its name.
func (p placeholder) lock(kind int) bool {
	if p.File == nil || errors.Is(unix.Flock(int(p.Fd()), kind|unix.LOCK_NB), unix.EWOULDBLOCK) {
		return false
	}
	held, _ := p.Stat()
	named, _ := os.Lstat(p.Name())
	return os.SameFile(held, named)
}

func (p placeholder) release(text string) {
	if p.lock(unix.LOCK_EX) && readSmallFile(p.Name()) == text {
		_ = os.Remove(p.Name())
	}
	_ = p.Close()
}
