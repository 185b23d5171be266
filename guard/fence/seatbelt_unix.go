//go:build linux || darwin

package fence

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/netip"
	"os"
	"slices"

	"webfetch/guard"
)

// This is the macOS fence. It builds on Linux too, where the tests run it with a
// stand-in for sandbox-exec.

// encloseInSeatbelt starts the keeper under a profile. The tree shares the host's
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
	p := plan{files: files{hidden: s.files.hidden}, env: environment(os.Environ(), doorAddr, "darwin"), line: s.line}
	enforced := s.files
	scripts, err := s.provideSSH(&p, doorAddr)
	if err != nil {
		return nil, fmt.Errorf("cannot set ssh up: %w", err)
	}
	if scripts != "" && len(enforced.layers) > 0 {
		enforced.layers = append(slices.Clone(enforced.layers), layer{scripts, false})
	}
	s.inspect = func(bool) (notes []string) {
		// The profile cannot see a name arrive inside a folder that is renamed.
		for _, path := range s.files.absent {
			notes = append(notes, s.files.setAsideNew(path)...)
		}
		return notes
	}
	rules, err := profile(ports, enforced)
	if err != nil {
		return nil, err
	}
	canary, err := net.ListenTCP("tcp4", net.TCPAddrFromAddrPort(loopback(0)))
	if err != nil {
		return nil, fmt.Errorf("cannot listen for the fence's self-test: %w", err)
	}
	defer func() { _ = canary.Close() }()
	p.canary = canary.Addr().(*net.TCPAddr).AddrPort()
	argv := []string{"sandbox-exec", "-p", rules, s.self, KeeperStep}
	child, err := startStep(sandboxExec, argv, s.stdio.fds, nil)
	if err != nil {
		return nil, fmt.Errorf("cannot run %s: %w", sandboxExec, err)
	}
	// Only now, or the keeper would not inherit the signals that the caller ignores.
	s.caught = catchSignals()
	child.sendPlan(p)
	if _, err := child.expect(msgReady); err != nil {
		// The compiler's message has gone to stderr, which sandbox-exec shares.
		return nil, fmt.Errorf("sandbox-exec did not put the profile in force: %w", child.abandon(err))
	}
	return child, nil
}

// provideSSH writes the scripts to a folder that lasts for the run, if there is an ssh.
func (s *site) provideSSH(p *plan, proxyAddr netip.AddrPort) (folder string, err error) {
	program := programForSSH()
	if program == "" {
		return "", nil
	}
	folder, err = os.MkdirTemp(follow("/", os.TempDir()).end, "webfetch-")
	if err != nil {
		return "", err
	}
	s.undo = append(s.undo, func() { _ = os.RemoveAll(folder) })
	p.useSSHScripts(folder)
	return folder, writeSSHScripts(folder, program, proxyAddr)
}

// confineInSeatbelt has nothing to clear up with: macOS cannot end a whole tree.
func confineInSeatbelt(p plan, _ channel) (func() report, error) {
	return func() report { return report{} }, proveSeatbelt(p)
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
