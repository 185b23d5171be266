package proxy

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"slices"
	"strings"

	"webfetch/guard"
)

// Registry is the allow list. The zero Registry admits nothing.
type Registry struct{ entries map[entry]bool }

// entry's host is a name, an IP literal, "*.suffix" or "*", in normal form.
type entry struct {
	host string
	port uint16
}

// Add registers "host:port", "*.suffix:port" or "*:port". The port defaults to 443.
func (r *Registry) Add(text string) error {
	e, err := parseEntry(guard.TrimURL(text))
	if err != nil {
		return err
	}
	if r.entries == nil {
		r.entries = map[entry]bool{}
	}
	r.entries[e] = true
	return nil
}

// AddLines registers one entry a line, skipping "#" comments and blank lines.
// An error starts with the number of the bad line.
func (r *Registry) AddLines(file io.Reader) error {
	lines, number := bufio.NewScanner(file), 1
	for ; lines.Scan(); number++ {
		if strings.Contains(lines.Text(), "\x00") {
			return fmt.Errorf("line %d: the file is UTF-16 or binary; save it as UTF-8", number)
		}
		text, _, _ := strings.Cut(lines.Text(), "#")
		if text = guard.TrimURL(text); text == "" {
			continue
		}
		if err := r.Add(text); err != nil {
			return fmt.Errorf("line %d: %.80q: %w", number, text, err)
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("line %d: %w", number, err)
	}
	return nil
}

func parseEntry(text string) (entry, error) {
	switch {
	case strings.Contains(text, "/"):
		return entry{}, errors.New("write a host such as example.com:443, not a URL or an address range")
	case strings.ContainsAny(text, ", \t"):
		return entry{}, errors.New("write one entry to each --allow or line")
	}
	text = withPort(text, defaultPort)
	host, portText, _ := strings.Cut(text, ":")
	switch suffix, wild := strings.CutPrefix(host, "*."); {
	case host == "*":
		port, err := ParsePort(portText)
		return entry{host, port}, err
	case wild:
		// A suffix is sound if a name under it is.
		under, err := parseAuthority("x." + suffix + ":" + portText)
		return entry{"*" + strings.TrimPrefix(under.host(), "x"), under.port}, err
	case strings.Contains(host, "*"):
		return entry{}, errors.New("a wildcard is * alone, or *.example.com")
	case strings.EqualFold(host, "localhost"):
		return entry{}, errors.New("only an IP literal admits a private address: write 127.0.0.1:PORT or [::1]:PORT")
	}
	to, err := parseAuthority(text)
	if to.addr.IsUnspecified() {
		return entry{}, errors.New("this address names no host: write 127.0.0.1:PORT for a local service, or *:PORT for any public host")
	}
	return entry{to.host(), to.port}, err
}

// names reports whether the operator wrote this very host and port.
func (r *Registry) names(to authority) bool { return r.entries[entry{to.host(), to.port}] }

func (r *Registry) admits(to authority) bool {
	if r.names(to) || r.entries[entry{"*", to.port}] {
		return true
	}
	name := to.name.String()
	for i := range name {
		if name[i] == '.' && r.entries[entry{"*" + name[i:], to.port}] {
			return true
		}
	}
	return false
}

// Len returns the number of distinct entries.
func (r *Registry) Len() int { return len(r.entries) }

// Loopback returns the entries that are services on this machine, in order.
func (r *Registry) Loopback() (services []netip.AddrPort) {
	for e := range r.entries {
		if addr, err := netip.ParseAddr(e.host); err == nil && addr.IsLoopback() {
			services = append(services, netip.AddrPortFrom(addr, e.port))
		}
	}
	slices.SortFunc(services, netip.AddrPort.Compare)
	return services
}
