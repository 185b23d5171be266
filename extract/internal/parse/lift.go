package parse

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const (
	// maxLifted bounds the lists of meta elements, styles and scripts. Pages that style each
	// component by itself have a few thousand.
	maxLifted = 20_000
	// maxFrameDepth is how far srcdoc frames are read inside one another. Each level decodes all below it again.
	maxFrameDepth = 3
)

// lift notes what a link, base or meta element says.
func (t *trimmer) lift() {
	page := t.page
	rel := strings.ToLower(t.value("rel"))
	if strings.Contains(rel, "stylesheet") || t.value("as") == "style" {
		page.LinksStylesheet = true
	}
	if !t.speaksForPage() {
		return
	}
	href := func() string { return strings.Clone(unescapeAttribute(t.value("href"))) }
	switch {
	case t.name == "base":
		page.Base = cmp.Or(page.Base, href())
	case t.name == "meta":
		t.meta()
	case rel == "canonical":
		page.Canonical = cmp.Or(page.Canonical, href())
	case rel == "alternate" && strings.Contains(t.value("type"), "markdown"):
		page.Markdown = cmp.Or(page.Markdown, href())
	case slices.Contains(strings.Fields(rel), "next"):
		page.Next = cmp.Or(page.Next, href())
	}
	if !t.inHead { // microdata belongs to the item that it stands in
		t.open(placeholder, atomOf(t.name), 0)
	}
}

// speaksForPage is false in a frame or a shadow root.
func (t *trimmer) speaksForPage() bool { return t.shadows == 0 && t.frameDepth == 0 }

func (t *trimmer) meta() {
	content := strings.Clone(t.value("content"))
	if content == "" {
		return
	}
	for _, key := range [...]string{"property", "name", "itemprop", "http-equiv"} {
		if name := t.value(key); name != "" && len(t.page.Meta) < maxLifted {
			t.page.Meta = append(t.page.Meta, Meta{strings.ToLower(name), content})
		}
	}
}

// rawElement handles the elements whose content is not markup.
func (t *trimmer) rawElement(isEmpty bool) {
	start := t.at
	text := ""
	if !isEmpty {
		text = t.rawContent()
	}
	if t.xml && t.name != "script" && strings.Contains(text, cdataStart) {
		text = strings.ReplaceAll(strings.ReplaceAll(text, cdataStart, ""), cdataEnd, "")
	}
	switch t.name {
	case "script":
		t.script(text, start)
	case "style":
		t.style(text)
	case "title":
		if t.speaksForPage() {
			t.page.Title = cmp.Or(t.page.Title, strings.Clone(html.UnescapeString(text)))
		}
	case "xmp", "plaintext":
		t.textElement("pre", 0, text)
	case "textarea":
		if startsAsJSON(text) {
			t.page.noteData([]html.Attribute{{Val: html.UnescapeString(text)}})
		}
		if !t.has("readonly") { // what is in a box to type in is not the page's text
			text = ""
		}
		t.textElement(container, atom.Textarea, html.UnescapeString(text))
	case "iframe":
		t.inlineFrame()
	}
}

// rawContent is rawText, except that a frame which is left open in a noscript ends with it, as where scripts run.
func (t *trimmer) rawContent() string {
	if !t.inNoscript || t.name != "iframe" {
		return t.rawText()
	}
	t.inNoscript = false
	whole := t.src
	t.src = whole[:t.at+indexEndTag(whole[t.at:], "noscript")]
	text := t.rawText()
	t.src = whole
	return text
}

func (t *trimmer) textElement(name string, real atom.Atom, text string) {
	t.open(name, real, 0)
	t.writeText(text)
	t.close(name)
}

func (t *trimmer) style(css string) {
	kind := t.value("type")
	isCSS := kind == "" || strings.EqualFold(kind, "text/css")
	if !isCSS || len(t.page.Styles) == maxLifted {
		return
	}
	t.page.Styles = append(t.page.Styles, Style{CSS: css, Media: t.value("media")})
	entry := tagEntry{real: atom.Style, style: uint16(len(t.page.Styles))}
	t.out = t.tags.appendStartTag(t.out, placeholder, nil, entry)
	t.risk.open(placeholder, 0)
}

// script keeps the text of a formula, and the address of a script that may stand for something embedded.
func (t *trimmer) script(text string, start int) {
	kind := strings.ToLower(t.value("type"))
	switch {
	case strings.HasPrefix(kind, "math/tex"):
		t.textElement(container, atom.Script, text)
		return
	case !strings.Contains(kind, "ld+json"):
		t.noteScript(cmp.Or(t.value("src"), text, t.value("data-url")))
	case t.frameDepth == 0 && len(t.page.LinkedData) < maxLifted:
		t.page.LinkedData = append(t.page.LinkedData, t.page.src[start:start+len(text)])
	}
	if !t.has("src") {
		t.page.noteData(appendDecoded(nil, t.attrs))
		t.attrs = t.attrs[:0]
	}
	if !t.inHead {
		t.open(placeholder, atom.Script, 0)
	}
}

func (t *trimmer) noteScript(script string) {
	if script != "" && len(t.page.Scripts) < maxLifted {
		t.page.Scripts = append(t.page.Scripts, script)
	}
}

// noteData lists the values that may be JSON with some text in it.
func (p *Page) noteData(attrs []html.Attribute) {
	for i := range attrs {
		if value := attrs[i].Val; startsAsJSON(value) && len(p.Data) < maxLifted {
			p.Data = append(p.Data, value)
		}
	}
}

func startsAsJSON(s string) bool {
	const minBytes = len(`{"latex":"x^2"}`)
	return len(s) >= minBytes && (s[0] == '{' || s[0] == '[')
}

// inlineFrame writes the document of a srcdoc attribute as the frame's shadow root, which keeps
// its styles to itself and the page's styles out, as a frame does.
func (t *trimmer) inlineFrame() {
	t.noteScript(t.value("src"))
	source := t.value("srcdoc")
	if source == "" || t.frameDepth == maxFrameDepth {
		t.open("embed", atom.Iframe, 0)
		return
	}
	t.open(container, atom.Iframe, 0)
	t.attrs = append(t.attrs[:0], attribute{"shadowrootmode", "open"})
	t.open("template", 0, 0)
	outer := t.documentState
	t.documentState = documentState{frameDepth: outer.frameDepth + 1}
	t.src = unescapeAttribute(source)
	t.run()
	for range t.shadows + 1 {
		t.close("template")
	}
	t.close(container)
	t.documentState = outer
}
