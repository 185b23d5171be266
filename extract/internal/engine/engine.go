// Package engine says what chooses a page's main content.
//
// That is the trained model, or go-trafilatura in a build with the tag "trafilatura". The trainer and the
// explainer put their own in its place for one call. They do so through the context, as net/http/httptrace
// does, so that package extract need not export what no caller could implement.
package engine

import (
	"context"

	"golang.org/x/net/html"

	"webfetch/extract/internal/content"
	"webfetch/extract/internal/meta"
)

// Engine chooses the main content of a normalised body. It may change the tree.
type Engine interface {
	Select(ctx context.Context, body *html.Node, info meta.Info) content.Selection
}

type contextKey struct{}

// With returns a context under which e chooses the content.
func With(ctx context.Context, e Engine) context.Context {
	return context.WithValue(ctx, contextKey{}, e)
}

// Of returns the engine of a call.
func Of(ctx context.Context) Engine {
	if e, ok := ctx.Value(contextKey{}).(Engine); ok {
		return e
	}
	return defaultEngine()
}
