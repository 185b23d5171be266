package extract

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"webfetch/extract/internal/parse"
)

// Source is a page as it arrived.
type Source struct {
	Body        []byte // Extract may overwrite it
	ContentType string // "" is HTML
	Asked       string // the URL that the caller gave, if any
	Served      string // the URL that answered, if any; it is never revealed
	Cut         bool   // the body ended early or hit the cap
}

// ErrNoContent means that there is nothing to read: an empty page, an app's shell, a bot check.
var ErrNoContent = errors.New("the page has no readable content")

// RefreshError is ErrNoContent for a page that at once sends the browser elsewhere.
type RefreshError struct {
	Target string // as written, perhaps relative
}

func (*RefreshError) Error() string { return "the page only redirects to another" }
func (*RefreshError) Unwrap() error { return ErrNoContent }

const xhtml = "application/xhtml+xml"

// MediaType returns the type of a Content-Type, in lower case and without its parameters.
func MediaType(contentType string) string {
	if end := strings.IndexAny(contentType, ";,"); end >= 0 {
		contentType = contentType[:end]
	}
	return strings.ToLower(strings.TrimSpace(contentType))
}

func isHTML(mediaType string) bool {
	return mediaType == "" || mediaType == "text/html" || mediaType == xhtml
}

// Extract reads the main content of a page. What is not HTML, markdown, a feed or plain text is read as code.
// Calls may run at once, and the same bytes always give the same document.
func Extract(ctx context.Context, src Source) (Document, error) {
	return ExtractView(ctx, src, View{})
}

// ExtractView is Extract for another part of the page.
func ExtractView(ctx context.Context, src Source, v View) (Document, error) {
	kind := MediaType(src.ContentType)
	mayDeclareEncoding := isHTML(kind) || strings.HasSuffix(kind, "xml")
	text, misfit := parse.Decode(src.Body, src.ContentType, mayDeclareEncoding)

	read := fromText
	if isHTML(kind) && !isFeed(text, src) {
		read = fromHTML
	}
	doc, err := read(ctx, text, src, v)
	if ctx.Err() != nil {
		return Document{}, ctx.Err()
	}
	if err != nil {
		return Document{}, err
	}
	doc.Partial = doc.Partial || doc.body.Partial || src.Cut
	doc.allTargets = v.Full
	doc.Garbled = misfit || isGarbled(doc.body.Text())
	return doc, nil
}

// isGarbled reports whether replacement characters are more than a stray fault in the page's own text.
func isGarbled(text string) bool {
	const (
		replacement = "\ufffd"
		longText    = 2000 // bytes
		garbledPart = 10   // of the characters beyond ASCII
	)
	// A cut body may end within a character.
	lost := strings.Count(strings.TrimSuffix(text, replacement), replacement)
	isStray := lost == 1 && len(text) > longText
	if lost == 0 || isStray {
		return false
	}
	beyondASCII := 0
	for _, r := range text {
		if r >= utf8.RuneSelf {
			beyondASCII++
		}
	}
	return lost*garbledPart >= beyondASCII
}
