// Package reader is the one pipeline behind every front: narrow, fetch, extract,
// page. Whatever goes wrong in it has a [Code].
package reader

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"webfetch/extract"
	"webfetch/extract/output"
	"webfetch/fetch"
	"webfetch/guard"
)

// The range of the limits on one answer.
const (
	MinPageUnits = 1_000 // a title and the notes must leave room for a body
	MaxPageUnits = 48_000
	MaxPageBytes = 64_000
)

// Reader holds the operator's choices. It is safe for concurrent use.
type Reader struct {
	Client  fetch.Client
	Lang    output.Lang
	Default Request // Page, Find and Full, for a request that names none
	All     bool    // the whole result is one page

	// The limits of one answer, all included, in UTF-16 units and in bytes.
	// Zero is [MaxPageUnits] and [MaxPageBytes].
	PageUnits, PageBytes int
}

// Read fetches a page and returns the part of it that request asks for.
func (r *Reader) Read(ctx context.Context, request Request) (_ output.Result, err error) {
	defer recoverAs(Unfetchable, &err)
	asked, err := guard.ParseURL(request.URL)
	if err != nil {
		return output.Result{}, WithCode(BadURL, err)
	}
	response, err := r.Client.Get(ctx, asked)
	for err == nil {
		result, failure := r.render(ctx, r.resolve(request), extract.Source{
			Body:        response.Body,
			ContentType: response.ContentType,
			Asked:       asked.String(),
			Served:      response.URL.String(),
			Cut:         response.Cut,
		})
		refresh, ok := errors.AsType[*extract.RefreshError](failure)
		if !ok {
			return result, failure
		}
		response, err = r.Client.Follow(ctx, response, refresh.Target)
	}
	return output.Result{}, err
}

// resolve fills in what request leaves to the operator, and its fragment.
func (r *Reader) resolve(request Request) Request {
	request.Page = cmp.Or(request.Page, r.Default.Page, 1)
	request.Find = cmp.Or(request.Find, r.Default.Find)
	request.Full = request.Full || r.Default.Full
	_, request.Fragment, _ = strings.Cut(guard.TrimURL(request.URL), "#")
	return request
}
