package proxy

import (
	"errors"
	"net"
	"net/netip"
	"strconv"
	"strings"

	"webfetch/guard"
)

const defaultPort = 443

// authority is where a tunnel leads: a name or an IP literal, and a port. It
// has one spelling, so it can be compared, and is safe to print.
type authority struct {
	name guard.Host
	addr netip.Addr
	port uint16
}

// parseAuthority reads "host:port". Errors never repeat the input.
func parseAuthority(text string) (authority, error) {
	host, portText, err := net.SplitHostPort(text)
	if err != nil {
		return authority{}, errors.New("the form is host:port, with an IPv6 address in brackets")
	}
	port, err := ParsePort(portText)
	if err != nil {
		return authority{}, err
	}
	if addr, err := netip.ParseAddr(host); err == nil && addr.Zone() == "" && addr.Is6() == (text[0] == '[') {
		return authority{addr: addr.Unmap(), port: port}, nil
	}
	if text[0] == '[' {
		return authority{}, errors.New("brackets must hold an IPv6 address with no zone")
	}
	name, err := guard.ParseHost(strings.TrimSuffix(host, "."))
	if err != nil {
		return authority{}, err
	}
	return authority{name: name, port: port}, nil
}

// ParsePort reads a decimal TCP port from 1 to 65535.
func ParsePort(text string) (uint16, error) {
	port, err := strconv.ParseUint(text, 10, 16)
	if err != nil || port == 0 {
		return 0, errors.New("the port must be a number from 1 to 65535")
	}
	return uint16(port), nil
}

// withPort adds port to a host that was written without one.
func withPort(text string, port int) string {
	if _, err := netip.ParseAddr(text); err == nil {
		return net.JoinHostPort(text, strconv.Itoa(port))
	}
	if strings.HasSuffix(text, "]") || !strings.Contains(text, ":") {
		return text + ":" + strconv.Itoa(port)
	}
	return text
}

func (a authority) host() string {
	if a.addr.IsValid() {
		return a.addr.String()
	}
	return a.name.String()
}

func (a authority) String() string { return joinHostPort(a.host(), a.port) }

func joinHostPort(host string, port uint16) string {
	return net.JoinHostPort(host, strconv.Itoa(int(port)))
}
