package cli

import (
	"net"
	"os"
	"strings"
	"syscall"
	"testing"
)

func TestBlockedSocketsAreNamed(t *testing.T) {
	blocked := &net.OpError{Op: "dial", Err: os.NewSyscallError("socket", syscall.ENOSYS)}
	for err, named := range map[error]bool{
		blocked:                             true,
		&net.DNSError{Err: blocked.Error()}: true,
		&net.DNSError{Err: "no such host"}:  false,
	} {
		if advice := parsed(t, "example.com").advice(err); strings.Contains(advice, "no sockets") != named {
			t.Errorf("%v: %s", err, advice)
		}
	}
}
