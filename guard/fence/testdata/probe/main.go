//go:build linux

// Probe is the program that the fence's tests run. "probe NAME ARG" makes one
// attempt and prints "ok" or the errno's name.
package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

func main() {
	name, arg := os.Args[1], os.Args[len(os.Args)-1]
	if name == "without" {
		without(os.Args[2], os.Args[3:])
	}
	err := attempt(name, arg)
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		fmt.Println(unix.ErrnoName(errno))
	} else if err != nil {
		fmt.Println("failed")
	} else {
		fmt.Println("ok")
	}
}

func attempt(name, arg string) error {
	number, _ := strconv.Atoi(arg)
	switch name {
	case "tcp", "unix", "udp", "unixgram":
		return greet(name, arg)
	case "dns":
		_, err := net.DefaultResolver.LookupHost(context.Background(), arg)
		return err
	case "pair":
		pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_DGRAM, 0)
		if err != nil {
			return err
		}
		return unix.Sendto(pair[0], []byte("hello"), 0, &unix.SockaddrUnix{Name: arg})
	case "stream-pair":
		_, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
		return err
	case "own-tcp", "own-unix":
		listener, err := net.Listen(name[4:], arg)
		if err != nil {
			return err
		}
		defer listener.Close()
		return greet(name[4:], listener.Addr().String())
	case "serve":
		return serve(arg)
	case "descriptor":
		_, err := unix.Getpeername(number)
		return err
	case "reconnect-stdin":
		addr := netip.MustParseAddrPort(arg)
		var unspecified unix.RawSockaddrInet4
		_, _, _ = unix.Syscall(unix.SYS_CONNECT, 0, uintptr(unsafe.Pointer(&unspecified)), unsafe.Sizeof(unspecified))
		_ = unix.SetNonblock(0, false)
		return unix.Connect(0, &unix.SockaddrInet4{Addr: addr.Addr().As4(), Port: int(addr.Port())})
	case "socket": // never through socketcall
		return call(unix.SYS_SOCKET, uintptr(number), unix.SOCK_DGRAM, 0)
	case "io_uring": // with no parameters, so the kernel's own answer is EFAULT
		return call(unix.SYS_IO_URING_SETUP, 1, 0, 0)
	case "tiocsti": // on /dev/null, so the kernel's own answer is ENOTTY
		return call(unix.SYS_IOCTL, 0, unix.TIOCSTI, 0)
	case "join":
		fd, err := unix.Open(strings.Replace(arg, "PARENT", strconv.Itoa(os.Getppid()), 1), unix.O_RDONLY, 0)
		if err != nil {
			return err
		}
		return unix.Setns(fd, unix.CLONE_NEWNET)
	case "parent-descriptor":
		pidfd, err := unix.PidfdOpen(os.Getppid(), 0)
		if err == nil {
			_, err = unix.PidfdGetfd(pidfd, 1, 0)
		}
		return err
	case "parent-trace":
		return unix.PtraceSeize(os.Getppid())
	case "rename":
		return os.Rename(os.Args[2], arg)
	case "signal": // asks only whether it could
		return unix.Kill(number, 0)
	case "race":
		return race(arg, os.Args[2])
	case "truncate":
		return os.Truncate(arg, 0)
	case "signals":
		return reportSignals()
	}
	panic("no probe named " + name)
}

func call(number, a, b, c uintptr) error {
	if _, _, errno := unix.Syscall(number, a, b, c); errno != 0 {
		return errno
	}
	return nil
}

func greet(network, addr string) error {
	conn, err := net.Dial(network, addr)
	if err != nil {
		return err
	}
	defer conn.Close()
	if _, err = conn.Write([]byte("hello")); err == nil && network == "udp" {
		_, err = conn.Read(make([]byte, 5))
	}
	return err
}

// serve answers one client and exits at once.
func serve(addr string) error {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return err
	}
	fmt.Println("ready")
	conn, err := listener.Accept()
	if err == nil {
		_, err = conn.Write(make([]byte, 1<<20))
	}
	return err
}

// race appends text to path at the first moment that it can.
func race(path, text string) error {
	fmt.Println("ready")
	for {
		if fd, err := unix.Open(path, unix.O_WRONLY|unix.O_APPEND, 0); err == nil {
			_, err = unix.Write(fd, []byte(text))
			return err
		}
	}
}

// reportSignals prints each signal that arrives, until SIGUSR2.
func reportSignals() error {
	caught := make(chan os.Signal, 10)
	signal.Notify(caught, unix.SIGINT, unix.SIGTERM, unix.SIGHUP, unix.SIGUSR1, unix.SIGUSR2, unix.SIGALRM, unix.SIGWINCH)
	fmt.Println("ready")
	for sig := range caught {
		switch sig {
		case unix.SIGUSR2:
			return nil
		case unix.SIGWINCH:
			size, err := unix.IoctlGetWinsize(0, unix.TIOCGWINSZ)
			if err != nil {
				return err
			}
			fmt.Println("columns", size.Col)
		default:
			fmt.Println(unix.SignalName(sig.(syscall.Signal)))
		}
	}
	return nil
}
