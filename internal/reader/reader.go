// Package reader is the one pipeline behind every front: narrow, fetch, extract,
// page. Whatever goes wrong in it has a [Code].
package reader

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"webfetch/extract"
	"webfetch/fetch"
	"webfetch/guard"
)

// The range of the limits on one answer.
const (
	MinPageUnits = extract.MinUnits
	MaxPageUnits = 48_000
	MaxPageBytes = 64_000
)

// Reader holds the operator's choices. It is safe for concurrent use.
type Reader struct {
	Policy  Policy
	Client  fetch.Client // Policy sets what it accepts
	Lang    extract.Lang
	Default Request // Page, Find and Full, for a request that names none
	All     bool    // the whole result is one page

	// The limits of one answer, all included, in UTF-16 units and in bytes.
	// Zero is [MaxPageUnits] and [MaxPageBytes].
	PageUnits, PageBytes int
	Envelope             extract.Envelope // what counts towards them besides the text
}

// renderTimeout is a backstop. Extraction has budgets of its own, which count work
// and not time, and which end it long before.
const renderTimeout = 25 * time.Second

// Read fetches a page and returns the part of it that request asks for.
func (r *Reader) Read(ctx context.Context, request Request) (extract.Answer, error) {
	asked, err := r.Policy.parseURL(request.URL)
	if err != nil {
		return extract.Answer{}, err
	}
	return r.fetch(ctx, asked, func(source extract.Source) (extract.Answer, error) {
		return r.answer(ctx, request, source, func() {})
	})
}

// fetch gives answer the page at asked, and then any page that it refreshes to.
func (r *Reader) fetch(ctx context.Context, asked guard.URL, answer func(extract.Source) (extract.Answer, error)) (_ extract.Answer, err error) {
	defer recoverAs(Unfetchable, &err)
	growStack(false)
	client := r.client()
	response, err := client.Get(ctx, asked)
	for err == nil {
		if err := refuseBinary(response.Body, response.ContentType); err != nil {
			return extract.Answer{}, err
		}
		result, failure := answer(extract.Source{
			Body:        response.Body,
			ContentType: typeOf(response),
			Asked:       asked.String(),
			Served:      response.URL.String(),
			Cut:         response.Cut,
		})
		refresh, ok := errors.AsType[*extract.RefreshError](failure)
		if !ok {
			return result, failure
		}
		response, err = client.Follow(ctx, response, refresh.Target)
	}
	return extract.Answer{}, err
}

// client is the operator's, held to the policy and to what this build can hold.
func (r *Reader) client() *fetch.Client {
	client := r.Policy.client(r.Client)
	client.MaxBytes = min(client.Cap(), LargestBody)
	return client
}

// answer renders source, and returns as soon as ctx or the backstop ends, even
// from the middle of a library's call. It calls stopped once the work has too.
func (r *Reader) answer(ctx context.Context, request Request, source extract.Source, stopped func()) (extract.Answer, error) {
	return within(ctx, renderTimeout, func(ctx context.Context) (extract.Answer, error) {
		defer stopped()
		return r.render(ctx, r.resolve(request), source)
	})
}

func within[T any](ctx context.Context, limit time.Duration, work func(context.Context) (T, error)) (none T, err error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() { done <- err }()
		defer recoverAs(NoContent, &err)
		growStack(false)
		result, err = work(ctx)
	}()
	select {
	case err = <-done:
	case <-ctx.Done():
	}
	if ctx.Err() != nil { // even if the work is done, since it may have stopped short
		return none, ctx.Err()
	}
	return result, err
}

// resolve fills in what request leaves to the operator, and its fragment.
func (r *Reader) resolve(request Request) Request {
	request.Page = cmp.Or(request.Page, r.Default.Page, 1)
	request.Find = cmp.Or(request.Find, r.Default.Find)
	request.Full = request.Full || r.Default.Full
	_, request.Fragment = cutFragment(request.URL)
	return request
}

func cutFragment(url string) (rest, fragment string) {
	rest, fragment, _ = strings.Cut(guard.TrimURL(url), "#")
	return rest, fragment
}
