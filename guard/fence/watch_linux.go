package fence

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"
)

// folderWatch reports changes to names in folders. Those of the tree and those
// from outside look the same: inotify does not say who made one.
type folderWatch struct {
	fd int
	// paths holds what each watch is on. Bind mounts can give a folder several.
	paths  map[int32][]string
	buffer []byte
}

const (
	nameChanges = unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVED_FROM | unix.IN_MOVED_TO
	// everything stands for the path of an event that says others were lost.
	everything = "/"
)

func newFolderWatch() (*folderWatch, error) {
	fd, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	if errors.Is(err, unix.EMFILE) {
		return nil, fmt.Errorf("inotify: %w; raise the sysctl fs.inotify.max_user_instances", err)
	}
	if err != nil {
		return nil, fmt.Errorf("inotify: %w", err)
	}
	return &folderWatch{fd: fd, paths: map[int32][]string{}, buffer: make([]byte, 16<<10)}, nil
}

func (w *folderWatch) add(path string, events uint32) error {
	id, err := unix.InotifyAddWatch(w.fd, path, events|unix.IN_MASK_ADD|unix.IN_DONT_FOLLOW|unix.IN_EXCL_UNLINK)
	if errors.Is(err, unix.ENOSPC) {
		return errors.New("inotify has no watch left; raise the sysctl fs.inotify.max_user_watches")
	}
	if err != nil {
		return fmt.Errorf("inotify %q: %w", path, err)
	}
	if !slices.Contains(w.paths[int32(id)], path) {
		w.paths[int32(id)] = append(w.paths[int32(id)], path)
	}
	return nil
}

// drain passes on the events that had come when it was called. It takes no later
// ones, so that a tree cannot keep it busy.
func (w *folderWatch) drain(notice func(path string, event uint32)) {
	waiting, _ := unix.IoctlGetInt(w.fd, unix.TIOCINQ) // FIONREAD
	for waiting > 0 {
		n, err := unix.Read(w.fd, w.buffer)
		if err != nil {
			return
		}
		waiting -= n
		for rest := w.buffer[:n]; len(rest) > 0; {
			id, event := int32(binary.NativeEndian.Uint32(rest)), binary.NativeEndian.Uint32(rest[4:])
			end := unix.SizeofInotifyEvent + binary.NativeEndian.Uint32(rest[12:])
			name := string(bytes.TrimRight(rest[unix.SizeofInotifyEvent:end], "\x00"))
			rest = rest[end:]
			if event&unix.IN_Q_OVERFLOW != 0 {
				notice(everything, event)
			}
			for _, path := range w.paths[id] {
				notice(filepath.Join(path, name), event)
			}
		}
	}
}

// await returns when there are events.
func (w *folderWatch) await() error {
	_, err := unix.Poll([]unix.PollFd{{Fd: int32(w.fd), Events: unix.POLLIN}}, -1)
	if errors.Is(err, unix.EINTR) {
		return nil
	}
	return err
}

// stop removes the watches. The last close of an inotify descriptor waits some 10 ms
// for the kernel, which would hold up the exit. So a copy goes into a socket that
// only holds itself, and the kernel's collector of such sockets does the waiting.
func (w *folderWatch) stop() {
	for id := range w.paths {
		_, _ = unix.InotifyRmWatch(w.fd, uint32(id))
	}
	if pair, err := socketpair(); err == nil {
		_ = unix.Sendmsg(pair[0], []byte{0}, unix.UnixRights(w.fd, pair[1]), nil, 0)
		closeFD(w.fd)
		closeFD(pair[1])
		closeFD(pair[0])
	}
}
