package reader

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"webfetch/extract"
	"webfetch/fetch"
)

// Saved is a page that needs no network.
type Saved struct {
	Body        io.Reader
	URL         string // where it came from, to resolve links against; may be empty
	ContentType string
}

// ReadSaved is the pipeline after the fetch, with the same cap on the body.
func (r *Reader) ReadSaved(ctx context.Context, saved Saved) (_ extract.Answer, err error) {
	defer recoverAs(NoContent, &err)
	source, err := r.load(saved)
	if err != nil {
		return extract.Answer{}, err
	}
	return r.answer(ctx, Request{URL: saved.URL}, source, func() {})
}

// Explain writes to w what extraction keeps and drops of a page, and why.
func (r *Reader) Explain(ctx context.Context, saved Saved, w io.Writer) (err error) {
	defer recoverAs(NoContent, &err)
	source, err := r.load(saved)
	if err != nil {
		return err
	}
	if err := extract.Explain(ctx, source, w); err != nil {
		return WithCode(NoContent, err)
	}
	return nil
}

func (r *Reader) load(saved Saved) (extract.Source, error) {
	url, _ := cutFragment(saved.URL)
	if url != "" && !isWebURL(url) { // http:// stays, since that is where the page's links lead
		typed, err := r.Policy.parseURL(url)
		if err != nil {
			return extract.Source{}, err
		}
		url = typed.String()
	}
	if !r.Policy.reads(saved.ContentType) {
		return extract.Source{}, fmt.Errorf("%w: its type is %q", fetch.ErrContentType, saved.ContentType)
	}
	body, cut, err := fetch.ReadCapped(saved.Body, r.client().Cap(), sizeOf(saved.Body))
	if err != nil {
		return extract.Source{}, err
	}
	return extract.Source{Body: body, ContentType: saved.ContentType, Asked: url, Served: url, Cut: cut}, refuseBinary(body, saved.ContentType)
}

// sizeOf returns the length of a file, or -1 for a stream.
func sizeOf(body io.Reader) int64 {
	if file, ok := body.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return -1
}

// isWebURL is laxer than the guard, since nothing will connect to this URL.
func isWebURL(url string) bool {
	scheme, rest, _ := strings.Cut(strings.ToLower(url), "://")
	return (scheme == "https" || scheme == "http") && rest != "" && strings.IndexAny(rest, "/?#") != 0
}
