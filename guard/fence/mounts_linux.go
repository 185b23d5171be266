package fence

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

// mountReadOnly is --write for kernels whose Landlock falls short. In a mount
// namespace of this thread's own, it makes everything read-only and lays copies
// of the writable mounts on top. It is second choice because each copy is a
// mount of its own, and rename(2) does not cross mounts.
func mountReadOnly(writable []string) error {
	here, err := unix.Getwd()
	if err != nil {
		return os.NewSyscallError("getcwd", err)
	}
	if err := unix.Unshare(unix.CLONE_NEWNS); err != nil {
		return os.NewSyscallError("unshare", err)
	}
	// Private, or what the host mounts later would arrive writable.
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return os.NewSyscallError("mount", err)
	}
	// A copy of /dev/ptmx cannot find its /dev/pts, so the tree gets terminals of its own.
	if err := unix.Mount("devpts", "/dev/pts", "devpts", 0, "newinstance,ptmxmode=0666"); err != nil && !errors.Is(err, unix.ENOENT) {
		return os.NewSyscallError("mount /dev/pts", err)
	}
	paths, copies := append(devices(), writable...), map[string]int{}
	for _, path := range paths {
		source := path
		if path == "/dev/ptmx" {
			source = "/dev/pts/ptmx"
		}
		fd, err := unix.OpenTree(unix.AT_FDCWD, source, unix.OPEN_TREE_CLONE|unix.OPEN_TREE_CLOEXEC|unix.AT_RECURSIVE)
		if errors.Is(err, unix.ENOENT) && !slices.Contains(writable, path) {
			continue
		}
		if err != nil {
			return fmt.Errorf("open_tree %q: %w", path, err)
		}
		copies[path] = fd
	}
	// A read-only mount alone would leave its device files writable.
	locked := unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY | unix.MOUNT_ATTR_NODEV}
	if err := unix.MountSetattr(unix.AT_FDCWD, "/", unix.AT_RECURSIVE, &locked); err != nil {
		return os.NewSyscallError("mount_setattr", err)
	}
	for _, path := range paths {
		if fd, ok := copies[path]; ok {
			if err := unix.MoveMount(fd, "", unix.AT_FDCWD, path, unix.MOVE_MOUNT_F_EMPTY_PATH|unix.MOVE_MOUNT_T_SYMLINKS); err != nil {
				return fmt.Errorf("move_mount %q: %w", path, err)
			}
			delete(copies, path)
		}
	}
	// The working folder may now lie under a copy. If it cannot be entered again
	// it stays on the read-only mount.
	_ = unix.Chdir(here)
	return nil
}
