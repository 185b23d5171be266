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
	"time"

	"webfetch/guard"
)

const (
	// DefaultMaxBytes is the usual cap on a body, after decompression.
	DefaultMaxBytes = 4 << 20
	// DefaultMaxRedirects is the usual limit on the redirects of one call.
	DefaultMaxRedirects = 3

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
	Headers  Headers
	MaxBytes int                           // the cap on a body; [DefaultMaxBytes] unless positive
	Readable func(contentType string) bool // whether a body is worth reading; nil reads any

	MaxRedirects int  // [DefaultMaxRedirects] unless positive
	UpgradeHTTP  bool // follow a redirect to http:// as if it said https://
	Cookies      bool // send a cookie that one hop sets to later hops of that call, on that very host

	Proxy       guard.Upstream // resolves and judges in the guard's place, if set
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

	trip trip
}

// trip is all that one hop of a call hands to the next.
type trip struct {
	deadline  time.Time
	redirects int
	cookies   cookieJars
	proven    provenLeaves
}

// Get fetches u.
func (c *Client) Get(ctx context.Context, u guard.URL) (Response, error) {
	start := trip{deadline: time.Now().Add(totalTimeout), cookies: cookieJars{}}
	return c.travel(ctx, Response{URL: u, trip: start})
}

// Follow fetches a target that the body of from redirects to. It goes on
// counting from's redirects and time, and with its cookies.
func (c *Client) Follow(ctx context.Context, from Response, target string) (Response, error) {
	next, err := c.redirect(from, target)
	if err != nil {
		return Response{}, err
	}
	return c.travel(ctx, next)
}

func (c *Client) redirect(r Response, target string) (Response, error) {
	limit := cmp.Or(max(c.MaxRedirects, 0), DefaultMaxRedirects)
	if r.trip.redirects >= limit {
		return Response{}, fmt.Errorf("more than %d redirects", limit)
	}
	if c.UpgradeHTTP {
		target = guard.Upgrade(target)
	}
	u, err := r.URL.Follow(target)
	if err != nil {
		return Response{}, fmt.Errorf("refused a redirect: %w", err)
	}
	next := Response{URL: u, trip: r.trip}
	next.trip.redirects++
	return next, nil
}

// travel requests r.URL, and each URL that it redirects to, until r is filled in.
func (c *Client) travel(ctx context.Context, r Response) (Response, error) {
	ctx, cancel := context.WithDeadline(ctx, r.trip.deadline)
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
	request, err := c.Headers.request(r.URL, r.trip.cookies.header(r.URL))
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
	conn, err = c.secure(conn, r.URL.Host(), &r.trip.proven)
	if err != nil {
		return "", err
	}
	answer, err := exchange(conn, request)
	if err != nil {
		return "", err
	}
	if c.Cookies {
		r.trip.cookies.keep(r.URL, answer.fields.Values("Set-Cookie"))
	}
	if target := answer.redirectTarget(); target != "" {
		return target, nil
	}
	if answer.status/100 != 2 {
		return "", answer.refusal()
	}
	r.ContentType = answer.contentType()
	if c.Readable != nil && !c.Readable(r.ContentType) {
		return "", fmt.Errorf("%w: its type is %.80q", ErrContentType, r.ContentType)
	}
	r.Body, r.Cut, err = answer.readBody(c.Cap())
	return "", err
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
