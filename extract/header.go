package extract

import (
	"slices"
	"strings"

	"webfetch/extract/internal/markdown"
	"webfetch/extract/internal/meta"
)

// header is what stands at the top of every answer, as plain text. What is unknown is empty.
type header struct {
	title, site, date, updated, author string
}

func headerOf(info meta.Info) header {
	return header{title: info.Title, site: info.Site, date: info.Date, updated: info.Updated, author: info.Author}
}

// answer returns an answer that has nothing but the header.
func (h header) answer() Answer {
	updated := h.updated
	if updated != "" {
		updated = "updated " + updated
	}
	byline := strings.Join(withoutEmpty(h.site, h.date, updated, h.author), " · ")
	return Answer{
		Title:   markdown.Escape(h.title),
		Site:    markdown.Escape(h.site),
		Date:    h.date,
		Updated: h.updated,
		Author:  markdown.Escape(h.author),
		Page:    1,
		Pages:   1,
		Notes:   []string{},
		header:  markdown.Header(h.title, byline),
	}
}

func withoutEmpty(parts ...string) []string {
	return slices.DeleteFunc(parts, func(part string) bool { return part == "" })
}

// headerPart is the most of a page that the title, the site or the author may take.
const headerPart = 8

// fittedTo returns the header for pages of the given size.
func (h header) fittedTo(page markdown.Size) header {
	h.title = shorten(h.title, page.Over(headerPart))
	h.site = shorten(h.site, page.Over(headerPart))
	h.author = shorten(h.author, page.Over(headerPart))
	return h
}

// shorten cuts text so that it fits in room once it is escaped.
func shorten(text string, room markdown.Size) string {
	const ellipsis = "…"
	short, size := text, room.Minus(markdown.SizeOf(ellipsis))
	for !room.Holds(markdown.SizeOf(markdown.Escape(short))) {
		short = size.Prefix(text) + ellipsis
		size = size.Minus(room.Over(4)) // in case that escapes make it too long again
	}
	return short
}
