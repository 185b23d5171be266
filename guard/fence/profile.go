package fence

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The ioctl is TIOCSTI, by number because macOS 14.2 does not know its name.
// Newer systems resolve names through the Mach service, without a socket.
const profileStart = `(version 1)
(allow default)
(deny file-ioctl (ioctl-command 2147578994))
(deny mach-lookup (global-name "com.apple.dnssd.service"))
(deny signal)
(allow signal (target same-sandbox))
(deny network*)
(allow network-bind (local ip "localhost:*"))
(allow network-inbound (local ip "localhost:*"))
`

const profileWrites = `(deny file-write*)
(allow file-write-data (literal "/dev/null") (literal "/dev/zero") (literal "/dev/random") (literal "/dev/urandom") (literal "/dev/dtracehelper"))
(allow file-write* (literal "/dev/tty") (literal "/dev/ptmx") (regex #"^/dev/ttys[0-9]+$") (subpath "/dev/fd"))
`

// profile renders the Seatbelt profile of a macOS fence whose tree may connect
// to the given loopback ports. A later rule wins, so the network's denial comes
// first and only additions follow. There is deliberately none for DNS.
func profile(ports []int, f files) (text string, err error) {
	var rules strings.Builder
	rules.WriteString(profileStart)
	for _, port := range ports {
		if port < 1 || port > 65535 {
			return "", fmt.Errorf("port %d is not from 1 to 65535", port)
		}
		fmt.Fprintf(&rules, "(allow network-outbound (remote tcp \"localhost:%d\"))\n", port)
	}
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	add := func(rule, filter string, paths ...string) {
		for _, path := range paths {
			if !strings.HasPrefix(path, "/") || !utf8.ValidString(path) || strings.ContainsFunc(path, unicode.IsControl) {
				err = cmp.Or(err, fmt.Errorf("%q: a profile takes only an absolute path in UTF-8 with no control character", path))
			}
			closing := strings.Repeat(")", strings.Count(filter, "("))
			fmt.Fprintf(&rules, "(%s (%s \"%s\"))%s\n", rule, filter, quote.Replace(path), closing)
		}
	}
	add("allow network-outbound", "remote unix-socket (path-literal", f.sockets...)
	if len(f.layers) > 0 {
		rules.WriteString(profileWrites)
	}
	// Rules go by path, so a hard link or a renamed parent would get around them.
	const denyChanges = "deny file-write* file-link"
	for _, l := range f.layers {
		if l.writable {
			add("allow file-write* file-link", "subpath", l.path)
		} else {
			add(denyChanges, "subpath", l.path)
		}
	}
	add(denyChanges, "subpath", f.absent...)
	add(denyChanges+" file-read*", "subpath", f.hidden...)
	add("deny file-write-unlink", "literal", f.pinned...)
	return rules.String(), err
}
