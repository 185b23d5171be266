package fetch

import (
	"errors"
	"strings"
	"testing"
)

func TestAnOddHeadIsReadAsInABrowser(t *testing.T) {
	const chunks = "5\r\nhello\r\n0\r\n\r\n"
	with := func(lines, body string) string { return okLine + lines + "\r\n\r\n" + body }
	for name, reply := range map[string]string{
		"a control byte":          with("Set-Cookie: a=b\x01c\x00", "hello"),
		"a name beyond ASCII":     with("X-Größe: 1", "hello"),
		"no colon":                with("no colon here\r\nContent-Length: 5", "hello junk"),
		"no name":                 with(": x", "hello"),
		"a space before a colon":  with("content-length : 5", "hello junk"),
		"an indented first line":  with(" X: 1\r\nContent-Length: 5", "hello junk"),
		"a folded value":          with("Content-Length:\r\n\t5", "hello junk"),
		"a folded look-alike":     with("X: 1\r\n Content-Length: 2", "hello"),
		"a bad Trailer":           with("Transfer-Encoding: chunked\r\nTrailer: Content-Length", chunks),
		"an odd trailer":          chunked + "5\r\nhello\r\n0\r\nno colon\r\n\r\n",
		"identity":                with("Transfer-Encoding: identity", "hello"),
		"chunked twice":           with("Transfer-Encoding: chunked\r\nTransfer-Encoding: Chunked", chunks),
		"chunked in a list":       with("Transfer-Encoding: identity, chunked", chunks),
		"chunks beat lengths":     with("Content-Length: 2, 99999\r\nTransfer-Encoding: chunked", chunks),
		"gzip in transfer":        with("Transfer-Encoding: gzip", zipped("hello", 6)),
		"no chunks in HTTP/1.0":   "HTTP/1.0 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nhello",
		"one length twice":        with("Content-Length: 5, 5\r\nContent-Length: 5", "hello junk"),
		"a length of no number":   with("Content-Length: -1", "hello"),
		"an empty length":         with("Content-Length:", "hello"),
		"bare line feeds":         "HTTP/1.1 200 OK\nContent-Length: 5\n\nhello junk",
		"a terse status":          "http/2  200\r\n\r\nhello",
		"a line before a status":  "HTTP/1.1 100 Continue\r\n\r\n\r\n" + ok("hello"),
		"a redirect's odd length": "HTTP/1.1 302 Found\r\nContent-Length: 1, 2\r\nLocation: /end\r\n\r\n",
	} {
		s := newSite(t)
		s.serve("/", []byte(reply))
		s.serve("/end", []byte(ok("hello")))
		if r, err := s.get("/"); err != nil || string(r.Body) != "hello" || r.Cut {
			t.Errorf("%s: got %q, cut %v, %v", name, r.Body, r.Cut, err)
		}
	}
}

func TestAHeadThatCannotBeTrustedFails(t *testing.T) {
	for reply, cause := range map[string]string{
		okLine + "Content-Length: 5, 6\r\n\r\nhello":                   "disagree",
		okLine + "Content-Length: 5\r\nContent-Length: 4\r\n\r\nhello": "disagree",
		okLine + "Transfer-Encoding: br, chunked\r\n\r\n":              `"br"`,
		okLine + "Content-Type: text/html\r\n":                         "unexpected EOF",
		"HTTP/1.1 20 OK\r\n\r\n":                                       "malformed",
		"ICY 200 OK\r\n\r\n":                                           "malformed",
		" \r\n\r\n":                                                    "malformed",
	} {
		s := newSite(t)
		s.serve("/", []byte(reply))
		if _, err := s.get("/"); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %s", reply, err, cause)
		}
	}
}

func TestALengthPastAnyIntegerIsTooLarge(t *testing.T) {
	s := newSite(t)
	s.serve("/", []byte(okLine+"Content-Length: "+strings.Repeat("9", 30)+"\r\n\r\nhello"))
	if _, err := s.get("/"); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestTheLastContentTypeCounts(t *testing.T) {
	for sent, want := range map[string]string{ // "|" starts another line
		"text/plain|text/html":                          "text/html",
		"text/plain, TEXT/HTML":                         "text/html",
		"text/html;charset=gbk|text/html":               "text/html; charset=gbk",
		"text/html; charset=gbk|text/html;charset=big5": "text/html; charset=big5",
		"text/plain; charset=gbk|text/html":             "text/html",
		"text/html|*/*||nonsense":                       "text/html",
		"text/html charset=gbk":                         "text/html; charset=gbk",
		"text/html, charset=gbk":                        "text/html; charset=gbk",
		`text/html; note="a,text/plain"`:                "text/html",
		"; charset=gbk":                                 "; charset=gbk",
		"application/unknown":                           "",
		"html":                                          "",
	} {
		h := head{fields: map[string][]string{"Content-Type": strings.Split(sent, "|")}}
		if got := h.contentType(); got != want {
			t.Errorf("%q: got %q, want %q", sent, got, want)
		}
	}
}
