// Package fetch makes one bounded GET, following redirects through the guard.
// It knows no HTML.
package fetch

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"webfetch/guard"
)

const (
	// DefaultMaxBytes is the usual cap on a body, after decompression.
	DefaultMaxBytes = 4 << 20

	maxRedirects = 3
	idleTimeout  = 8 * time.Second
	totalTimeout = 20 * time.Second
)

// The failures that callers tell apart; any other means "could not be fetched".
var (
	ErrTimeout     = errors.New("a deadline passed")
	ErrContentType = errors.New("not a web page")
	ErrTooLarge    = errors.New("too large")
	ErrProxy       = errors.New("no way through the proxy")
)

// Client holds the operator's choices. It keeps no state between calls, and is
// safe for concurrent use.
type Client struct {
	UserAgent      string
	AcceptLanguage string
	MaxBytes       int
	Readable       func(contentType string) bool // whether a body is worth reading
	Proxy          guard.Upstream                // resolves and judges in the guard's place, if set
	Network        guard.Network
	Roots          *x509.CertPool // nil for the system's
}

// Response is a successful answer.
type Response struct {
	URL         guard.URL // the one that answered
	ContentType string
	Body        []byte
	Cut         bool // the body ended early, or passed the cap

	deadline  time.Time
	redirects int
}

// Get fetches u.
func (c *Client) Get(ctx context.Context, u guard.URL) (Response, error) {
	return c.travel(ctx, Response{URL: u, deadline: time.Now().Add(totalTimeout)})
}

// Follow fetches a target that the body of from redirects to. It goes on
// counting from's redirects and time.
func (c *Client) Follow(ctx context.Context, from Response, target string) (Response, error) {
	next, err := from.redirect(target)
	if err != nil {
		return Response{}, err
	}
	return c.travel(ctx, next)
}

func (r Response) redirect(target string) (Response, error) {
	if r.redirects == maxRedirects {
		return Response{}, fmt.Errorf("more than %d redirects", maxRedirects)
	}
	u, err := r.URL.Follow(target)
	if err != nil {
		return Response{}, fmt.Errorf("refused a redirect: %w", err)
	}
	return Response{URL: u, deadline: r.deadline, redirects: r.redirects + 1}, nil
}

// travel requests r.URL, and each URL that it redirects to, until r is filled in.
func (c *Client) travel(ctx context.Context, r Response) (Response, error) {
	ctx, cancel := context.WithDeadline(ctx, r.deadline)
	defer cancel()
	for {
		location, err := c.visit(ctx, &r)
		switch {
		case ctx.Err() != nil && (err != nil || r.Cut):
			// The connection was closed under the read, which hides the reason.
			return Response{}, markTimeout(ctx.Err())
		case err != nil:
			return Response{}, markTimeout(err)
		case location == "":
			return r, nil
		}
		if r, err = r.redirect(location); err != nil {
			return Response{}, err
		}
	}
}

// visit makes one request, and either fills r in or returns a redirect's target.
func (c *Client) visit(ctx context.Context, r *Response) (location string, err error) {
	raw, err := c.dial(ctx, r.URL.Host())
	if err != nil {
		return "", err
	}
	hangUp := func() { _ = raw.Close() }
	defer hangUp()
	defer context.AfterFunc(ctx, hangUp)()

	conn := &idleConn{Conn: raw}
	location, err = c.converse(conn, r)
	return location, cmp.Or(conn.expired, err)
}

func (c *Client) converse(conn net.Conn, r *Response) (location string, err error) {
	conn, err = c.secure(conn, r.URL.Host())
	if err != nil {
		return "", err
	}
	answer, err := exchange(conn, c.request(r.URL))
	if err != nil {
		return "", err
	}
	if location := answer.Header.Get("Location"); location != "" && isRedirect(answer.StatusCode) {
		return location, nil
	}
	if answer.StatusCode/100 != 2 {
		return "", fmt.Errorf("the server answered %s", answer.status())
	}
	r.ContentType = answer.Header.Get("Content-Type")
	if !c.Readable(r.ContentType) {
		return "", fmt.Errorf("%w: its type is %.80q", ErrContentType, r.ContentType)
	}
	r.Body, r.Cut, err = answer.readBody(c.MaxBytes)
	return "", err
}

func (c *Client) request(u guard.URL) string {
	return "GET " + u.RequestURI() + " HTTP/1.1\r\n" +
		"Host: " + u.Host().String() + "\r\n" +
		"User-Agent: " + c.UserAgent + "\r\n" +
		"Accept: text/html,application/xhtml+xml,text/markdown;q=0.9,text/plain;q=0.8\r\n" +
		"Accept-Language: " + c.AcceptLanguage + "\r\n" +
		"Accept-Encoding: gzip\r\n" +
		"Connection: close\r\n\r\n"
}

func isRedirect(status int) bool {
	switch status {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return true
	}
	return false
}

func isTimeout(err error) bool {
	cause, ok := errors.AsType[net.Error](err)
	return ok && cause.Timeout()
}

func markTimeout(err error) error {
	if isTimeout(err) {
		return fmt.Errorf("%w: %w", ErrTimeout, err)
	}
	return err
}
