package parse

import (
	"bytes"
	"cmp"
	"strings"

	"golang.org/x/net/html"
)

// trimmer copies a page without the bytes that no stage reads: scripts, styles, drawings, comments
// and most attributes. They are most of a real page, and most of what html.Parse would spend.
// Every "<" that it writes outside a quoted value opens a tag that it has seen, so the parser
// cannot be led to markup that was not trimmed.
type trimmer struct {
	scanner
	page     *Page
	out      []byte
	selected [][]byte // attribute names that the stylesheets seen so far select on
	noscript int
	inCell   bool
}

func trim(src []byte, page *Page) []byte {
	t := trimmer{scanner: scanner{src: src}, page: page, out: make([]byte, 0, len(src)+64)}
	for {
		text, markup, kind := t.next()
		t.out = append(t.out, text...)
		switch kind {
		case endOfInput:
			return t.out
		case strayBracket:
			t.write("&lt;")
		case comment:
			t.comment(markup)
		case endTag:
			t.endTag()
		case startTag:
			t.startTag(markup)
		}
	}
}

func (t *trimmer) write(s string) { t.out = append(t.out, s...) }

func (t *trimmer) comment(markup []byte) {
	switch string(markup) {
	case "<!--$?-->", "<!--$-->", "<!--$!-->", "<!--/$-->":
		t.out = append(t.out, markup...)
	default:
		// The doctype decides whether a table closes a paragraph.
		if len(markup) > 9 && bytes.EqualFold(markup[:9], []byte("<!doctype")) {
			t.write("<!doctype html>")
		}
	}
}

func (t *trimmer) endTag() {
	if string(t.name) == "noscript" {
		t.noscript, t.name = max(0, t.noscript-1), []byte(Noscript.String())
	}
	t.inCell = t.inCell && string(t.name) != "table"
	t.write("</")
	t.out = append(append(t.out, t.name...), '>')
}

func (t *trimmer) startTag(markup []byte) {
	if t.opensRawText() {
		t.rawElement()
		return
	}
	switch string(t.name) {
	case "svg":
		if label := t.value("aria-label"); t.inCell && len(label) > 0 && len(label) <= MaxIconLabel {
			t.write(`<img alt="` + strings.ReplaceAll(string(label), `"`, "&quot;") + `">`)
		}
		if t.selfClosing || t.skipDrawing() {
			return
		}
	case "td", "tr":
		t.inCell = t.name[1] == 'd'
	case "source", "track", "wbr":
		return
	case "noscript":
		t.noscript, t.name = t.noscript+1, []byte(Noscript.String())
	case "template":
		t.page.Streamed = t.page.Streamed || bytes.IndexByte(t.value("id"), ':') > 0
	case "link":
		rel := bytes.ToLower(t.value("rel"))
		t.page.LinksStylesheet = t.page.LinksStylesheet || bytes.Contains(rel, []byte("stylesheet"))
		if string(rel) == "canonical" {
			t.page.Canonical = cmp.Or(t.page.Canonical, t.href())
		}
		return
	case "base":
		t.page.Base = cmp.Or(t.page.Base, t.href())
		return
	case "meta":
		t.meta()
		return
	case "img":
		if alt := t.value("alt"); len(alt) == 0 || !mayStandForText(markup) && (!t.inCell || len(alt) > MaxIconLabel) {
			t.attrs = t.attrs[:0]
		}
	}
	t.writeTag()
}

// href leaves "&copy=1" alone, which html.UnescapeString would not.
func (t *trimmer) href() string {
	return strings.ReplaceAll(string(t.value("href")), "&amp;", "&")
}

func (t *trimmer) meta() {
	const maxMeta = 1000
	content := t.value("content")
	for _, key := range [...]string{"property", "name", "itemprop", "http-equiv"} {
		if name := t.value(key); len(name) > 0 && len(content) > 0 && len(t.page.Meta) < maxMeta {
			t.page.Meta = append(t.page.Meta, Meta{strings.ToLower(string(name)), string(content)})
		}
	}
}

// mayStandForText reports whether an image could be a formula or an emoji, whose alt text is content.
func mayStandForText(tag []byte) bool {
	for _, sign := range [...]string{"tex", "math", "equation", "formula", "emoji"} {
		if bytes.Contains(tag, []byte(sign)) {
			return true
		}
	}
	return false
}

func (t *trimmer) writeTag() {
	t.out = append(append(t.out, '<'), t.name...)
	for i := range t.attrs {
		if a := &t.attrs[i]; t.reads(a.key) {
			t.out = append(append(t.out, ' '), a.whole...)
		}
	}
	if t.selfClosing {
		t.write(" /")
	}
	t.write(">")
}

// skipDrawing jumps over an svg element, unless it is nested or never closed.
func (t *trimmer) skipDrawing() bool {
	for at := t.at; ; at++ {
		i := bytes.IndexByte(t.src[at:], '<')
		if i < 0 {
			return false
		}
		at += i
		if startsTag(t.src[at:], "<", t.name) {
			return false
		}
		if startsTag(t.src[at:], "</", t.name) {
			t.at = at
			t.skipPast('>')
			return true
		}
	}
}

func (t *trimmer) rawElement() {
	name := t.name
	kind, media := bytes.ToLower(t.value("type")), t.value("media")
	// A box to copy text from, rather than to type it in.
	listing := t.has("readonly") && !t.has("hidden") && !t.has("style")
	if t.selfClosing && t.page.xml {
		return
	}
	text := t.rawText()
	switch string(name) {
	case "script":
		t.script(kind, text)
	case "style":
		if t.noscript == 0 {
			t.page.Styles = append(t.page.Styles, Style{CSS: string(text), Media: string(media)})
			t.noteSelectedAttributes(text)
		}
	case "title":
		t.page.Title = cmp.Or(t.page.Title, html.UnescapeString(string(text)))
	case "xmp", "plaintext":
		t.write("<pre>" + html.EscapeString(string(text)) + "</pre>")
	case "textarea":
		if listing {
			t.write("<pre>" + strings.ReplaceAll(string(text), "<", "&lt;") + "</pre>")
		}
	case "iframe":
		t.write("<img>")
	}
}

func (t *trimmer) script(kind, text []byte) {
	switch {
	case bytes.Contains(kind, []byte("ld+json")):
		t.page.LinkedData = append(t.page.LinkedData, text)
	case bytes.HasPrefix(kind, []byte("math/tex")):
		mode := "inline"
		if bytes.Contains(kind, []byte("display")) {
			mode = "display"
		}
		t.write("<span " + TeXScript + "=" + mode + ">" + html.EscapeString(string(text)) + "</span>")
	default:
		t.page.Scripted = true
	}
}
