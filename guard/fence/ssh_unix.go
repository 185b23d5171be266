//go:build linux || darwin

package fence

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// ssh knows nothing of HTTPS_PROXY. A script called "ssh" comes first in the
// tree's PATH, and starts the real one with a ProxyCommand. GIT_SSH_COMMAND would
// do only for git, and would outrank the user's core.sshCommand.

// exitSSH is ssh's own status for a failure.
const exitSSH = 255

// sshSetUp is zero where there is no ssh.
type sshSetUp struct {
	// program is where the scripts find webfetch.
	program string
	// configs are the files that Linux covers with copies.
	configs []string
}

// programForSSH returns "" if the tree has no ssh to run.
func programForSSH() string {
	if _, err := exec.LookPath("ssh"); err != nil {
		return ""
	}
	program, _ := os.Executable()
	return program
}

func shellQuote(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }

func writeSSHScripts(folder, program string, proxyAddr netip.AddrPort) error {
	write := func(name, arguments string) error {
		script := fmt.Sprintf("#!/bin/sh\nexec %s %s \"$@\"\n", shellQuote(program), arguments)
		return os.WriteFile(filepath.Join(folder, name), []byte(script), 0o700)
	}
	return errors.Join(
		write("ssh", SSHStep+" "+shellQuote(folder)),
		write(connectScript, ConnectStep+" "+proxyAddr.String()))
}

const connectScript = "webfetch-connect"

func proxyCommand(folder string) string {
	return strings.ReplaceAll(shellQuote(filepath.Join(folder, connectScript)), "%", "%%") + " '%h' %p"
}

// useSSHScripts puts folder first in the PATH, and its ssh in place of a command of that name.
func (p *plan) useSSHScripts(folder string) {
	for i, pair := range p.env {
		if path, ok := strings.CutPrefix(pair, "PATH="); ok {
			p.env[i] = "PATH=" + folder + ":" + path
		}
	}
	if p.line[1] == "ssh" {
		p.line[0] = filepath.Join(folder, "ssh")
	}
}

// becomeSSH runs the ssh that the script in folder stands before.
func becomeSSH(folder string, args []string) int {
	// A wrapper that looks for the next ssh must not find the script again.
	others := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool { return dir == folder })
	_ = os.Setenv("PATH", strings.Join(others, ":"))
	ssh, err := exec.LookPath("ssh")
	if err == nil {
		// ssh starts itself by this name to reach a jump host. A shared connection
		// outside is out of reach, and ssh gives up if it cannot make its socket.
		argv := []string{filepath.Join(folder, "ssh"), "-o", "ControlPath=none"}
		if !hasOwnProxy(ssh, args) {
			argv = append(argv, "-o", "ProxyCommand="+proxyCommand(folder))
		}
		err = syscall.Exec(ssh, append(argv, args...), os.Environ())
	}
	fmt.Fprintln(os.Stderr, "webfetch fence: cannot run ssh:", err)
	return exitSSH
}

// hasOwnProxy asks ssh whether its settings already say how to reach the host.
func hasOwnProxy(ssh string, args []string) bool {
	settings, _ := exec.Command(ssh, append([]string{"-G"}, args...)...).Output()
	return strings.Contains(string(settings), "\nproxycommand ") || strings.Contains(string(settings), "\nproxyjump ")
}

// connectStdio is the ProxyCommand: it joins stdin and stdout to host.
func connectStdio(proxyAddr, host, port string) int {
	conn, incoming, err := openTunnel(proxyAddr, host, port)
	if err != nil {
		fmt.Fprintf(os.Stderr, "webfetch fence: cannot reach %s: %v\n", net.JoinHostPort(host, port), err)
		return exitSSH
	}
	go func() {
		copyPlainly(conn, os.Stdin)
		_ = unix.Shutdown(int(conn.Fd()), unix.SHUT_WR)
	}()
	copyPlainly(os.Stdout, incoming)
	return 0
}

// openTunnel goes to the tree's own loopback directly, as NO_PROXY has others do.
func openTunnel(proxyAddr, host, port string) (conn *os.File, incoming io.Reader, err error) {
	if host == "localhost" {
		host = "127.0.0.1"
	}
	target := net.JoinHostPort(host, port)
	if local, _ := netip.ParseAddrPort(target); local.Addr().IsLoopback() {
		conn, err = dialLoopback(local)
		return conn, conn, err
	}
	door, _ := netip.ParseAddrPort(proxyAddr)
	conn, err = dialLoopback(door)
	if err != nil {
		return nil, nil, fmt.Errorf("the proxy: %w", err)
	}
	_, _ = fmt.Fprintf(conn, "CONNECT %s HTTP/1.1\r\nHost: %[1]s\r\n\r\n", target)
	answer := bufio.NewReader(conn)
	status, err := answer.ReadString('\n')
	for line := status; err == nil && strings.TrimSpace(line) != ""; {
		line, err = answer.ReadString('\n')
	}
	_, status, _ = strings.Cut(strings.TrimSpace(status), " ")
	if err != nil || !strings.HasPrefix(status, "2") {
		_ = conn.Close()
		return nil, nil, fmt.Errorf("the proxy answered %q", status)
	}
	return conn, answer, nil
}

// dialLoopback avoids package net, whose sockets the filter refuses on 386.
func dialLoopback(addr netip.AddrPort) (*os.File, error) {
	if !addr.Addr().IsLoopback() {
		return nil, errors.New("not a loopback address")
	}
	family, remote := socketAddress(addr)
	fd, err := streamSocket(family)
	if err != nil {
		return nil, err
	}
	_ = unix.SetsockoptInt(fd, unix.IPPROTO_TCP, unix.TCP_NODELAY, 1)
	if err := unix.Connect(fd, remote); err != nil {
		closeFD(fd)
		return nil, err
	}
	return os.NewFile(uintptr(fd), "connection"), nil
}

func socketAddress(addr netip.AddrPort) (family int, address unix.Sockaddr) {
	if addr.Addr().Is4() {
		return unix.AF_INET, &unix.SockaddrInet4{Addr: addr.Addr().As4(), Port: int(addr.Port())}
	}
	return unix.AF_INET6, &unix.SockaddrInet6{Addr: addr.Addr().As16(), Port: int(addr.Port())}
}
