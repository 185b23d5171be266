package extract

import (
	"context"
	"strings"

	"webfetch/extract/internal/markdown"
	"webfetch/extract/internal/view"
)

// View says what to read of a page. The zero value is its main content; otherwise the first field that
// applies decides. Each looks at all that a visitor sees, so none depends on selection.
type View struct {
	Find     string // words to look for
	Fragment string // of a URL, as written and without "#"; ignored if it names nothing, or the whole content
	Full     bool
}

func (v View) needsAnchors() bool { return v.Find != "" || v.Fragment != "" }

// contentsSize bounds the list of sections that is given when nothing matches.
const contentsSize = 1500

// take chooses the blocks of a view, and reports whether v asks for one.
func (d *Document) take(ctx context.Context, v View) (bool, error) {
	if v.Find != "" {
		page := view.New(d.body, d.title)
		found, err := page.Find(ctx, v.Find)
		if d.blocks, d.about = found.Blocks, foundNote(found); found.Shown == 0 {
			d.blocks = page.Contents(markdown.Size{Units: contentsSize, Bytes: 2 * contentsSize})
			d.about = noMatchNote(len(d.blocks) > 0)
		} else if d.isRecords {
			d.blocks = withColumnNames(d.body, d.blocks)
		}
		d.isFound = true
		return true, err
	}
	if v.Fragment != "" {
		if d.blocks = view.New(d.body, d.title).Section(v.Fragment); d.blocks != nil {
			d.about = sectionNote()
			return true, nil
		}
	}
	if v.Full {
		d.blocks = view.Full(d.body, d.title)
	}
	return v.Full, nil
}

// withColumnNames puts the first line of a file of records ahead of passages from it.
func withColumnNames(body *markdown.Body, passages []markdown.Block) []markdown.Block {
	const maxNames = 2000 // bytes
	file := body.Blocks[0]
	end := strings.IndexByte(body.TextOf(file), '\n')
	if end <= 0 || end > maxNames || passages[0].From == file.From {
		return passages
	}
	return append([]markdown.Block{body.Part(file, file.From, file.From+end)}, passages...)
}
