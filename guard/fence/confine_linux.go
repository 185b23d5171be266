package fence

import (
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// confine runs in the new namespaces, on the thread that will start the command.
// The keeper's other threads stay as they are, and serve the tree from there.
func confine(p plan, fence channel) (clearUp func() report, err error) {
	if unix.Getpid() != 1 {
		return nil, errors.New("this is not a new PID namespace")
	}
	// Or the tree could trace those threads, and reach the host's files through /proc/1.
	if err := unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0); err != nil {
		return nil, fmt.Errorf("cannot close the keeper to the tree: %w", err)
	}
	if err := openNetwork(p, fence); err != nil {
		return nil, err
	}
	guard, err := newSentry(p.files)
	if err == nil && len(guard.posts) > 0 {
		err = guard.listen()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot watch the protected files: %w", err)
	}
	guard.cover, err = applyMounts(p)
	if err != nil {
		return nil, err
	}
	if err := restrict(p.files); err != nil {
		return nil, err
	}
	if guard.watch != nil {
		go guard.patrol()
	}
	return func() report { endTree(); return guard.finish() }, nil
}

// openNetwork sends the fence the listeners, and a way to get sockets for --publish.
func openNetwork(p plan, fence channel) error {
	if err := raiseLoopback(); err != nil {
		return err
	}
	for _, addr := range p.listen {
		fd, err := listen(addr)
		if err != nil {
			return fmt.Errorf("cannot listen on %s inside the fence: %w", addr, err)
		}
		if err := fence.sendSocket(fd); err != nil {
			return err
		}
	}
	if os.Geteuid() == 0 {
		// Root expects to bind any port. Where /proc/sys is read-only it cannot, which
		// only narrows the fence. The setting belongs to this network alone.
		_ = os.WriteFile("/proc/sys/net/ipv4/ip_unprivileged_port_start", []byte("0"), 0)
	}
	if p.publish {
		return startSocketMaker(fence)
	}
	return nil
}

// restrict takes from this thread all that the command must not have.
func restrict(f files) error {
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("cannot set no_new_privs: %w", err)
	}
	sockets, err := openSockets(f.sockets)
	if err != nil {
		return err
	}
	abi := landlockABI()
	if err := applyLandlock(abi, f.layers, sockets); err != nil {
		return fmt.Errorf("cannot apply Landlock: %w", err)
	}
	rules := filterRules{
		unixSockets:  abi >= abiUnixSockets,
		groupSignals: abi >= abiSignals,
		mounted:      f.needMounts(),
		someSockets:  abi < abiUnixSockets && len(sockets) > 0,
		terminal:     hasTerminal(),
	}
	if err := applyFilter(rules, sockets); err != nil {
		return fmt.Errorf("cannot install the seccomp filter: %w", err)
	}
	if err := dropCapabilities(); err != nil {
		return fmt.Errorf("cannot drop capabilities: %w", err)
	}
	return nil
}

func openSockets(paths []string) (sockets []int, err error) {
	for _, path := range paths {
		var stat unix.Stat_t
		fd, err := unix.Open(path, unix.O_PATH|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
		if err != nil || unix.Fstat(fd, &stat) != nil || stat.Mode&unix.S_IFMT != unix.S_IFSOCK {
			return nil, fmt.Errorf("--allow-socket %q: there is no such socket inside the fence", path)
		}
		sockets = append(sockets, fd)
	}
	return sockets, nil
}

// raiseLoopback refuses a network that is in use, where a step started by hand
// would otherwise change settings and run the command unfenced.
func raiseLoopback() error {
	fd, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return os.NewSyscallError("socket", err)
	}
	defer closeFD(fd)
	request, err := unix.NewIfreq("lo")
	if err == nil {
		err = unix.IoctlIfreq(fd, unix.SIOCGIFFLAGS, request)
	}
	if err != nil || request.Uint16()&unix.IFF_UP != 0 {
		return errors.Join(errors.New("this is not a new network namespace"), err)
	}
	request.SetUint16(request.Uint16() | unix.IFF_UP)
	if err := unix.IoctlIfreq(fd, unix.SIOCSIFFLAGS, request); err != nil {
		return explainNamespaces(os.DirFS("/"), fmt.Errorf("cannot bring up the fence's loopback device: %w", err))
	}
	return nil
}

// listen makes a plain TCP socket. net.Listen would choose Multipath TCP, which
// [shadow] could not shut down and revive on every kernel.
func listen(addr netip.AddrPort) (int, error) {
	family, local := socketAddress(addr)
	fd, err := streamSocket(family)
	if err != nil {
		return -1, err
	}
	// Without SO_REUSEADDR, connections in TIME_WAIT would block a second listen.
	if err := errors.Join(unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_REUSEADDR, 1), unix.Bind(fd, local)); err != nil {
		return -1, err
	}
	return fd, unix.Listen(fd, unix.SOMAXCONN)
}

// dropCapabilities empties the bounding set too, so that exec gives root none back.
func dropCapabilities() error {
	for capability := uintptr(0); ; capability++ {
		err := unix.Prctl(unix.PR_CAPBSET_DROP, capability, 0, 0, 0)
		if errors.Is(err, unix.EINVAL) && capability > 0 { // past the kernel's last
			break
		}
		if err != nil {
			return err
		}
	}
	var none [2]unix.CapUserData
	return unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0])
}

// explainNamespaces adds the likely cause of err, and its cure, from the
// settings under root.
func explainNamespaces(root fs.FS, err error) error {
	is := func(setting, value string) bool {
		text, _ := fs.ReadFile(root, "proc/sys/"+setting)
		return strings.TrimSpace(string(text)) == value
	}
	denied := errors.Is(err, fs.ErrPermission)
	var advice string
	switch {
	case errors.Is(err, unix.ENOSPC):
		advice = "the limit on namespaces is zero or used up: raise the sysctls " +
			"user.max_user_namespaces, max_net_namespaces, max_pid_namespaces and max_mnt_namespaces"
	case denied && is("kernel/apparmor_restrict_unprivileged_userns", "1"):
		advice = "AppArmor restricts user namespaces, as on Ubuntu 24.04: give webfetch a profile with \"userns,\" (see docs/fence.md), " +
			"or run \"sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0\""
	case denied && is("kernel/unprivileged_userns_clone", "0"):
		advice = "user namespaces are switched off: run \"sudo sysctl kernel.unprivileged_userns_clone=1\""
	case denied:
		advice = "a container, chroot or sandbox around this process forbids them: run the fence outside it, or let it create user namespaces"
	case errors.Is(err, unix.EINVAL):
		advice = "the fence needs a kernel with CONFIG_USER_NS, CONFIG_NET_NS and CONFIG_PID_NS"
	default:
		return err
	}
	return fmt.Errorf("%w; %s", err, advice)
}
