package fence

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/moby/sys/mountinfo"
	"golang.org/x/sys/unix"
)

// Mounts carry --write and --hide on every kernel. Landlock cannot: it knows
// nothing of modes, and makes no exception inside a folder that it grants.

const sharedMemory = "/dev/shm"

// devices stay writable under --write, where they exist.
func devices() []string {
	return []string{"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty"}
}

func (f files) needMounts() bool { return len(f.layers)+len(f.hidden) > 0 }

// applyMounts gives this thread a mount namespace in which p holds. It returns a
// way for any thread to make one more path read-only there.
func applyMounts(p plan) (coverAgain func(path string) error, err error) {
	here, _ := unix.Getwd()
	if err := unix.Unshare(unix.CLONE_NEWNS); err != nil {
		return nil, explainNamespaces(os.DirFS("/"), fmt.Errorf("cannot create a mount namespace: %w", err))
	}
	if err := mountOwnProc(); err != nil {
		return nil, err
	}
	if p.ssh.program != "" {
		if err := p.ssh.mount(p.listen[0]); err != nil {
			return nil, fmt.Errorf("cannot set ssh up: %w", err)
		}
	}
	err = mountFiles(p.files)
	if errors.Is(err, unix.ENOSYS) {
		return nil, fmt.Errorf("--write and --hide need the mount calls of Linux 5.12, which are missing: %w", err)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make the mounts for --write and --hide: %w", err)
	}
	// The working folder may now lie under a copy. If it cannot be entered again
	// it stays on the read-only mount.
	_ = unix.Chdir(here)
	namespace, err := unix.Open("/proc/thread-self/ns/mnt", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, fmt.Errorf("cannot open the mount namespace: %w", err)
	}
	return func(path string) error { return makeReadOnlyIn(namespace, path) }, nil
}

func makeReadOnlyIn(namespace int, path string) (err error) {
	onThrowawayThread(func() {
		err = errors.Join(unix.Unshare(unix.CLONE_FS), unix.Setns(namespace, unix.CLONE_NEWNS))
		if err == nil {
			err = copyMount(path, unix.MOUNT_ATTR_RDONLY).attach(path)
		}
	})
	return err
}

// mountOwnProc covers each proc file system with one that shows only the tree.
func mountOwnProc() error {
	others, err := mountinfo.GetMounts(func(m *mountinfo.Info) (skip, stop bool) {
		return m.FSType != "proc" || m.Root != "/" || within(m.Mountpoint, "/proc"), false
	})
	var host unix.Statfs_t
	if err := errors.Join(err, unix.Statfs("/proc", &host)); err != nil {
		return fmt.Errorf("cannot list the mounts: %w", err)
	}
	// The kernel wants these as the host has them. WSL has noatime.
	flags := unix.MS_NODEV | unix.MS_NOEXEC | uintptr(host.Flags)&(unix.MS_RDONLY|unix.MS_NOATIME|unix.MS_NODIRATIME)
	if host.Flags&(unix.ST_NOATIME|unix.ST_RELATIME) == 0 {
		flags |= unix.MS_STRICTATIME
	}
	if err := mountNew("proc", "/proc", flags, ""); err != nil {
		return fmt.Errorf("cannot give the tree a /proc of its own: %w; a container or sandbox around this process "+
			"masks parts of /proc or forbids mounts: run the fence outside it, or unmask them "+
			"(Docker: --security-opt systempaths=unconfined)", err)
	}
	for _, other := range others {
		// One that the keeper cannot reach, the tree cannot either.
		err := mountNew("proc", other.Mountpoint, flags, "")
		if err != nil && !isMissing(err) && !errors.Is(err, unix.EACCES) {
			return err
		}
	}
	return nil
}

func mountFiles(f files) error {
	if !f.needMounts() {
		return nil
	}
	// Private, or what the host mounts later would arrive writable.
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return os.NewSyscallError("mount", err)
	}
	// First, so that every copy below has the covers too.
	for _, path := range f.hidden {
		if err := cover(path); err != nil {
			return err
		}
	}
	if len(f.layers) == 0 {
		return nil
	}
	return limitWrites(f)
}

// cover makes path unreadable rather than empty, which git would commit as a change.
func cover(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.IsDir() {
		return mountNew("tmpfs", path, unix.MS_RDONLY, "mode=0")
	}
	return copyMount("/dev/null", unix.MOUNT_ATTR_RDONLY|unix.MOUNT_ATTR_NODEV).attach(path)
}

