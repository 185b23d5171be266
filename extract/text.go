package extract

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/commonmark"
	"webfetch/extract/internal/feed"
	"webfetch/extract/internal/markdown"
	"webfetch/extract/internal/meta"
)

// errNeedsSource means that a text is better given as it is than as what it was taken for.
var errNeedsSource = errors.New("the text is to be read exactly")

// fromText reads anything but HTML. All of it is content, and its full view is its source.
func fromText(ctx context.Context, text []byte, src Source, v View) (Document, error) {
	if v != (View{Full: true}) {
		doc, err := fromStructure(ctx, text, src, v)
		if !errors.Is(err, errNeedsSource) {
			return doc, err
		}
	}
	var doc Document
	switch kind := MediaType(src.ContentType); {
	case isMarkdown(src):
		doc.body = markdown.Exact(string(text), "markdown")
	case kind == "text/plain":
		doc.body = markdown.Plain(string(text))
	default:
		doc.body = markdown.Exact(string(text), languageOf(kind))
		doc.isRecords = kind == "text/csv" || kind == "text/tab-separated-values"
	}
	if len(doc.body.Blocks) == 0 {
		return Document{}, ErrNoContent
	}
	v.Full = true
	_, err := doc.take(ctx, v)
	return doc, err
}

// fromStructure reads markdown or a feed. It fails with errNeedsSource for any other text.
func fromStructure(ctx context.Context, text []byte, src Source, v View) (doc Document, err error) {
	switch {
	case isMarkdown(src):
		err = doc.readMarkdown(ctx, text, src, v)
	case isFeed(text, src):
		err = doc.readFeed(ctx, text, src, v)
	default:
		err = errNeedsSource
	}
	if err != nil {
		return Document{}, err
	}
	if len(doc.body.Blocks) == 0 {
		return Document{}, errNeedsSource
	}
	wantsSource := v.Full
	v.Full = false
	isNarrowed, err := doc.take(ctx, v)
	switch {
	case isNarrowed || err != nil:
		return doc, err
	case wantsSource:
		return Document{}, errNeedsSource
	}
	_, err = doc.take(ctx, View{Full: true})
	return doc, err
}

// isMarkdown goes by the address too, since most hosts of files serve markdown as plain text.
func isMarkdown(src Source) bool {
	switch MediaType(src.ContentType) {
	case "text/markdown", "text/x-markdown", "text/mdx":
		return true
	case "text/plain":
		return isNamed(src, ".md", ".mdx", "llms.txt", "llms-full.txt")
	}
	return false
}

// isNamed reports whether the path that was asked for, or the one that answered, has one of the endings.
func isNamed(src Source, endings ...string) bool {
	for _, address := range [...]string{src.Asked, src.Served} {
		u, err := url.Parse(address)
		if err != nil {
			continue
		}
		name := strings.ToLower(path.Base(u.Path))
		for _, ending := range endings {
			if strings.HasSuffix(name, ending) {
				return true
			}
		}
	}
	return false
}

// isFeed goes by the root element, since feeds are served under every type of XML, and as HTML.
func isFeed(text []byte, src Source) bool {
	kind := MediaType(src.ContentType)
	return (isHTML(kind) || strings.HasSuffix(kind, "xml")) && feed.Is(text)
}

func (d *Document) readMarkdown(ctx context.Context, text []byte, src Source, v View) error {
	isMDX := isNamed(src, ".mdx") || MediaType(src.ContentType) == "text/mdx"
	page, err := commonmark.Read(ctx, text, isMDX)
	if errors.Is(err, commonmark.ErrTooIntricate) {
		return errNeedsSource
	}
	if err != nil {
		return err
	}
	if err := d.gatherAll(ctx, page.Body, src, v); err != nil {
		return err
	}
	d.title = meta.Clean(page.Title)
	if d.title == "" {
		d.title = titleOf(d.body)
	}
	return nil
}

func (d *Document) readFeed(ctx context.Context, text []byte, src Source, v View) error {
	page, err := feed.Read(ctx, string(text))
	if err != nil {
		return err
	}
	if page.Entries == 0 {
		return errNeedsSource
	}
	d.title = meta.Clean(page.Title)
	d.Partial = page.Partial
	d.remark(feedNote(page.Entries))
	return d.gatherAll(ctx, page.Body, src, v)
}

func feedNote(entries int) note {
	return note{
		fmt.Sprintf("this is a feed (entries: %d). An entry may hold only part of the page that it links to.", entries),
		fmt.Sprintf("这是订阅源，共 %d 条。条目可能只含所链接页面的部分内容。", entries),
	}
}

func (d *Document) gatherAll(ctx context.Context, root *html.Node, src Source, v View) (err error) {
	links := markdown.NewLinks(src.Asked, src.Served, "", "")
	d.body, err = markdown.Gather(ctx, root, links, v.needsAnchors())
	return err
}

// titleOf returns the heading that served markdown starts with, after any front matter, if it is of the first
// level and plain.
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
