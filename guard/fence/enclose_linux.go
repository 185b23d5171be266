package fence

import (
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// firstProxyPort lies above the ephemeral range, and away from the ports that
// servers favour. The network is new, so every port is free.
const firstProxyPort = 61080

// enclose starts the keeper in new namespaces, and serves the listeners that it
// opens there.
func enclose(s *site) (*step, error) {
	services := s.Proxy.Registry.Loopback()
	doorAddr, err := s.proxyAddress(services)
	if err != nil {
		return nil, err
	}
	services = slices.DeleteFunc(services, func(service netip.AddrPort) bool { return service == doorAddr })
	published, err := listenOnHost(s.Publish)
	if err != nil {
		return nil, err
	}
	child, err := startStep(s.self, []string{"keeper", KeeperStep}, s.stdio.fds, namespaces())
	if err != nil {
		err = fmt.Errorf("cannot create user, network and PID namespaces: %w", err)
		return nil, explainNamespaces(os.DirFS("/"), err)
	}
	// After the keeper has inherited what the caller ignores, and before there is
	// anything on the host that a signal could leave behind.
	s.caught = catchSignals()
	if err := s.resolveFiles(); err != nil {
		return nil, child.abandon(err)
	}
	p := plan{
		listen: append([]netip.AddrPort{doorAddr}, services...), files: s.files, publish: len(published) > 0,
		ssh: planSSH(s.files.hidden), env: environment(os.Environ(), doorAddr, "linux"), line: s.line,
	}
	if p.ssh.program != "" {
		p.useSSHScripts(toolFolder)
	}
	child.sendPlan(p)
	if err := s.backUpSentry(); err != nil {
		return nil, child.abandon(err)
	}
	inside, maker, err := receive(child, p)
	if err == nil {
		err = s.serve(inside[0])
	}
	if err != nil {
		return nil, child.abandon(err)
	}
	for i, service := range services {
		s.server.Forward(inside[1+i], service)
	}
	for i, port := range s.Publish {
		s.server.Publish(published[i], loopback(port), maker.dialer(port))
	}
	return child, nil
}

// backUpSentry prepares for a tree that kills the keeper, as a lowered limit can,
// just after it has reached a protected file.
func (s *site) backUpSentry() error {
	backUp, err := newSentry(s.files)
	if err != nil {
		return fmt.Errorf("cannot watch the protected files: %w", err)
	}
	s.inspect = func(keeperDied bool) []string {
		if !keeperDied {
			return nil
		}
		return backUp.finish().notes
	}
	return nil
}

// proxyAddress picks where the tree finds the proxy.
func (s *site) proxyAddress(services []netip.AddrPort) (netip.AddrPort, error) {
	for _, taken := range append([]netip.AddrPort{s.Via}, services...) {
		if slices.Contains(s.Publish, taken.Port()) {
			return taken, fmt.Errorf("--publish %d clashes with the host's %s, which has that port inside too; use another port", taken.Port(), taken)
		}
	}
	if s.Via.IsValid() {
		return loopback(s.Via.Port()), nil
	}
	port := uint16(firstProxyPort)
	for slices.Contains(s.Publish, port) || slices.Contains(services, loopback(port)) {
		port++
	}
	return loopback(port), nil
}

// namespaces keeps the caller's ids. The capabilities count only inside the new
// namespaces, and the command gets none of them.
func namespaces() *syscall.SysProcAttr {
	uid, gid := os.Geteuid(), os.Getegid()
	return &syscall.SysProcAttr{
		Cloneflags:  unix.CLONE_NEWUSER | unix.CLONE_NEWNET | unix.CLONE_NEWPID,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: uid, HostID: uid, Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: gid, HostID: gid, Size: 1}},
		AmbientCaps: []uintptr{
			unix.CAP_NET_ADMIN, unix.CAP_NET_BIND_SERVICE, unix.CAP_SYS_ADMIN, unix.CAP_SETPCAP,
			unix.CAP_SYS_CHROOT, unix.CAP_DAC_OVERRIDE, // for the sentry
			unix.CAP_SYS_PTRACE, // for the supervisor
		},
		// The keeper ends the tree when its channel closes, but not while it is stopped.
		Pdeathsig: unix.SIGCONT,
	}
}

// receive takes what [confine] sends.
func receive(child *step, p plan) (inside []*insideListener, maker *socketMaker, err error) {
	for range p.listen {
		fd, err := child.expect(msgSocket)
		if err != nil {
			return nil, nil, err
		}
		file := os.NewFile(uintptr(fd), "listener")
		listener, err := net.FileListener(file)
		_ = file.Close()
		if err != nil {
			return nil, nil, err
		}
		inside = append(inside, &insideListener{listener.(*net.TCPListener)})
	}
	if p.publish {
		fd, err := child.expect(msgSocket)
		if err != nil {
			return nil, nil, err
		}
		maker = new(socketMaker)
		if maker.channel, err = openChannel(fd); err != nil {
			return nil, nil, err
		}
	}
	_, err = child.expect(msgReady)
	return inside, maker, err
}

// insideListener is bound in the tree's network and served from outside. It is a [door].
type insideListener struct{ *net.TCPListener }

func (l *insideListener) control(action func(fd int)) error {
	raw, err := l.SyscallConn()
	if err != nil {
		return err
	}
	return raw.Control(func(fd uintptr) { action(int(fd)) })
}

// Close first lets the server accept the connections that wait: a command may
// send and exit faster than that.
func (l *insideListener) Close() error {
	_ = l.control(func(fd int) {
		for range 100 {
			state := []unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}
			if _, err := unix.Poll(state, 0); err == nil && state[0].Revents&unix.POLLIN == 0 {
				return
			}
			time.Sleep(time.Millisecond)
		}
	})
	return l.TCPListener.Close()
}

// pause leaves the socket its port. Call it only once: a second shutdown would be
// inherited by every later connection.
func (l *insideListener) pause() { _ = l.control(func(fd int) { _ = unix.Shutdown(fd, unix.SHUT_RD) }) }

func (l *insideListener) resume() (err error) {
	_ = l.control(func(fd int) { err = unix.Listen(fd, unix.SOMAXCONN) })
	return err
}
