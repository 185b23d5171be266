package extract

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"webfetch/extract/internal/markdown"
	"webfetch/extract/internal/view"
)

// Document is what a page says. It gives its text out only as markdown in which nothing can load an
// image, open a tag, run a script or pass for a note. It is safe for concurrent use.
type Document struct {
	Partial bool // some of the page was not read
	Garbled bool // the bytes do not fit the encoding

	title, site, date string
	body              *markdown.Body
	blocks            []markdown.Block // those of the view
	about             note             // what the reader must know of the view or the selection
	isFound           bool             // the blocks are not in the order of the page
	isRecords         bool             // the first line names the columns of the others
}

// Answer is one page of a document, or all of it. Title and Site are markdown text, as Markdown is.
type Answer struct {
	Title    string   `json:"title"`
	Site     string   `json:"site"`
	Date     string   `json:"date"`
	Markdown string   `json:"markdown"`
	Page     int      `json:"page"`
	Pages    int      `json:"pages"`
	Notes    []string `json:"notes"`

	header  string
	leading int // how many of the notes come before the body
}

const paragraphBreak = "\n\n"

// Text returns the answer as it is printed.
func (a Answer) Text() string {
	parts := slices.Concat([]string{a.header}, a.Notes[:a.leading], []string{a.Markdown}, a.Notes[a.leading:])
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return strings.Join(parts, paragraphBreak) + "\n"
}

// Limits are the most that the text of one answer may be.
type Limits struct {
	Units int // of UTF-16
	Bytes int
	Envelope
}

// The least limits that leave room for a body beside a title and every note. Smaller ones are raised to them.
const (
	MinUnits = 1_000
	minBytes = 2 * MinUnits
)

const (
	// The title and the site each take at most this part of a page.
	headerPart = 8
	// The outline takes at most this part of page 1, and at most maxOutline units.
	outlinePart = 10
	maxOutline  = 1_500
	// Paging leaves at most this part of a page empty, and the outline is measured against the rest.
	emptyPart = 5
	// widestPageNumber stands for any, when room is kept for the note on paging.
	widestPageNumber = 999_999
)

// PastEndError is a page number that a document does not have.
type PastEndError struct{ Page, Pages int }

func (e *PastEndError) Error() string {
	return fmt.Sprintf("page %d is past the end: the last is page %d", e.Page, e.Pages)
}

// Whole returns the document as a single page of any size.
func (d Document) Whole(lang Lang) Answer {
	a, _ := d.frame(lang)
	a.Markdown = d.body.Write(d.blocks...)
	return a
}

// Page returns page n, counted from 1. It fails with a [PastEndError] or ctx's error.
func (d Document) Page(ctx context.Context, n int, limits Limits, lang Lang) (Answer, error) {
	size := markdown.Size{Units: max(limits.Units, MinUnits), Bytes: max(limits.Bytes, minBytes)}
	d.title, d.site = shorten(d.title, size.Over(headerPart)), shorten(d.site, size.Over(headerPart))
	a, used := d.frame(lang)
	room := size.Minus(used).Minus(limits.size(a))
	d.body = limits.around(d.body)
	body, fits := d.body.Fit(d.blocks, room)
	if a.Markdown = body; !fits {
		return d.pageOfSeveral(ctx, a, n, room, lang)
	} else if n != 1 {
		return Answer{}, &PastEndError{n, 1}
	}
	return a, nil
}

func (d Document) pageOfSeveral(ctx context.Context, a Answer, n int, room markdown.Size, lang Lang) (Answer, error) {
	room = room.Minus(pagingNote(widestPageNumber-1, widestPageNumber).size())
	firstRoom, outlineRoom := room, markdown.Size{}
	if !d.isFound {
		most, empty := room.Minus(room.Over(emptyPart)).Over(outlinePart), outlineNote("").size()
		most.Units = min(most.Units, maxOutline)
		if outlineRoom = view.OutlineSize(d.body, d.blocks, most.Minus(empty)); outlineRoom.Units > 0 && outlineRoom.Bytes > 0 {
			firstRoom = room.Minus(d.body.AtMost(outlineRoom)).Minus(empty)
		}
	}
	paging, err := d.body.Paginate(ctx, d.blocks, firstRoom, room, n)
	if err != nil {
		return Answer{}, err
	}
	if a.Markdown, a.Page, a.Pages = paging.Markdown, n, len(paging.Starts); n < 1 || n > a.Pages {
		return Answer{}, &PastEndError{n, a.Pages}
	}
	if n == 1 && firstRoom != room {
		if outline := view.Outline(d.body, d.blocks, paging.Starts, outlineRoom); outline != "" {
			a.Notes = append(a.Notes, outlineNote(outline).in(lang))
		}
	}
	if a.Pages > 1 {
		a.Notes = append(a.Notes, pagingNote(n, a.Pages).in(lang))
	}
	return a, nil
}

// frame returns an answer with all but its body, and the room that this takes.
func (d Document) frame(lang Lang) (Answer, markdown.Size) {
	byline := d.site + d.date
	if d.site != "" && d.date != "" {
		byline = d.site + " · " + d.date
	}
	a := Answer{Title: markdown.Escape(d.title), Site: markdown.Escape(d.site), Date: d.date, Page: 1, Pages: 1, Notes: []string{},
		header: markdown.Header(d.title, byline)}
	used := markdown.SizeOf(a.header + paragraphBreak + "\n")
	for _, n := range d.notes() {
		a.Notes, used = append(a.Notes, n.in(lang)), used.Plus(n.size())
	}
	a.leading = len(a.Notes)
	return a, used
}

// shorten cuts text so that it fits in room once it is escaped.
func shorten(text string, room markdown.Size) string {
	for short, size := text, room; ; size = size.Minus(room.Over(4)) {
		if room.Holds(markdown.SizeOf(markdown.Escape(short))) {
			return short
		}
		short = size.Minus(markdown.SizeOf("…")).Prefix(text) + "…"
	}
}
