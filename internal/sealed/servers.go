package sealed

import (
	"bufio"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/netip"
	"strings"

	"golang.org/x/net/dns/dnsmessage"
)

// Response returns a reply with body's length and the given "Name: value" lines.
func Response(status int, body string, headers ...string) []byte {
	reply := fmt.Appendf(nil, "HTTP/1.1 %d X\r\nConnection: close\r\nContent-Length: %d\r\n", status, len(body))
	for _, header := range headers {
		reply = append(reply, header+"\r\n"...)
	}
	return append(append(reply, "\r\n"...), body...)
}

// ReadHead returns a request's head and its target as they were sent. net/http
// would refuse some targets that browsers send, and tidy the headers.
func ReadHead(conn io.Reader) (head, target string, err error) {
	for lines := bufio.NewReader(conn); !strings.HasSuffix(head, "\r\n\r\n"); {
		line, err := lines.ReadString('\n')
		if err != nil {
			return "", "", err
		}
		head += line
	}
	_, rest, _ := strings.Cut(head, " ")
	target, _, _ = strings.Cut(rest, " ")
	return head, target, nil
}

// ClaimPeer makes a local connection look like one to peer, for an injected dialer.
func ClaimPeer(conn net.Conn, peer netip.AddrPort) net.Conn { return claimedPeer{conn, peer} }

type claimedPeer struct {
	net.Conn
	peer netip.AddrPort
}

func (c claimedPeer) RemoteAddr() net.Addr { return net.TCPAddrFromAddrPort(c.peer) }

func (w *World) serveHTTPS() {
	for {
		conn, err := w.https.Accept()
		if err != nil {
			return
		}
		addr, _, _ := net.SplitHostPort(conn.LocalAddr().String())
		w.mu.Lock()
		w.log.Reached = append(w.log.Reached, addr)
		w.mu.Unlock()
		go w.answerRequest(tls.Server(conn, w.TLS))
	}
}

func (w *World) answerRequest(conn net.Conn) {
	defer func() { _ = conn.Close() }()
	head, target, err := ReadHead(conn)
	if err != nil {
		return
	}
	w.mu.Lock()
	w.log.Requests = append(w.log.Requests, head)
	answer := w.routes[target]
	w.mu.Unlock()
	if answer == nil {
		_, _ = conn.Write(Response(404, "no such page"))
		return
	}
	answer(conn)
}

func (w *World) serveDNS() {
	packet := make([]byte, 1500)
	for {
		n, client, err := w.dns.ReadFrom(packet)
		if err != nil {
			return
		}
		var query dnsmessage.Message
		if query.Unpack(packet[:n]) != nil || len(query.Questions) != 1 {
			continue
		}
		reply := dnsmessage.Message{
			Header:    dnsmessage.Header{ID: query.ID, Response: true, Authoritative: true, RecursionAvailable: true},
			Questions: query.Questions,
			Answers:   w.answerQuestion(query.Questions[0]),
		}
		if packed, err := reply.Pack(); err == nil {
			_, _ = w.dns.WriteTo(packed, client)
		}
	}
}

func (w *World) answerQuestion(q dnsmessage.Question) (answers []dnsmessage.Resource) {
	host := strings.ToLower(strings.TrimSuffix(q.Name.String(), "."))
	w.mu.Lock()
	w.log.Lookups = append(w.log.Lookups, host)
	answer := w.names[host]
	w.mu.Unlock()
	if q.Type != dnsmessage.TypeA {
		return nil
	}
	addrs := []string{Public}
	if answer != nil {
		addrs = answer()
	}
	for _, addr := range addrs {
		answers = append(answers, dnsmessage.Resource{
			Header: dnsmessage.ResourceHeader{Name: q.Name, Class: q.Class},
			Body:   &dnsmessage.AResource{A: netip.MustParseAddr(addr).As4()},
		})
	}
	return answers
}
