package sealed

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

func isolate(cmd *exec.Cmd) error {
	attr := &syscall.SysProcAttr{Cloneflags: unix.CLONE_NEWNET | unix.CLONE_NEWNS, Pdeathsig: unix.SIGKILL}
	if os.Geteuid() != 0 {
		attr.Cloneflags |= unix.CLONE_NEWUSER
		attr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
		attr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	}
	cmd.SysProcAttr = attr
	return nil
}

// furnish checks that the namespace is new, keeps its mounts from spreading,
// and brings the loopback device up with addrs on it.
func furnish(addrs ...string) error {
	devices, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, device := range devices {
		if device.Flags&net.FlagUp != 0 {
			return fmt.Errorf("not a sealed namespace: %s is already up", device.Name)
		}
	}
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return fmt.Errorf("making mounts private: %w", err)
	}
	err = configure("lo", unix.SIOCSIFFLAGS, func(r *unix.Ifreq) error { r.SetUint16(unix.IFF_UP); return nil })
	for i, addr := range addrs {
		alias := fmt.Sprintf("lo:%d", i)
		err = errors.Join(err,
			configure(alias, unix.SIOCSIFADDR, inet4(addr)),
			configure(alias, unix.SIOCSIFNETMASK, inet4("255.255.255.255")))
	}
	return err
}

func inet4(addr string) func(*unix.Ifreq) error {
	return func(r *unix.Ifreq) error { return r.SetInet4Addr(netip.MustParseAddr(addr).AsSlice()) }
}

func configure(device string, operation uint, fill func(*unix.Ifreq) error) error {
	request, err := unix.NewIfreq(device)
	if err != nil {
		return err
	}
	if err := fill(request); err != nil {
		return err
	}
	fd, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	return errors.Join(unix.IoctlIfreq(fd, operation, request), unix.Close(fd))
}

func bind(source, target string) error {
	return os.NewSyscallError("mount "+target, unix.Mount(source, target, "", unix.MS_BIND, ""))
}
