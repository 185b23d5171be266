package fetch

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"net"
	"strings"
	"testing"

	"webfetch/internal/sealed"
)

const (
	gzipHeader = "Content-Encoding: gzip"
	okLine     = "HTTP/1.1 200 OK\r\n"
	chunked    = okLine + "Transfer-Encoding: chunked\r\n\r\n"
)

func zipped(text string, level int) string {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, level)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return out.String()
}

func ok(body string, headers ...string) string {
	return string(sealed.Response(200, body, headers...))
}

func TestBodies(t *testing.T) {
	full, hello, stored := strings.Repeat("x", 1000), zipped("hello", 6), zipped("hello", 0)
	for name, c := range map[string]struct {
		reply, body string
		cut         bool
	}{
		"until close":       {okLine + "\r\nhello", "hello", false},
		"chunked":           {chunked + "2\r\nhe\r\n3\r\nllo\r\n0\r\n\r\n", "hello", false},
		"early hints":       {"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n" + ok("hello"), "hello", false},
		"surplus bytes":     {ok("hello") + "junk", "hello", false},
		"no content":        {"HTTP/1.1 204 No Content\r\n\r\n", "", false},
		"identity":          {ok("hello", "Content-Encoding: Identity"), "hello", false},
		"no compression":    {ok("hello", "Content-Encoding: none", "Content-Encoding: UTF-8"), "hello", false},
		"gzip among words":  {ok(hello, "Content-Encoding: UTF-8, X-Gzip"), "hello", false},
		"a range":           {string(sealed.Response(206, "hello", "Content-Range: bytes 0-4/6")), "hello", true},
		"a late range":      {string(sealed.Response(206, "hello", "Content-Range: bytes 1-5/6")), "hello", true},
		"a range of all":    {string(sealed.Response(206, "hello", "Content-Range: bytes 0-4/5")), "hello", false},
		"at the cap":        {ok(full), full, false},
		"past the cap":      {ok(full + "x"), full, true},
		"8 times the cap":   {ok(strings.Repeat(full, 8)), full, true},
		"short":             {strings.TrimSuffix(ok("hello"), "lo"), "hel", true},
		"broken chunk":      {chunked + "2\r\nhe\r\nzz\r\n", "he", true},
		"no last chunk":     {chunked + "2\r\nhe\r\n", "he", true},
		"gzip":              {ok(hello, gzipHeader), "hello", false},
		"empty gzip":        {ok("", gzipHeader), "", false},
		"gzip at the cap":   {ok(zipped(full, 6), gzipHeader), full, false},
		"gzip members":      {ok(hello+zipped("", 6)+hello, gzipHeader), "hellohello", false},
		"junk after gzip":   {ok(hello+"\n<!-- cached -->", gzipHeader), "hello", false},
		"a byte after gzip": {ok(hello+"\n", gzipHeader), "hello", false},
		"cut gzip":          {ok(stored[:strings.Index(stored, "hello")+len("hel")], gzipHeader), "hel", true},
		"cut gzip trailer":  {ok(hello[:len(hello)-8], gzipHeader), "hello", true},
		"cut second member": {ok(hello+hello[:5], gzipHeader), "hello", true},
		"gzip with bad sum": {ok(hello[:len(hello)-8]+"12345678", gzipHeader), "hello", true},
		"gzip bomb":         {ok(zipped(strings.Repeat(full, 4000), 6), gzipHeader), full, true},
	} {
		s := newSite(t)
		s.serve("/", []byte(c.reply))
		if r, err := s.get("/"); err != nil || string(r.Body) != c.body || r.Cut != c.cut {
			t.Errorf("%s: got %.20q, cut %v, %v", name, r.Body, r.Cut, err)
		}
	}
}

func TestRefusedAnswers(t *testing.T) {
	for cause, reply := range map[string]string{
		"404 Not Found":  string(sealed.Response(404, "x", "Content-Type: image/png")),
		"304":            string(sealed.Response(304, "", "Location: /")),
		"101":            "HTTP/1.1 101 Switching Protocols\r\n\r\n",
		"malformed":      "nonsense\r\n\r\n",
		"unexpected EOF": "",
		`"br"`:           ok("x", "Content-Encoding: br"),
		`"gzip,gzip"`:    ok("x", gzipHeader, gzipHeader),
		"invalid header": ok("this is not gzip", gzipHeader),
		"64 KiB":         ok("x", "X: "+strings.Repeat("a", 64<<10)),
		"not a web page": ok(strings.Repeat("x", 9000), "Content-Type: image/png"),
		"too large":      ok(strings.Repeat("x", 8001)),
	} {
		s := newSite(t)
		s.serve("/", []byte(reply))
		if _, err := s.get("/"); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}

func TestEndlessAnswersEndAtAByteLimit(t *testing.T) {
	gzipHead := okLine + gzipHeader + "\r\n\r\n"
	stored := zipped("hello", 0)
	for name, c := range map[string]struct{ start, again, body string }{
		"empty blocks":  {gzipHead + stored[:10] + "\x00\x05\x00\xfa\xffhello", "\x00\x00\x00\xff\xff", "hello"},
		"empty members": {gzipHead + stored, zipped("", 6), "hello"},
		"body":          {okLine + "\r\n", "x", strings.Repeat("x", 1000)},
		"interim heads": {"", "HTTP/1.1 100 Continue\r\n\r\n", ""},
	} {
		s := newSite(t)
		s.routes["/"] = func(conn net.Conn) {
			for _, err := io.WriteString(conn, c.start); err == nil; {
				_, err = io.WriteString(conn, strings.Repeat(c.again, 1000))
			}
		}
		if r, err := s.get("/"); errors.Is(err, ErrTimeout) || string(r.Body) != c.body || err == nil && !r.Cut {
			t.Errorf("%s: got %.20q, cut %v, %v", name, r.Body, r.Cut, err)
		}
	}
}

func TestReadCappedGrowsPastTheExpectedSize(t *testing.T) {
	text := strings.Repeat("x", DefaultMaxBytes+100)
	if body, more, err := ReadCapped(strings.NewReader(text), 2*DefaultMaxBytes, -1); string(body) != text || more || err != nil {
		t.Errorf("got %d bytes, more %v, %v", len(body), more, err)
	}
}

func FuzzAnswer(f *testing.F) {
	f.Add(ok(zipped("hello", 6)+zipped("again", 0), gzipHeader))
	f.Add(chunked + "2\r\nhe\r\n0\r\n\r\n")
	f.Add(ok("hello", "Content-Type: text/plain,\r\n text/html; charset=gbk", "Content-Length: 5"))
	f.Fuzz(func(t *testing.T, reply string) {
		answer, err := exchange(struct {
			io.Reader
			io.Writer
		}{strings.NewReader(reply), io.Discard}, "")
		if err != nil {
			return
		}
		if kind, _, _ := strings.Cut(answer.contentType(), ";"); kind != "" && !isMediaType(kind) {
			t.Errorf("its type is %q", kind)
		}
		if body, _, _ := answer.readBody(64); len(body) > 64 {
			t.Errorf("read %d bytes", len(body))
		}
	})
}
