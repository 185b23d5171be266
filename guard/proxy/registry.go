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
type Registry struct {
	// entries holds the private ranges, if any, that each entry may resolve into.
	entries map[entry][]netip.Prefix
}

// entry's host is a name, an IP literal, "*.suffix" or "*", in normal form.
type entry struct {
	host string
	port uint16
}

// Add registers "host:port", "*.suffix:port" or "*:port". The port defaults to
// 443. A name or suffix may be followed by "=RANGE".
func (r *Registry) Add(text string) error {
	text, rangeText, hasRange := strings.Cut(text, "=")
	e, err := parseEntry(guard.TrimURL(text))
	if err != nil {
		return err
	}
	ranges := r.entries[e]
	if hasRange {
		if _, err := netip.ParseAddr(e.host); err == nil || e.host == "*" {
			return errors.New("only a name or *.suffix takes a range, as in git.corp.example=10.0.0.0/24")
		}
		private, err := parseRange(guard.TrimURL(rangeText))
		if err != nil {
			return err
		}
		ranges = append(ranges, private)
	}
	if r.entries == nil {
		r.entries = map[entry][]netip.Prefix{}
	}
	r.entries[e] = ranges
	return nil
}

// parseRange reads a prefix, or one address.
func parseRange(text string) (netip.Prefix, error) {
	if addr, err := netip.ParseAddr(strings.Trim(text, "[]")); err == nil {
		text = fmt.Sprint(addr, "/", addr.BitLen())
	}
	switch prefix, err := netip.ParsePrefix(text); {
	case err != nil || prefix.Addr().Is4In6():
		return prefix, errors.New("after = comes one address or range, and the port before it: git.corp.example:8443=10.0.0.0/24")
	case prefix.Masked().Addr().IsUnspecified():
		return prefix, errors.New("the range must be that of one network, such as 10.0.0.0/8")
	case prefix != prefix.Masked():
		return prefix, fmt.Errorf("the range has host bits set: write %s or %s", prefix.Masked(), prefix.Addr())
	default:
		return prefix, nil
	}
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
		return entry{}, errors.New("for a service on this machine, write 127.0.0.1:PORT or [::1]:PORT")
	}
	to, err := parseAuthority(text)
	if to.addr.IsUnspecified() {
		return entry{}, errors.New("this address names no host: write 127.0.0.1:PORT for a local service, or *:PORT for any public host")
	}
	return entry{to.host(), to.port}, err
}

// names reports whether the operator wrote this very host and port.
func (r *Registry) names(to authority) bool {
	_, written := r.entries[entry{to.host(), to.port}]
	return written
}

// match reports whether any entry admits to, and gathers the ranges of all that do.
func (r *Registry) match(to authority) (ranges []netip.Prefix, admitted bool) {
	try := func(host string) {
		more, written := r.entries[entry{host, to.port}]
		ranges, admitted = append(ranges, more...), admitted || written
	}
	try(to.host())
	try("*")
	name := to.name.String()
	for i := range name {
		if name[i] == '.' {
			try("*" + name[i:])
		}
	}
	return ranges, admitted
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
