package extract

import (
	"context"
	"fmt"

	"webfetch/extract/internal/markdown"
	"webfetch/extract/internal/targets"
	"webfetch/extract/internal/view"
)

// Limits are the most that the text of one answer may be.
type Limits struct {
	Units int // of UTF-16
	Bytes int
	Envelope
}

// The least limits that leave room for a body beside a header and its notes. Smaller ones are raised to them.
const (
	MinUnits = 1_000
	minBytes = 2 * MinUnits
)

const (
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

// Page returns page n, counted from 1. It fails with a [PastEndError] or ctx's error.
func (d Document) Page(ctx context.Context, n int, limits Limits, lang Lang) (Answer, error) {
	if d.body == nil {
		d.body = new(markdown.Body)
	}
	size := markdown.Size{Units: max(limits.Units, MinUnits), Bytes: max(limits.Bytes, minBytes)}
	d = d.leavingRoomIn(size, limits.Envelope)
	if d.found != nil {
		return d.pageFound(ctx, n, size, limits.Envelope, lang)
	}
	d.body = limits.around(d.body)

	if markdown.MayFit(d.blocks, size) {
		if a, _, fits := d.keeping(targets.WithoutIdle).fit(size, limits.Envelope, lang); fits {
			return onlyPage(a, n)
		}
	}
	// A result that needs several answers gives up more of its addresses, and may then fit one.
	d = d.keeping(targets.OnlyNeeded)
	a, room, fits := d.fit(size, limits.Envelope, lang)
	if fits {
		return onlyPage(a, n)
	}
	return d.pageOfSeveral(ctx, a, n, room, lang)
}

// leavingRoomIn returns d with a frame that leaves room for a body and the closing notes. That takes more than the
// header's usual limits only on the smallest pages, where the header gives way first and then the last remarks.
func (d Document) leavingRoomIn(page markdown.Size, envelope Envelope) Document {
	fifth := page.Over(5)
	most := page.Minus(fifth).Minus(fifth)
	isTooLarge := func() bool {
		a, used := d.frame(English)
		return !most.Holds(used.Plus(envelope.size(a)))
	}
	d.header = d.fittedTo(page)
	if !isTooLarge() {
		return d
	}
	d.header = d.fittedTo(page.Over(4))
	for isTooLarge() && len(d.remarks) > 0 {
		d.remarks = d.remarks[:len(d.remarks)-1]
	}
	return d
}

func onlyPage(a Answer, wanted int) (Answer, error) {
	if wanted != 1 {
		return Answer{}, &PastEndError{Page: wanted, Pages: 1}
	}
	return a, nil
}

// fit returns the whole of d if that fits in size. If not, it returns a frame and the room in it.
func (d Document) fit(size markdown.Size, envelope Envelope, lang Lang) (_ Answer, room markdown.Size, fits bool) {
	a, used := d.frame(lang)
	room = size.Minus(used).Minus(envelope.size(a))
	a.Markdown, fits = d.body.Fit(d.blocks, room)
	return a, room, fits
}

// pageOfSeveral fills a frame with page n and its closing notes.
func (d Document) pageOfSeveral(ctx context.Context, a Answer, n int, room markdown.Size, lang Lang) (Answer, error) {
	room = room.Minus(pagingNote(widestPageNumber-1, widestPageNumber).size())
	outlineRoom, hasOutline := d.outlineRoom(room)
	firstRoom := room
	if hasOutline {
		firstRoom = room.Minus(d.body.AtMost(outlineRoom)).Minus(outlineNote("").size())
	}

	paging, err := d.body.Paginate(ctx, d.blocks, firstRoom, room, n)
	if err != nil {
		return Answer{}, err
	}
	pages := len(paging.Starts)
	if n < 1 || n > pages {
		return Answer{}, &PastEndError{Page: n, Pages: pages}
	}
	a.Markdown = paging.Markdown
	a.Page, a.Pages = n, pages

	if n == 1 && hasOutline {
		if outline := view.Outline(d.body, d.blocks, paging.Starts, outlineRoom); outline != "" {
			a.Notes = append(a.Notes, outlineNote(outline).in(lang))
		}
	}
	if pages > 1 {
		a.Notes = append(a.Notes, pagingNote(n, pages).in(lang))
	}
	return a, nil
}

// outlineRoom returns what page 1 keeps for the list of later sections, if it is to have one.
func (d Document) outlineRoom(page markdown.Size) (room markdown.Size, ok bool) {
	most := page.Minus(page.Over(emptyPart)).Over(outlinePart)
	most.Units = min(most.Units, maxOutline)
	room = view.OutlineSize(d.body, d.blocks, most.Minus(outlineNote("").size()))
	return room, room.Units > 0 && room.Bytes > 0
}

func outlineNote(outline string) note {
	return note{"later sections, by page. " + outline + ".", "后续章节及其页码。" + outline + "。"}
}

func pagingNote(page, pages int) note {
	if page == pages {
		return note{
			fmt.Sprintf("page %d of %d, the last.", page, pages),
			fmt.Sprintf("第 %d 页，共 %d 页，已到末尾。", page, pages),
		}
	}
	return note{
		fmt.Sprintf(`page %d of %d. Ask again with "page": %d for the rest.`, page, pages, page+1),
		fmt.Sprintf(`第 %d 页，共 %d 页。请加上 "page": %d 再次请求以读取后续内容。`, page, pages, page+1),
	}
}
