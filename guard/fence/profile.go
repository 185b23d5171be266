package fence

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Profile renders the Seatbelt profile of a macOS fence whose tree may connect
// to the given loopback ports. A later rule wins, so each denial comes first and
// only additions follow. There is deliberately none for DNS.
func Profile(ports []int, writable []string) (string, error) {
	var profile strings.Builder
	profile.WriteString(`(version 1)
(allow default)
(deny network*)
(allow network-bind (local ip "localhost:*"))
(allow network-inbound (local ip "localhost:*"))
`)
	for _, port := range ports {
		if port < 1 || port > 65535 {
			return "", fmt.Errorf("port %d is not from 1 to 65535", port)
		}
		fmt.Fprintf(&profile, "(allow network-outbound (remote tcp \"localhost:%d\"))\n", port)
	}
	if len(writable) == 0 {
		return profile.String(), nil
	}
	profile.WriteString(`(deny file-write*)
(allow file-write-data (literal "/dev/null") (literal "/dev/zero") (literal "/dev/random") (literal "/dev/urandom") (literal "/dev/dtracehelper"))
(allow file-write* (literal "/dev/tty") (literal "/dev/ptmx") (regex #"^/dev/ttys[0-9]+$") (subpath "/dev/fd"))
`)
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	for _, path := range writable {
		if !strings.HasPrefix(path, "/") || !utf8.ValidString(path) || strings.ContainsFunc(path, unicode.IsControl) {
			return "", fmt.Errorf("--write %q: a profile takes only an absolute path in UTF-8 with no control character", path)
		}
		fmt.Fprintf(&profile, "(allow file-write* (subpath \"%s\"))\n", quote.Replace(path))
	}
	return profile.String(), nil
}
