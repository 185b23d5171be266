// Package guard decides where a connection may go.
//
// Its values cannot be forged from outside: a [Host] or [URL] has been
// narrowed, a [Target] holds only judged addresses, and [Network.Dial], the one
// way to a socket, takes nothing but a Target.
package guard

import (
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// The limits of DNS (RFC 1035, section 2.3.4) in dotted form.
const (
	maxHostBytes  = 253
	maxLabelBytes = 63
)

// Host is a DNS name in lower-case ASCII that no resolver can take for an IP
// address. Two spellings of one name compare equal.
type Host struct{ name string }

// ParseHost IDNA-encodes name and then checks it: two or more labels of
// [a-z0-9_-], the last all letters or starting with "xn--".
func ParseHost(name string) (Host, error) {
	name, err := ASCIIName(name)
	if err != nil {
		return Host{}, err
	}
	dot := strings.LastIndexByte(name, '.')
	last := name[dot+1:]
	if dot < 0 || strings.ContainsAny(last, "0123456789_-") && !strings.HasPrefix(last, "xn--") {
		return Host{}, errors.New("the host must be a domain name such as example.com, not an IP address or a single word")
	}
	return Host{name}, nil
}

// String returns the name, without a final dot.
func (h Host) String() string { return h.name }

// ASCIIName normalises a part of a host name, such as the suffix of a wildcard,
// as [ParseHost] does, but leaves out the rules on the last label and on the
// number of labels.
func ASCIIName(name string) (string, error) {
	if strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		// idna.Lookup refuses real hosts (a_b, r3---sn). This laxer profile can
		// produce digits, "/" and "@", so the checks below must come after it.
		profile := idna.New(idna.MapForLookup(), idna.BidiRule(), idna.StrictDomainName(false), idna.CheckHyphens(false))
		encoded, err := profile.ToASCII(name)
		if err != nil || !utf8.ValidString(name) {
			return "", errors.New("the host is not a valid international domain name")
		}
		name = encoded
	}
	if len(name) > maxHostBytes {
		return "", errors.New("the host name is longer than 253 characters")
	}
	name = strings.ToLower(name)
	for label := range strings.SplitSeq(name, ".") {
		switch {
		case label == "":
			return "", errors.New("the host name is empty, or has a leading, doubled or final dot")
		case len(label) > maxLabelBytes:
			return "", errors.New("a part of the host name is longer than 63 characters")
		case strings.ContainsFunc(label, foreignToLabel):
			return "", errors.New("a host name may hold only letters, digits, dots, hyphens and underscores")
		}
	}
	return name, nil
}

func foreignToLabel(r rune) bool {
	return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '-' && r != '_'
}
