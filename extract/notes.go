package extract

import (
	"fmt"

	"webfetch/extract/internal/markdown"
	"webfetch/extract/internal/view"
)

// Lang is the language of the notes. The zero value is English.
type Lang string

// The languages that notes are written in.
const (
	English Lang = "en"
	Chinese Lang = "zh"
)

// note is something that webfetch says itself. None repeats the words of a request.
type note struct{ english, chinese string }

func (n note) in(lang Lang) string {
	if lang == Chinese {
		return "[说明: " + n.chinese + "]"
	}
	return "[Note: " + n.english + "]"
}

// size is the room that a note takes in either language, so that a page holds the same text in both.
func (n note) size() markdown.Size {
	english, chinese := markdown.SizeOf(n.in(English)+paragraphBreak), markdown.SizeOf(n.in(Chinese)+paragraphBreak)
	return markdown.Size{Units: max(english.Units, chinese.Units), Bytes: max(english.Bytes, chinese.Bytes)}
}

// notes returns what is said ahead of the body on every page.
func (d Document) notes() (notes []note) {
	if d.Partial {
		notes = append(notes, note{"only part of this page could be read.", "只读取到了该页面的一部分。"})
	}
	if d.Garbled {
		notes = append(notes, note{"some text is unreadable because the page's character encoding is wrong or not declared.",
			"该页面的字符编码有误或未声明，部分文字无法识别。"})
	}
	if d.about != (note{}) {
		notes = append(notes, d.about)
	}
	return notes
}

func sectionNote() note {
	return note{"this is one part of the page. Ask without the #fragment for all of it.", "这只是页面的一部分。去掉网址中的 #片段 再次请求可读取全文。"}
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

func outlineNote(outline string) note {
	return note{"later sections, by page. " + outline + ".", "后续章节及其页码。" + outline + "。"}
}

func pagingNote(page, pages int) note {
	if page == pages {
		return note{fmt.Sprintf("page %d of %d, the last.", page, pages), fmt.Sprintf("第 %d 页，共 %d 页，已到末尾。", page, pages)}
	}
	return note{fmt.Sprintf(`page %d of %d. Ask again with "page": %d for the rest.`, page, pages, page+1),
		fmt.Sprintf(`第 %d 页，共 %d 页。请加上 "page": %d 再次请求以读取后续内容。`, page, pages, page+1)}
}

func leftOutNote() note {
	return note{`much running text outside the main content is left out. Ask with "full": true or "find" to read it.`,
		`正文之外还有较多文字未列出。可加上 "full": true 或 "find" 再次请求。`}
}

func picturesNote() note {
	return note{"the content of this page is pictures, which cannot be read here.", "该页面的内容是图片，无法在此读取。"}
}
