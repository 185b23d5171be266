package reader

import (
	"context"
	"fmt"

	"webfetch/extract"
	"webfetch/extract/output"
)

// render makes the answer to a resolved request out of the page's bytes.
func (r *Reader) render(ctx context.Context, request Request, source extract.Source) (_ output.Result, err error) {
	defer recoverAs(NoContent, &err)
	document, err := extract.Extract(ctx, source)
	if err != nil {
		return output.Result{}, WithCode(NoContent, err)
	}
	page := request.Page
	if r.All && page == 1 {
		return output.Whole(document, r.Lang), nil
	}
	result, ok := output.Page(document, r.Lang, page)
	if !ok || r.All {
		return output.Result{}, WithCode(NoContent, fmt.Errorf("page %d is past the end", page))
	}
	return result, nil
}
