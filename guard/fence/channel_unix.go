//go:build linux || darwin

package fence

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// channelFD is where a step finds its channel to the process that started it.
const channelFD = 3

// A message is one of these bytes, some with a descriptor attached. After msgGo,
// each byte from the fence is the number of a signal that it has had.
const (
	msgSocket = 'S'
	msgReady  = 'R'
	msgFailed = 'F' // followed by the cause, to the end of the stream
	msgGo     = 'G'
	// These are followed by the command's status, and notes.
	msgStopped  = 'Z'
	msgEnded    = 'E'
	msgCutShort = 'C'
)

// channel is one end of a socket pair between two of the fence's processes.
type channel struct{ *net.UnixConn }

// step is a started process and the channel to it.
type step struct {
	channel
	pid int
}

// startStep starts a process with the given standard descriptors, a channel and no
// environment. It avoids os/exec, whose first use costs an extra fork to probe for pidfd.
func startStep(path string, argv []string, stdio [3]uintptr, sys *syscall.SysProcAttr) (*step, error) {
	syscall.ForkLock.RLock()
	pair, err := socketpair()
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, os.NewSyscallError("socketpair", err)
	}
	defer closeFD(pair[1])
	ours, err := openChannel(pair[0])
	if err != nil {
		return nil, err
	}
	pid, err := syscall.ForkExec(path, argv, &syscall.ProcAttr{Files: append(stdio[:], uintptr(pair[1])), Sys: sys})
	if err != nil {
		_ = ours.Close()
		return nil, err
	}
	return &step{ours, pid}, nil
}

// openChannel takes fd over.
func openChannel(fd int) (channel, error) {
	file := os.NewFile(uintptr(fd), "channel")
	defer func() { _ = file.Close() }()
	conn, err := net.FileConn(file)
	if err != nil {
		return channel{}, err
	}
	local, ok := conn.(*net.UnixConn)
	if !ok {
		_ = conn.Close()
		return channel{}, errors.New("the channel is not a unix socket")
	}
	return channel{local}, nil
}

// sendSocket passes fd on, and closes it here.
func (c channel) sendSocket(fd int) error {
	defer closeFD(fd)
	_, _, err := c.WriteMsgUnix([]byte{msgSocket}, unix.UnixRights(fd), nil)
	return err
}

func (c channel) sendStatus(kind byte, status syscall.WaitStatus, text string) error {
	_, err := c.Write(appendText(binary.BigEndian.AppendUint32([]byte{kind}, uint32(status)), text))
	return err
}

func (c channel) receiveStatus() (kind byte, status syscall.WaitStatus, text string, err error) {
	var head [5]byte
	if _, err := io.ReadFull(c, head[:]); err != nil {
		return 0, 0, "", err
	}
	text, err = c.receiveText()
	return head[0], syscall.WaitStatus(binary.BigEndian.Uint32(head[1:])), text, err
}

func appendText(message []byte, text string) []byte {
	return append(binary.BigEndian.AppendUint32(message, uint32(len(text))), text...)
}

func (c channel) receiveText() (string, error) {
	var length [4]byte
	if _, err := io.ReadFull(c, length[:]); err != nil {
		return "", err
	}
	text := make([]byte, binary.BigEndian.Uint32(length[:]))
	_, err := io.ReadFull(c, text)
	return string(text), err
}

// expect reads one message of the given kind and returns its descriptor, if any.
func (c channel) expect(kind byte) (fd int, err error) {
	got, control := make([]byte, 1), make([]byte, unix.CmsgSpace(4))
	n, controlLength, _, _, err := c.ReadMsgUnix(got, control)
	switch {
	case err != nil || n == 0:
		return -1, io.EOF
	case got[0] == msgFailed:
		cause, _ := io.ReadAll(c)
		return -1, errors.New(string(cause))
	case got[0] != kind:
		return -1, fmt.Errorf("message %q came instead of %q", got[0], kind)
	case kind != msgSocket:
		return -1, nil
	}
	if messages, _ := unix.ParseSocketControlMessage(control[:controlLength]); len(messages) == 1 {
		if fds, _ := unix.ParseUnixRights(&messages[0]); len(fds) > 0 {
			return fds[0], nil
		}
	}
	return -1, errors.New("a socket was lost on its way: too many open files")
}

// abandon ends a step that will not get its leave, and explains cause.
func (c *step) abandon(cause error) error {
	_ = c.Close()
	status, _ := wait(c.pid, 0)
	if errors.Is(cause, io.EOF) {
		return fmt.Errorf("the confining step ended early (%s)", describe(status))
	}
	return cause
}

func describe(status syscall.WaitStatus) string {
	if status.Signaled() {
		return "signal: " + status.Signal().String()
	}
	return fmt.Sprint("exit status ", status.ExitStatus())
}

func wait(pid, options int) (status syscall.WaitStatus, err error) {
	for {
		if _, err = syscall.Wait4(pid, &status, options, nil); !errors.Is(err, syscall.EINTR) {
			return status, err
		}
	}
}

func closeFD(fd int) { _ = unix.Close(fd) }
