package extract

import (
	"context"

	"webfetch/extract/internal/view"
)

// View says what to read of a page. The zero value is its main content; otherwise the first field that
// applies decides. Each looks at all that a visitor sees, so none depends on selection.
type View struct {
	Find     string // words to look for; with a note, ignored if none is on the page
	Fragment string // of a URL, as written and without "#"; ignored if it names nothing, or the whole content
	Full     bool
}

func (v View) needsAnchors() bool { return v.Find != "" || v.Fragment != "" }

// take chooses the blocks of a view, and reports whether v asks for one.
func (d *Document) take(ctx context.Context, v View) (bool, error) {
	if v.Find != "" {
		if err := d.find(ctx, v.Find); d.found != nil || err != nil {
			return true, err
		}
	}
	if v.Fragment != "" {
		d.blocks = view.New(d.body, d.title).Section(v.Fragment)
		if d.blocks != nil {
			d.remark(sectionNote())
			return true, nil
		}
	}
	if v.Full {
		d.blocks = view.Full(d.body, d.title)
	}
	return v.Full, nil
}

func sectionNote() note {
	return note{
		"this is one part of the page. Ask without the #fragment for all of it.",
		"这只是页面的一部分。去掉网址中的 #片段 再次请求可读取全文。",
	}
}
