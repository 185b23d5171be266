package extract

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"webfetch/extract/internal/commonmark"
	"webfetch/extract/internal/markdown"
	"webfetch/extract/internal/meta"
)

// fromText reads anything but HTML. All of it is content.
func fromText(ctx context.Context, text []byte, src Source, v View) (doc Document, err error) {
	switch kind := MediaType(src.ContentType); kind {
	case "text/plain":
		doc.body = markdown.Plain(string(text))
	case "text/markdown", "text/x-markdown":
		doc.body, err = gatherMarkdown(ctx, text, src, v)
		if errors.Is(err, commonmark.ErrTooIntricate) {
			doc.body = markdown.Exact(string(text), "markdown")
		} else if err != nil {
			return Document{}, err
		}
		doc.title = titleOf(doc.body)
	default:
		doc.body = markdown.Exact(string(text), languageOf(kind))
		doc.isRecords = kind == "text/csv" || kind == "text/tab-separated-values"
	}
	if len(doc.body.Blocks) == 0 {
		return Document{}, ErrNoContent
	}
	v.Full = true
	_, err = doc.take(ctx, v)
	return doc, err
}

func gatherMarkdown(ctx context.Context, text []byte, src Source, v View) (*markdown.Body, error) {
	markup, err := commonmark.ToHTML(ctx, bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))
	if err != nil {
		return nil, err
	}
	page, err := readTree(ctx, markup, false)
	if err != nil {
		return nil, err
	} else if page.Partial {
		return nil, commonmark.ErrTooIntricate
	}
	return markdown.Gather(ctx, page.Body, markdown.NewLinks(src.Asked, src.Served, "", ""), v.needsAnchors())
}

// titleOf returns the heading that served markdown starts with, after any front matter, if it is of the first level and plain.
func titleOf(body *markdown.Body) string {
	blocks := body.Blocks
	if len(blocks) > 0 && blocks[0].Kind == markdown.Code {
		blocks = blocks[1:]
	}
	if len(blocks) < 2 || blocks[0].Rank != 1 || body.Linked(blocks[0]) > 0 {
		return ""
	}
	if title := body.TextOf(blocks[0]); meta.Clean(title) == title {
		return title
	}
	return ""
}

// languageOf names a fence after a media type: "json" for application/ld+json, "python" for text/x-python.
func languageOf(mediaType string) string {
	return strings.TrimPrefix(mediaType[strings.LastIndexAny(mediaType, "/+")+1:], "x-")
}
