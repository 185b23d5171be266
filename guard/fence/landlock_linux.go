package fence

import (
	"errors"
	"fmt"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The three system calls are made here because go-landlock links libpsx, with
// cgo, to restrict every thread; only the one that starts the command matters.

// The Landlock versions that can do a job in full.
const (
	abiWrites      = 3 // Linux 6.2: before it, truncation is not covered
	abiSignals     = 6 // Linux 6.12
	abiUnixSockets = 9 // Linux 7.1
)

const (
	fileWrites   = unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
	folderWrites = unix.LANDLOCK_ACCESS_FS_REMOVE_DIR | unix.LANDLOCK_ACCESS_FS_REMOVE_FILE |
		unix.LANDLOCK_ACCESS_FS_MAKE_CHAR | unix.LANDLOCK_ACCESS_FS_MAKE_DIR | unix.LANDLOCK_ACCESS_FS_MAKE_REG |
		unix.LANDLOCK_ACCESS_FS_MAKE_SOCK | unix.LANDLOCK_ACCESS_FS_MAKE_FIFO | unix.LANDLOCK_ACCESS_FS_MAKE_BLOCK |
		unix.LANDLOCK_ACCESS_FS_MAKE_SYM
	// A ruleset about files forbids renames between folders unless it handles and grants this.
	refer = unix.LANDLOCK_ACCESS_FS_REFER
)

// landlockABI returns 0 where Landlock is missing or switched off.
func landlockABI() int {
	abi, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0
	}
	return int(abi)
}

// applyLandlock does the jobs that abi is fit for. To the mounts it adds what a
// read-only one lets through: named pipes, and a file that came as stdin.
// The unix socket right is granted only on sockets, which leaves those and the
// tree's own. Signals need Landlock since the tree shares the caller's process group.
func applyLandlock(abi int, layers []layer, sockets []int) error {
	var attr unix.LandlockRulesetAttr
	if abi >= abiSignals {
		attr.Scoped = unix.LANDLOCK_SCOPE_SIGNAL
	}
	if abi >= abiUnixSockets {
		attr.Handled_access_fs |= refer | unix.LANDLOCK_ACCESS_FS_RESOLVE_UNIX
	}
	handleWrites := len(layers) > 0 && abi >= abiWrites
	if handleWrites {
		attr.Handled_access_fs |= refer | fileWrites | folderWrites
	}
	if attr.Handled_access_fs == 0 && attr.Scoped == 0 {
		return nil
	}
	fd, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&attr)), unsafe.Sizeof(attr), 0)
	if errno != 0 {
		return errno
	}
	rules := ruleset(fd)
	defer closeFD(int(fd))
	var err error
	if attr.Handled_access_fs != 0 {
		err = rules.grantPath("/", refer)
	}
	if abi >= abiUnixSockets {
		for _, socket := range sockets {
			err = errors.Join(err, rules.grant(socket, unix.LANDLOCK_ACCESS_FS_RESOLVE_UNIX))
		}
	}
	if handleWrites {
		err = errors.Join(err, rules.grantWrites(layers))
	}
	if err != nil {
		return err
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, fd, 0, 0); errno != 0 {
		return errno
	}
	return nil
}

type ruleset uintptr

func (r ruleset) grantWrites(layers []layer) error {
	for _, l := range layers {
		if !l.writable {
			continue
		}
		if err := r.grantPath(l.path, fileWrites|folderWrites); err != nil {
			return err
		}
	}
	for _, path := range append(devices(), sharedMemory, "/dev/pts", "/dev/ptmx", "/dev/console") {
		if err := r.grantPath(path, fileWrites|folderWrites); err != nil && !errors.Is(err, unix.ENOENT) {
			return err
		}
	}
	// "> /dev/stdout" opens the caller's file anew. A pipe takes no rule and needs none.
	for _, fd := range []int{1, 2} {
		if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0); err == nil && flags&unix.O_ACCMODE != unix.O_RDONLY {
			_ = r.grant(fd, fileWrites)
		}
	}
	return nil
}

func (r ruleset) grantPath(path string, rights uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC|unix.O_DIRECTORY, 0)
	if errors.Is(err, unix.ENOTDIR) {
		rights &= fileWrites
		fd, err = unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	}
	if err == nil {
		err = r.grant(fd, rights)
		closeFD(fd)
	}
	if err != nil {
		return fmt.Errorf("%q: %w", path, err)
	}
	return nil
}

func (r ruleset) grant(fd int, rights uint64) error {
	rule := unix.LandlockPathBeneathAttr{Allowed_access: rights, Parent_fd: int32(fd)}
	if _, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, uintptr(r), unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0); errno != 0 {
		return errno
	}
	return nil
}
