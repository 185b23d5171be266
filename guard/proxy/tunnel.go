package proxy

import (
	"errors"
	"io"
	"net"
)

// copyBytes holds a full TLS record. Larger flows are spliced where possible.
const copyBytes = 17 << 10

// errUnwritable tells a failure of the receiving side from one of the sender.
var errUnwritable = errors.New("the receiver is gone")

// tunnel carries bytes until both directions have ended, and records how many.
// early is what was passed on together with the headers.
func (c *session) tunnel(upstream net.Conn, early Traffic) {
	carried := c.server.join(c.client, upstream)
	c.record(Event{Kind: "close", Traffic: &Traffic{early.Up + carried.Up, early.Down + carried.Down}})
}

func (s *Server) join(client, upstream net.Conn) Traffic {
	up := make(chan int64)
	go func() { up <- s.carry(upstream, client) }()
	down := s.carry(client, upstream)
	return Traffic{<-up, down}
}

// carry runs one direction. An orderly end is passed on as a half-close. If the
// receiver is gone, the other direction may still hold its last words; if the
// sender broke, that direction has nobody to deliver to.
func (s *Server) carry(to, from net.Conn) int64 {
	total, err := s.pump(to, from)
	closeWrite(to)
	if !errors.Is(err, io.EOF) && !errors.Is(err, errUnwritable) {
		_ = to.Close()
	}
	return total
}

// pump starts with a buffer and splices only once that fills: io.Copy would tie
// up a pipe, two more descriptors, for each direction of every idle tunnel.
func (s *Server) pump(to, from net.Conn) (total int64, err error) {
	buffer := make([]byte, copyBytes)
	for err == nil {
		var n int
		if n, err = from.Read(buffer); n == 0 {
			continue
		}
		written, writeErr := to.Write(buffer[:n])
		total += int64(written)
		if writeErr != nil {
			return total, errUnwritable
		}
		if n == len(buffer) && err == nil {
			var spliced int64
			spliced, err = s.splice(to, from)
			total += spliced
		}
	}
	return total, err
}

func closeWrite(conn net.Conn) {
	if half, ok := conn.(interface{ CloseWrite() error }); ok {
		_ = half.CloseWrite()
	} else {
		_ = conn.Close()
	}
}
