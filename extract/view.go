package extract

import (
	"context"
	"fmt"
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
		return true, d.find(ctx, v.Find)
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

func (d *Document) find(ctx context.Context, words string) error {
	page := view.New(d.body, d.title)
	found, err := page.Find(ctx, words)
	if err != nil {
		return err
	}
	d.isFound = true
	if found.Shown == 0 {
		d.blocks = page.Contents(markdown.Size{Units: contentsSize, Bytes: 2 * contentsSize})
		d.remark(noMatchNote(len(d.blocks) > 0))
		return nil
	}
	d.blocks = found.Blocks
	if d.isRecords {
		d.blocks = withColumnNames(d.body, d.blocks)
	}
	d.remark(foundNote(found))
	return nil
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

func sectionNote() note {
	return note{
		"this is one part of the page. Ask without the #fragment for all of it.",
		"这只是页面的一部分。去掉网址中的 #片段 再次请求可读取全文。",
	}
}

func foundNote(found view.Found) note {
	n := note{"the passages that match, best first.", "以下是匹配的段落，最相关的在前。"}
	if found.More > 0 {
		n = note{fmt.Sprintf("the passages that match best; %d more matches are left out.", found.More),
			fmt.Sprintf("以下是最相关的段落，另有 %d 处匹配未列出。", found.More)}
	}
	if found.Anchored {
		n.english += " Add a passage's #anchor to the URL for all of its section."
		n.chinese += "在网址后加上段落的 #锚点 可读取整节。"
	}
	return n
}

func noMatchNote(withContents bool) note {
	if withContents {
		return note{"nothing on the page matches. Try other words, or add the #anchor of a section below to the URL.",
			"页面中没有匹配的内容。请换用其他词语，或在网址后加上下列某一节的 #锚点。"}
	}
	return note{`nothing on the page matches. Try other words, or ask without "find".`, `页面中没有匹配的内容。请换用其他词语，或去掉 "find" 再次请求。`}
}
