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

// Client holds the operator's choices. The zero Client is ready to use. It keeps
// no state between calls, and is safe for concurrent use.
type Client struct {
	Headers     Headers
	MaxBytes    int                           // the cap on a body; [DefaultMaxBytes] unless positive
	Readable    func(contentType string) bool // whether a body is worth reading; nil reads any
	UpgradeHTTP bool                          // follow a redirect to http:// as if it said https://
	Proxy       guard.Upstream                // resolves and judges in the guard's place, if set
	Network     guard.Network
	Authorities []*x509.Certificate // trusted beside the usual roots
}

// Cap returns the most that c reads of a body.
func (c *Client) Cap() int { return cmp.Or(max(c.MaxBytes, 0), DefaultMaxBytes) }

// Response is a successful answer.
type Response struct {
	URL         guard.URL // the one that answered
	ContentType string
	Body        []byte
	Cut         bool // the body is only a part, ended early, or passed the cap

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
	next, err := c.redirect(from, target)
	if err != nil {
		return Response{}, err
	}
	return c.travel(ctx, next)
}

func (c *Client) redirect(r Response, target string) (Response, error) {
	if r.redirects == maxRedirects {
		return Response{}, fmt.Errorf("more than %d redirects", maxRedirects)
	}
	if c.UpgradeHTTP {
		target = guard.Upgrade(target)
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
		if r, err = c.redirect(r, location); err != nil {
			return Response{}, err
		}
	}
}

// visit makes one request, and either fills r in or returns a redirect's target.
func (c *Client) visit(ctx context.Context, r *Response) (location string, err error) {
	request, err := c.Headers.request(r.URL)
	if err != nil {
		return "", err
	}
	raw, err := c.dial(ctx, r.URL.Host())
	if err != nil {
		return "", err
	}
	hangUp := func() { _ = raw.Close() }
	defer hangUp()
	defer context.AfterFunc(ctx, hangUp)()

	conn := &idleConn{Conn: raw}
	location, err = c.converse(conn, request, r)
	return location, cmp.Or(conn.expired, err)
}

func (c *Client) converse(conn net.Conn, request string, r *Response) (location string, err error) {
	conn, err = c.secure(conn, r.URL.Host())
	if err != nil {
		return "", err
	}
	answer, err := exchange(conn, request)
	if err != nil {
		return "", err
	}
	if location := answer.Header.Get("Location"); location != "" && isRedirect(answer.StatusCode) {
		return location, nil
	}
	if answer.StatusCode/100 != 2 {
		return "", answer.refusal()
	}
	r.ContentType = answer.Header.Get("Content-Type")
	if c.Readable != nil && !c.Readable(r.ContentType) {
		return "", fmt.Errorf("%w: its type is %.80q", ErrContentType, r.ContentType)
	}
	r.Body, r.Cut, err = answer.readBody(c.Cap())
	return "", err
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
