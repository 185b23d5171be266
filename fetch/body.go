package fetch

import (
	"bufio"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
)

const (
	// usualBody is room for nineteen pages in twenty. Unused room costs nothing
	// in a new process, but a server must clear it.
	usualBody = 1 << 20
	// usualGzipRatio is more than all but a few pages reach.
	usualGzipRatio = 10
)

// ReadCapped reads r to its end or to limit, and reports whether there was more.
// size is the expected length, or negative. On an error it returns what it has.
func ReadCapped(r io.Reader, limit int, size int64) (body []byte, more bool, err error) {
	if size < 0 {
		size = usualBody
	}
	room := int(min(size, int64(limit)))
	body = make([]byte, 0, room+1)
	for len(body) <= limit && err == nil {
		if len(body) == cap(body) { // in few steps, and never past the limit
			body = append(make([]byte, 0, min(4*len(body), limit)+1), body...)
		}
		var n int
		n, err = r.Read(body[len(body):cap(body)])
		body = body[:len(body)+n]
	}
	if len(body) > limit {
		return body[:limit], true, nil
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return body, false, err
}

// declaredBody fails where a body is shorter than its declared length.
type declaredBody struct{ unread io.LimitedReader }

func (b *declaredBody) Read(p []byte) (int, error) {
	n, err := b.unread.Read(p)
	if errors.Is(err, io.EOF) && b.unread.N > 0 {
		return n, io.ErrUnexpectedEOF
	}
	return n, err
}

// gzipMembers inflates every member of a gzip stream. Unlike gzip.Reader it
// takes bytes after a complete member that start no other for the end.
type gzipMembers struct {
	source   *bufio.Reader
	member   gzip.Reader
	inMember bool
	started  bool
}

func (g *gzipMembers) Read(p []byte) (int, error) {
	if !g.inMember {
		if err := g.nextMember(); err != nil {
			return 0, err
		}
	}
	n, err := g.member.Read(p)
	if errors.Is(err, io.EOF) {
		g.inMember, err = false, nil
	}
	return n, err
}

func (g *gzipMembers) nextMember() error {
	magic, err := g.source.Peek(2)
	switch {
	case err != nil:
		return err
	case g.started && string(magic) != "\x1f\x8b":
		return io.EOF
	}
	if err := g.member.Reset(g.source); errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	} else if err != nil {
		return err
	}
	g.member.Multistream(false)
	g.inMember, g.started = true, true
	return nil
}
