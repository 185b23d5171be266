//go:build linux

package deploy

import (
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"webfetch/internal/sealed"
)

// A host is a sealed namespace that stands in for a Docker host. The filter is
// run through it alone, so it never meets the real firewall or systemd.
type host struct {
	*sealed.World
	t *testing.T
}

func onHost(t *testing.T, body func(h host)) {
	t.Helper()
	need(t, "bash", "ip", "iptables", "iptables-restore", "mount")
	read(t, "egress-filter.sh")
	sealed.Run(t, func(w *sealed.World) {
		// resolv.conf is often a link into /run, which is about to be emptied.
		resolvConf, err := filepath.EvalSymlinks("/etc/resolv.conf")
		must(t, err)
		for _, dir := range []string{"/run", "/etc/systemd", "/usr/local/sbin"} {
			if err := unix.Mount("tmpfs", dir, "tmpfs", 0, "mode=755"); err != nil {
				sealed.Unavailable(t, "cannot cover "+dir+": "+err.Error())
			}
		}
		sh(t, "mkdir -p /etc/systemd/system /run/systemd/resolve "+filepath.Dir(resolvConf)+"; touch "+resolvConf)
		must(t, w.Cover("/etc/resolv.conf", nil))
		recorder := "#!/bin/sh\necho \"$*\" >>/run/systemctl.log\n"
		must(t, os.WriteFile(filepath.Join(w.Dir, "systemctl"), []byte(recorder), 0o755))
		t.Setenv("PATH", w.Dir+":"+os.Getenv("PATH"))
		t.Setenv("EGRESS_SUBNET", "")
		t.Setenv("EGRESS_DNS", "")
		if out, err := exec.Command("iptables", "-S").CombinedOutput(); err != nil {
			sealed.Unavailable(t, "iptables does not work here: "+string(out))
		}
		body(host{w, t})
	})
}

// filter runs the script with an option, or "" for none, and expects a status.
func (h host) filter(status int, option string, env ...string) result {
	h.t.Helper()
	cmd := exec.Command("./egress-filter.sh")
	if option != "" {
		cmd.Args = append(cmd.Args, option)
	}
	cmd.Env = append(os.Environ(), env...)
	got := run(h.t, cmd)
	if got.status != status {
		h.t.Fatalf("%q %s: want status %d, got %+v", env, option, status, got)
	}
	return got
}

func (h host) rules() string {
	h.t.Helper()
	return sh(h.t, "iptables -S; iptables -t security -S")
}

// within calls f in a named network namespace, or the host's for "". A socket
// stays where it was opened.
func within(namespace string, f func() error) error {
	if namespace == "" {
		return f()
	}
	file, err := os.Open("/run/netns/" + namespace)
	if err != nil {
		return err
	}
	done := make(chan error)
	go func() {
		runtime.LockOSThread() // never unlocked, so the thread ends with the goroutine
		err := unix.Setns(int(file.Fd()), unix.CLONE_NEWNET)
		if err == nil {
			err = f()
		}
		done <- err
	}()
	return errors.Join(<-done, file.Close())
}

// echo answers at address until the test process ends.
func echo(network, address string) error {
	if network == "udp" {
		conn, err := net.ListenPacket(network, address)
		if err != nil {
			return err
		}
		go func() {
			for packet := make([]byte, 1); ; {
				_, from, err := conn.ReadFrom(packet)
				if err != nil {
					return
				}
				_, _ = conn.WriteTo(packet, from)
			}
		}()
		return nil
	}
	listener, err := net.Listen(network, address)
	if err != nil {
		return err
	}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go func() { _, _ = io.Copy(conn, conn) }()
		}
	}()
	return nil
}

func dial(namespace, network, address string, patience time.Duration) (conn net.Conn, err error) {
	err = within(namespace, func() error {
		conn, err = net.DialTimeout(network, address, patience)
		return err
	})
	return conn, err
}

// exchange sends one byte and waits for its echo.
func exchange(conn net.Conn, patience time.Duration) error {
	if _, err := conn.Write([]byte{1}); err != nil {
		return err
	}
	if err := conn.SetReadDeadline(time.Now().Add(patience)); err != nil {
		return err
	}
	_, err := conn.Read(make([]byte, 1))
	return err
}

// reach returns nil if packets get to address and back.
func reach(namespace, network, address string, patience time.Duration) error {
	conn, err := dial(namespace, network, address, patience)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	if network == "tcp" {
		return nil // the handshake was the round trip
	}
	return exchange(conn, patience)
}
