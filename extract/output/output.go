// Package output makes what the caller reads out of a document: the header, the notes and the pages.
package output

import (
	"fmt"
	"slices"
	"strings"

	"webfetch/extract"
	"webfetch/extract/internal/markdown"
)

// Lang is the language of the notes.
type Lang string

// The languages that notes are written in.
const (
	English Lang = "en"
	Chinese Lang = "zh"
)

// Result is one page of a document, or all of it. Title and Site are markdown text, as Markdown is.
type Result struct {
	Title    string   `json:"title"`
	Site     string   `json:"site"`
	Date     string   `json:"date"`
	Markdown string   `json:"markdown"`
	Page     int      `json:"page"`
	Pages    int      `json:"pages"`
	Notes    []string `json:"notes"`
}

// Whole returns the document as a single page of any size.
func Whole(doc extract.Document, lang Lang) Result {
	r := frame(doc, lang)
	r.Markdown = finish(doc.Markdown)
	return r
}

// Page returns page n, counted from 1. It is not ok past the end.
func Page(doc extract.Document, lang Lang, n int) (r Result, ok bool) {
	r = frame(doc, lang)
	// The room does not depend on the language, so a page is the same text in both.
	const roomForNotes = 400
	room := size{bytes: 64_000 - roomForNotes, chars: 48_000 - roomForNotes}.minus(sizeOf(r.header()))
	pages := split(doc.Markdown, room)
	if n < 1 || n > len(pages) {
		return Result{}, false
	}
	r.Markdown, r.Page, r.Pages = finish(pages[n-1]), n, len(pages)
	switch {
	case n < r.Pages:
		r.Notes = append(r.Notes, lang.note(fmt.Sprintf(`page %d of %d. Ask again with "page": %d for the rest.`, n, r.Pages, n+1),
			fmt.Sprintf(`第 %d 页，共 %d 页。请加上 "page": %d 再次请求以读取后续内容。`, n, r.Pages, n+1)))
	case n > 1:
		r.Notes = append(r.Notes, lang.note(fmt.Sprintf("page %d of %d, the last.", n, n), fmt.Sprintf("第 %d 页，共 %d 页，已到末尾。", n, n)))
	}
	return r, true
}

func frame(doc extract.Document, lang Lang) Result {
	r := Result{Title: markdown.Escape(doc.Title), Site: markdown.Escape(doc.Site), Date: doc.Date, Page: 1, Pages: 1, Notes: []string{}}
	if doc.Partial {
		r.Notes = append(r.Notes, lang.note("only part of this page could be read.", "只读取到了该页面的一部分。"))
	}
	if doc.Garbled {
		r.Notes = append(r.Notes, lang.note("some text is unreadable because the page's character encoding is wrong or not declared.",
			"该页面的字符编码有误或未声明，部分文字无法识别。"))
	}
	return r
}

func (l Lang) note(english, chinese string) string {
	if l == Chinese {
		return "[说明: " + chinese + "]"
	}
	return "[Note: " + english + "]"
}

func (r Result) header() string {
	byline := r.Site + r.Date
	if r.Site != "" && r.Date != "" {
		byline = r.Site + " · " + r.Date
	}
	return paragraphs(markdown.Heading(1, r.Title), defuseNotes(markdown.Paragraph(byline)))
}

// Text returns the finished output. The note on paging comes last, and the others before the body.
func (r Result) Text() string {
	before, after := r.Notes, []string(nil)
	if r.Pages > 1 && len(before) > 0 {
		before, after = before[:len(before)-1], before[len(before)-1:]
	}
	return paragraphs(slices.Concat([]string{r.header()}, before, []string{r.Markdown}, after)...) + "\n"
}

func paragraphs(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

func finish(body string) string { return markdown.Disarm(defuseNotes(body)) }

// defuseNotes moves any line that starts as a note does off the margin, and outside code escapes it too.
func defuseNotes(body string) string {
	if noteGrowth(body) == 0 {
		return body
	}
	var b strings.Builder
	var open fence
	for line := range strings.Lines(body) {
		text := strings.TrimLeft(line, " \t")
		if markdown.IsNoteLike(text) {
			if text == line {
				line = " " + line
			}
			if !open.isOpen() && text[0] == '[' {
				line = line[:len(line)-len(text)] + `\` + text
			}
		}
		open = open.after(line)
		b.WriteString(line)
	}
	return b.String()
}

// noteGrowth is the most that defuseNotes can add.
func noteGrowth(text string) int {
	return 2 * (strings.Count(text, "[Note") + strings.Count(text, "[说明"))
}
