package fence

import (
	"bytes"
	"io"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"webfetch/internal/sealed"
)

// shut checks that a probe succeeds without the fence, and fails as given inside.
func (l lab) shut(want string, probe ...string) {
	l.Helper()
	argv := append([]string{l.probe}, probe...)
	l.expect(l.command(argv...), "ok")
	l.Seen()
	l.expect(l.fence(append([]string{"--allow", "*", "--"}, argv...)...), want)
	if seen := l.Seen(); len(seen.Lookups) > 0 {
		l.Errorf("%q got a DNS query out: %q", probe, seen.Lookups)
	}
}

func (l lab) datagramEcho(network, addr string) string {
	conn := must(net.ListenPacket(network, addr))
	l.Cleanup(func() { _ = conn.Close() })
	go func() {
		for packet := make([]byte, 64); ; {
			n, from, err := conn.ReadFrom(packet)
			if err != nil {
				return
			}
			if from, ok := from.(*net.UDPAddr); ok {
				_, _ = conn.WriteTo(packet[:n], from)
			}
		}
	}()
	return conn.LocalAddr().String()
}

// hostConnection returns both ends of a TCP connection in the host's network.
func (l lab) hostConnection() (*os.File, *net.TCPConn) {
	listener := l.listen("tcp", "127.0.0.1:0")
	near := must(net.Dial("tcp", listener.Addr().String())).(*net.TCPConn)
	file, far := must(near.File()), must(listener.Accept()).(*net.TCPConn)
	_ = near.Close()
	l.Cleanup(func() { _, _ = file.Close(), far.Close() })
	return file, far
}

func TestWaysOut(t *testing.T) {
	inLabWith(t, true, func(l lab) {
		l.onEachPath(waysOut)
		if l.webfetch32 != "" {
			l.webfetch = l.webfetch32
			l.run("386", func(l lab) { l.onEachPath(waysOut) })
		}
	})
}

func waysOut(l lab) {
	port, dir := l.listen("tcp", "127.0.0.1:0").Addr().String(), l.folder()
	stream := l.listen("unix", filepath.Join(dir, "stream")).Addr().String()
	datagram := l.datagramEcho("unixgram", filepath.Join(dir, "datagram"))
	l.shut("ECONNREFUSED", "tcp", port)
	l.shut("ECONNREFUSED", "tcp", l.listen("tcp", "[::1]:0").Addr().String())
	l.shut("ENETUNREACH", "tcp", sealed.Public+":443")
	l.shut("ENETUNREACH", "tcp", sealed.Private+":443")
	l.shut("failed", "tcp", "example.com:443")
	l.shut("failed", "dns", "example.com")
	l.shut("ENETUNREACH", "udp", l.datagramEcho("udp", sealed.Public+":0"))
	l.shut("ECONNREFUSED", "udp", l.datagramEcho("udp", "127.0.0.1:0"))
	l.shut("EACCES", "unix", stream)
	l.shut("EACCES", "unixgram", datagram)
	l.shut("EACCES", "pair", datagram)

	// With Landlock the tree has unix sockets of its own; without, only stream pairs.
	abstract, own := "EACCES", "EACCES"
	if l.abi() >= abiUnixSockets {
		abstract, own = "ECONNREFUSED", "ok"
	}
	l.shut(abstract, "unix", l.listen("unix", "@"+dir).Addr().String())
	l.expect(l.fence("--", l.probe, "own-unix", filepath.Join(dir, "own")), own)
	l.expect(l.fence("--", l.probe, "stream-pair"), "ok")
	l.expect(l.fence("--", l.probe, "own-tcp", "[::1]:0"), "ok")
	l.expect(l.fence("--write", dir, "--", l.probe, "unix", stream), "EACCES")

	l.expect(l.command(l.probe, "tiocsti"), "ENOTTY")
	l.expect(l.fence("--", l.probe, "tiocsti"), "EACCES")
	l.expect(l.fence("--", l.probe, "io_uring"), "ENOSYS")
	l.Log("io_uring without the fence:", l.output(l.command(l.probe, "io_uring")))

	for fenced, want := range map[bool][2]string{false: {"ok", "ok"}, true: {"EBADF", "ENOTSOCK"}} {
		launch := l.command
		if fenced {
			launch = l.fence
		}
		socket, _ := l.hostConnection()
		inherited := launch(l.probe, "descriptor", "40")
		inherited.ExtraFiles = append(make([]*os.File, 37), socket)
		l.expect(inherited, want[0])
		standard := launch(l.probe, "reconnect-stdin", port)
		standard.Stdin = socket
		l.expect(standard, want[1])
	}

	if l.probe32 != "" {
		l.probe = l.probe32
		l.shut("EACCES", "unix", stream)
		l.shut("EACCES", "pair", datagram)
		l.shut(own, "socket", strconv.Itoa(unix.AF_UNIX))
		l.shut("ok", "socket", strconv.Itoa(unix.AF_INET))
		l.expect(l.fence("--", l.probe, "tiocsti"), "EACCES")
	}
}

func TestRootCannotReachOutside(t *testing.T) {
	inLab(t, func(l lab) {
		// As "ip netns add" leaves one: a namespace that root can open by name.
		named := l.file("", 0o644)
		check(unix.Mount("/proc/self/ns/net", named, "", unix.MS_BIND, ""))
		defer func() { _ = unix.Unmount(named, unix.MNT_DETACH) }()
		for _, l.without = range []string{"", "landlock"} {
			l.shut("EPERM", "join", named)
			l.shut("EACCES", "join", "/proc/PARENT/ns/net")
			l.shut("EPERM", "parent-descriptor")
			l.shut("EACCES", "socket", strconv.Itoa(unix.AF_PACKET))
			l.expect(l.command("sh", "-c", `"$0" parent-trace; true`, l.probe), "ok")
			l.expect(l.fence("--", l.probe, "parent-trace"), "EPERM")
			l.expect(l.fence("--", "sh", "-c", "grep ^Cap /proc/self/status | cut -f2 | sort -u"), "0000000000000000")
			l.expect(l.fence("--", l.probe, "own-tcp", "127.0.0.1:80"), "ok")
		}
	})
}

func TestSocketsAsStandardStreamsStillCarryData(t *testing.T) {
	inLab(t, func(l lab) {
		socket, far := l.hostConnection()
		cmd := l.fence("--", "sh", "-c", "cat; echo end >&2")
		cmd.Stdin, cmd.Stdout, cmd.Stderr = socket, socket, socket
		check(cmd.Start())
		_ = socket.Close()
		sent := bytes.Repeat([]byte("0123456789"), 100_000)
		go func() { must(far.Write(sent)); _ = far.CloseWrite() }()
		if got := must(io.ReadAll(far)); string(got) != string(sent)+"end\n" {
			l.Errorf("%d bytes came back", len(got))
		}
		check(cmd.Wait())

		pair := must(syscall.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0))
		cmd = l.fence("--", l.probe, "descriptor", "0")
		cmd.Stdin = os.NewFile(uintptr(pair[0]), "pair")
		l.expect(cmd, "ok")
	})
}
