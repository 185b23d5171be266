package reader

import (
	"cmp"
	"context"

	"webfetch/extract"
)

// render makes the answer to a resolved request out of the page's bytes.
func (r *Reader) render(ctx context.Context, request Request, source extract.Source) (extract.Answer, error) {
	document, err := extract.ExtractView(ctx, source, viewOf(request))
	if err != nil {
		return extract.Answer{}, WithCode(NoContent, err)
	}
	switch {
	case r.All && request.Page == 1:
		return document.Whole(r.Lang), nil
	case r.All:
		return extract.Answer{}, WithCode(NoContent, &extract.PastEndError{Page: request.Page, Pages: 1})
	}
	limits := extract.Limits{
		Units:    cmp.Or(r.PageUnits, MaxPageUnits),
		Bytes:    cmp.Or(r.PageBytes, MaxPageBytes),
		Envelope: r.Envelope,
	}
	answer, err := document.Page(ctx, request.Page, limits, r.Lang)
	if err != nil {
		return extract.Answer{}, WithCode(NoContent, err)
	}
	return answer, nil
}

// viewOf returns what a resolved request reads of a page.
func viewOf(request Request) extract.View {
	return extract.View{Find: request.Find, Fragment: request.Fragment, Full: request.Full}
}
