//go:build linux || darwin

package fence

import (
	"errors"
	"flag"
	"fmt"
	"net/netip"
	"os"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

// plan is what the confining step has to do. It travels as arguments, which
// keep paths that are not UTF-8 intact.
type plan struct {
	listen  []netip.AddrPort // Linux: listeners to open inside and hand out
	files   files            // Linux mounts them; macOS tries the hidden ones
	sockets bool             // Linux: start the socket maker
	canary  netip.AddrPort   // macOS: a listener that must be out of reach
	line    []string
}

func (p plan) args() []string {
	args := []string{ConfineStep, fmt.Sprint("-sockets=", p.sockets)}
	for _, addr := range p.listen {
		args = append(args, "-listen", addr.String())
	}
	for _, l := range p.files.layers {
		if l.writable {
			args = append(args, "-writable", l.path)
		} else {
			args = append(args, "-read-only", l.path)
		}
	}
	for _, path := range p.files.pinned {
		args = append(args, "-pin", path)
	}
	for _, path := range p.files.hidden {
		args = append(args, "-hide", path)
	}
	if p.canary.IsValid() {
		args = append(args, "-canary", p.canary.String())
	}
	return append(append(args, "--"), p.line...)
}

func parsePlan(args []string) (p plan, err error) {
	flags := flag.NewFlagSet(ConfineStep, flag.ContinueOnError)
	flags.BoolVar(&p.sockets, "sockets", false, "")
	flags.TextVar(&p.canary, "canary", netip.AddrPort{}, "")
	f := &p.files
	flags.Func("writable", "", func(path string) error { f.layers = append(f.layers, layer{path, true}); return nil })
	flags.Func("read-only", "", func(path string) error { f.layers = append(f.layers, layer{path, false}); return nil })
	flags.Func("pin", "", func(path string) error { f.pinned = append(f.pinned, path); return nil })
	flags.Func("hide", "", func(path string) error { f.hidden = append(f.hidden, path); return nil })
	flags.Func("listen", "", func(text string) error {
		addr, err := netip.ParseAddrPort(text)
		p.listen = append(p.listen, addr)
		return err
	})
	if err := flags.Parse(args); err != nil {
		return p, err
	}
	if p.line = flags.Args(); len(p.line) < 2 {
		return p, errors.New("no command to run")
	}
	return p, nil
}

// Step runs the part of a fence that args[0] names and returns its exit status.
// A step has no rights that its caller lacks, and does nothing without a channel.
func Step(args []string) int {
	// The runtime's own files are close-on-exec; an inherited one is not.
	flags, err := unix.FcntlInt(channelFD, unix.F_GETFD, 0)
	if err == nil && flags&unix.FD_CLOEXEC == 0 {
		if parent, err := openChannel(channelFD); err == nil {
			switch args[0] {
			case ConfineStep:
				return becomeCommand(parent, args[1:], confine)
			case SocketsStep:
				return makeSockets(parent)
			case WitnessStep:
				return witnessSignals(parent)
			}
		}
	}
	fmt.Fprintf(os.Stderr, "webfetch: %s is an inner step of \"webfetch fence\"; run that instead\n", args[0])
	return ExitSetup
}

func becomeCommand(parent channel, args []string, confine func(plan, channel) error) int {
	// Linux confines one thread, and exec ends the others.
	runtime.LockOSThread()
	p, err := parsePlan(args)
	if err == nil {
		err = confine(p, parent)
	}
	if err != nil {
		_, _ = fmt.Fprintf(parent, "%c%v", msgFailed, err)
		return ExitSetup
	}
	_, _ = parent.Write([]byte{msgReady})
	if _, err := parent.expect(msgGo); err != nil {
		return ExitSetup
	}
	path, argv := p.line[0], p.line[1:]
	if err = syscall.Exec(path, argv, os.Environ()); errors.Is(err, syscall.ENOEXEC) {
		// A script with no "#!" line, as execvp(3) runs it.
		err = syscall.Exec("/bin/sh", append([]string{"sh", "--", path}, argv[1:]...), os.Environ())
	}
	fmt.Fprintf(os.Stderr, "webfetch fence: cannot run %q: %v\n", path, err)
	return statusOfExec(err)
}
