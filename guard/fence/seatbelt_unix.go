//go:build linux || darwin

package fence

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"

	"webfetch/guard"
)

// This is the macOS fence. It builds on Linux too, where the tests run it with a
// stand-in for sandbox-exec.

// encloseInSeatbelt starts the step under a profile. The tree shares the host's
// loopback, so nothing needs forwarding in either direction.
func encloseInSeatbelt(s *site, sandboxExec string) (*step, error) {
	d, err := newHostDoor()
	if err != nil {
		return nil, fmt.Errorf("cannot start the proxy: %w", err)
	}
	if err := s.serve(d); err != nil {
		return nil, err
	}
	doorAddr := loopback(d.addr.AddrPort().Port())
	ports := []int{int(doorAddr.Port())}
	for _, service := range s.Proxy.Registry.Loopback() {
		ports = append(ports, int(service.Port()))
	}
	rules, err := profile(ports, s.files)
	if err != nil {
		return nil, err
	}
	canary, err := net.ListenTCP("tcp4", net.TCPAddrFromAddrPort(loopback(0)))
	if err != nil {
		return nil, fmt.Errorf("cannot listen for the fence's self-test: %w", err)
	}
	defer func() { _ = canary.Close() }()
	p := plan{canary: canary.Addr().(*net.TCPAddr).AddrPort(), files: files{hidden: s.files.hidden}, line: s.line}
	argv := append([]string{"sandbox-exec", "-p", rules, s.self}, p.args()...)
	child, err := startStep(sandboxExec, argv, environment(os.Environ(), doorAddr, "darwin"), s.stdio.fds, nil)
	if err != nil {
		return nil, fmt.Errorf("cannot run %s: %w", sandboxExec, err)
	}
	if _, err := child.expect(msgReady); err != nil {
		// The compiler's message has gone to stderr, which sandbox-exec shares.
		return nil, fmt.Errorf("sandbox-exec did not put the profile in force: %w", child.abandon(err))
	}
	return child, nil
}

// proveSeatbelt runs under the profile, and passes only if the profile itself
// refuses a connection that would otherwise succeed, and each hidden path.
func proveSeatbelt(p plan) error {
	for _, path := range p.files.hidden {
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrPermission) {
			return fmt.Errorf("the self-test could see %q", path)
		}
	}
	if !p.canary.Addr().IsLoopback() {
		return errors.New("the self-test has no listener")
	}
	conn, err := net.DialTimeout("tcp", p.canary.String(), guard.ConnectTimeout)
	switch {
	case err == nil:
		_ = conn.Close()
		return errors.New("the self-test made a direct connection")
	case !errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("the self-test proved nothing: %w", err)
	}
	return nil
}
