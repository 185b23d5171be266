package extract

import "webfetch/extract/internal/markdown"

// Document is what a page says. It gives its text out only as markdown in which nothing can load an image, open a
// tag, run a script or pass for a note. It is safe for concurrent use. The zero value has one empty page.
type Document struct {
	Partial bool // some of the page was not read
	Garbled bool // the bytes do not fit the encoding

	header
	body       *markdown.Body
	blocks     []markdown.Block // those of the view
	remarks    []note           // what the reader must know of the page, the view or the selection
	found      *found           // in place of blocks, if the view is a search that matched
	allTargets bool             // no link gives up its address to save room
	isRecords  bool             // the first line names the columns of the others
}

// Whole returns the document as a single page of any size.
func (d Document) Whole(lang Lang) Answer {
	if d.found != nil {
		return d.wholeFound(lang)
	}
	a, _ := d.frame(lang)
	if d.body != nil {
		a.Markdown = d.body.Write(d.blocks...)
	}
	return a
}

// remark adds a note that stands ahead of the body on every page.
func (d *Document) remark(n note) { d.remarks = append(d.remarks, n) }

// frame returns an answer with all but its body, and the room that this takes.
func (d Document) frame(lang Lang) (Answer, markdown.Size) {
	a := d.answer()
	used := markdown.SizeOf(a.header + paragraphBreak + "\n")
	for _, n := range d.notes() {
		a.Notes = append(a.Notes, n.in(lang))
		used = used.Plus(n.size())
	}
	a.openingNotes = len(a.Notes)
	return a, used
}

// notes returns what is said ahead of the body on every page.
func (d Document) notes() []note {
	var notes []note
	if d.Partial {
		notes = append(notes, partialNote())
	}
	if d.Garbled {
		notes = append(notes, garbledNote())
	}
	return append(notes, d.remarks...)
}

func partialNote() note {
	return note{"only part of this page could be read.", "只读取到了该页面的一部分。"}
}

func garbledNote() note {
	return note{
		"some text is unreadable because the page's character encoding is wrong or not declared.",
		"该页面的字符编码有误或未声明，部分文字无法识别。",
	}
}