// limitWrites makes every mount read-only, and lays copies from before on top.
func limitWrites(f files) error {
	// A device can be written on a read-only mount, but its mode cannot be changed.
	deviceCopies := map[string]mountCopy{}
	for _, path := range devices() {
		deviceCopies[path] = copyMount(path, unix.MOUNT_ATTR_RDONLY)
	}
	// The caller's terminal loses its name below. ttyname(3) finds this one.
	if terminal, _ := os.Readlink("/proc/self/fd/0"); strings.HasPrefix(terminal, "/dev/pts/") {
		deviceCopies["/dev/console"] = copyMount(terminal, unix.MOUNT_ATTR_RDONLY)
	}
	layerCopies := make([]mountCopy, len(f.layers))
	for i, l := range f.layers {
		var attributes uint64
		if !l.writable {
			attributes = unix.MOUNT_ATTR_RDONLY
		}
		layerCopies[i] = copyMount(l.path, attributes)
	}
	locked := unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY | unix.MOUNT_ATTR_NODEV}
	if err := unix.MountSetattr(unix.AT_FDCWD, "/", unix.AT_RECURSIVE, &locked); err != nil {
		return os.NewSyscallError("mount_setattr", err)
	}
	// The kernel renames and removes no mount point of the namespace, even one that
	// a copy has buried. Buried, it does not stop a rename across it with EXDEV.
	for _, path := range f.pinned {
		if err := copyMount(path, 0).attach(path); err != nil {
			return err
		}
	}
	if err := furnishDev(deviceCopies); err != nil {
		return err
	}
	for i, l := range f.layers {
		if l.writable && within(l.path, sharedMemory) {
			layerCopies[i].makeMountPoint(l.path)
		}
		if err := layerCopies[i].attach(l.path); err != nil {
			return err
		}
	}
	return nil
}

// furnishDev adds terminals and shared memory of the tree's own to the copies.
// It leaves out what the host does not have.
func furnishDev(copies map[string]mountCopy) error {
	results := []error{
		mountNew("tmpfs", sharedMemory, unix.MS_NODEV, "mode=1777"),
		mountNew("devpts", "/dev/pts", 0, "newinstance,ptmxmode=0666"),
		copyMount("/dev/pts/ptmx", 0).attach("/dev/ptmx"),
	}
	for path, device := range copies {
		results = append(results, device.attach(path))
	}
	for _, err := range results {
		if err != nil && !errors.Is(err, unix.ENOENT) {
			return err
		}
	}
	return nil
}

func mountNew(kind, path string, flags uintptr, options string) error {
	if err := unix.Mount(kind, path, kind, flags|unix.MS_NOSUID, options); err != nil {
		return fmt.Errorf("mount %q: %w", path, err)
	}
	return nil
}

// mountCopy is a bind mount that has no place yet, or why there is none.
type mountCopy struct {
	fd  int
	err error
}

func copyMount(path string, attributes uint64) mountCopy {
	fd, err := unix.OpenTree(unix.AT_FDCWD, path, unix.OPEN_TREE_CLONE|unix.OPEN_TREE_CLOEXEC|unix.AT_RECURSIVE|unix.AT_SYMLINK_NOFOLLOW)
	if err == nil && attributes != 0 {
		err = unix.MountSetattr(fd, "", unix.AT_EMPTY_PATH|unix.AT_RECURSIVE, &unix.MountAttr{Attr_set: attributes})
	}
	return mountCopy{fd, err}
}

func (c mountCopy) attach(path string) error {
	if c.err == nil {
		c.err = unix.MoveMount(c.fd, "", unix.AT_FDCWD, path, unix.MOVE_MOUNT_F_EMPTY_PATH)
		closeFD(c.fd)
	}
	if c.err != nil {
		return fmt.Errorf("mount %q: %w", path, c.err)
	}
	return nil
}

// makeMountPoint makes a folder or a file to match c. attach reports a failure.
func (c mountCopy) makeMountPoint(path string) {
	var stat unix.Stat_t
	_ = os.MkdirAll(filepath.Dir(path), 0o755)
	if unix.Fstat(c.fd, &stat) == nil && stat.Mode&unix.S_IFMT == unix.S_IFDIR {
		_ = unix.Mkdir(path, 0o755)
	} else {
		_ = unix.Mknod(path, unix.S_IFREG, 0)
	}
}
