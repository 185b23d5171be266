package cli

import (
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"syscall"
	"unicode"

	"webfetch/extract"
	"webfetch/fetch"
	"webfetch/guard"
	"webfetch/internal/reader"
)

func (o *options) format(result extract.Answer) string {
	if o.json {
		return result.JSON()
	}
	return result.Text()
}

func writeOut(text string) int {
	if _, err := os.Stdout.WriteString(text); err != nil {
		fmt.Fprintln(os.Stderr, "webfetch:", err)
		return exitFailure
	}
	return 0
}

func failQuietly(err error) int {
	fmt.Println(reader.CodeOf(err))
	return exitFailure
}

// failLoudly adds the cause and advice on stderr. A cause can quote a server,
// which must not get to drive the terminal or to fill it.
func failLoudly(err error, advice string) int {
	cause := strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return unicode.ReplacementChar
	}, err.Error())
	fmt.Fprintf(os.Stderr, "webfetch: %.400s\n%s\n", cause, advice)
	return failQuietly(err)
}

// advice says what a person can try after a failed fetch.
func (o *options) advice(err error) string {
	code := reader.CodeOf(err)
	_, untrusted := errors.AsType[x509.UnknownAuthorityError](err)
	_, answered := errors.AsType[*fetch.StatusError](err)
	_, fileErr := os.Stat(o.operands[0])
	proxyIgnored := o.reader.Client.Proxy == guard.Upstream{} && os.Getenv("HTTPS_PROXY")+os.Getenv("https_proxy") != ""
	switch {
	case lacksSockets(err):
		return "This system gives the program no sockets. Docker 29.4.2 does that to 32-bit programs: " +
			"upgrade it, or use a 64-bit build."
	case errors.Is(err, guard.ErrPrivate):
		return "Only public addresses are fetched. If a VPN or proxy client answers DNS with stand-in addresses, name its port with --proxy HOST:PORT."
	case errors.Is(err, fetch.ErrProxy):
		return "Check that a CONNECT proxy is running at --proxy, and that it admits this host; its log says why not."
	case errors.Is(err, fetch.ErrNoIssuer):
		return "Browsers look the missing certificate up, and webfetch does not. Ask the site to send its full chain, or give the issuer's certificate with --ca-file F."
	case untrusted:
		return "If you trust the issuer, give its certificate with --ca-file F. SSL_CERT_FILE and SSL_CERT_DIR are ignored."
	case !answered && fileErr == nil:
		return `To read the file of that name, run "webfetch extract FILE".`
	case !answered && proxyIgnored && (code == reader.Unfetchable || code == reader.Timeout):
		return reader.Hint(err) + " HTTPS_PROXY is ignored: to use that proxy, pass --proxy HOST:PORT."
	case code == reader.TooLarge && o.reader.Client.Cap() < reader.LargestBody:
		return "Raise the cap with --max-bytes N."
	}
	return reader.Hint(err)
}

// lacksSockets reports whether a socket call is missing or blocked. The resolver
// keeps only the text of its cause.
func lacksSockets(err error) bool {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return strings.HasSuffix(lookup.Err, syscall.ENOSYS.Error())
	}
	return errors.Is(err, syscall.ENOSYS)
}
