// Package reader is the one pipeline behind every front: narrow, fetch, extract,
// page. Whatever goes wrong in it has a [Code].
package reader

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"webfetch/extract"
	"webfetch/fetch"
	"webfetch/guard"
	"webfetch/internal/output"
)

// Reader holds the operator's choices. It is safe for concurrent use.
type Reader struct {
	Client fetch.Client
	Lang   output.Lang
	Page   int  // for a request that names none; 0 is the first
	All    bool // the whole result is one page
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
		result, failure := r.render(ctx, request.Page, extract.Source{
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

func (r *Reader) render(ctx context.Context, page int, source extract.Source) (_ output.Result, err error) {
	defer recoverAs(NoContent, &err)
	document, err := extract.Extract(ctx, source)
	if err != nil {
		return output.Result{}, WithCode(NoContent, err)
	}
	page = cmp.Or(page, r.Page, 1)
	if r.All && page == 1 {
		return output.Whole(document, r.Lang), nil
	}
	result, ok := output.Page(document, r.Lang, page)
	if !ok || r.All {
		return output.Result{}, WithCode(NoContent, fmt.Errorf("page %d is past the end", page))
	}
	return result, nil
}
