package parse

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// trimmer writes the skeleton of a page for html.Parse: its text and its bare tags. Scripts, styles,
// drawings, comments and attributes are most of a real page, and most of what the parser would spend.
// Every "<" in the skeleton opens a tag that the trimmer wrote, so a page cannot speak to the parser itself.
type trimmer struct {
	documentState
	page     *Page
	out      []byte
	tags     tagTable
	risk     risk
	runBytes int // of text, since the last start tag

	htmlAttrs, bodyAttrs []html.Attribute
}

// documentState is what the trimmer knows of the document that it is in: the page's, or a srcdoc frame's.
type documentState struct {
	scanner
	xml        bool
	frameDepth int

	shadows, listings, formulas int  // how many of each are open
	afterBlock, afterEnd        bool // the last thing written was the tag of a block, and an end tag
	inHead, inNoscript          bool
}

// run trims the scanner's input to its end, or until it has used up the budget.
func (t *trimmer) run() {
	for t.tags.attributes < maxAttributes && t.risk.tags < maxTags {
		t.cdata = t.xml || t.formulas > 0
		text, markup, kind := t.next()
		if text != "" {
			t.text(text, kind)
		}
		switch kind {
		case endOfInput:
			return
		case strayBracket:
			t.writeRun("&lt;")
		case cdataSection:
			t.writeText(strings.TrimSuffix(markup[len(cdataStart):], cdataEnd))
		case comment:
			t.comment(markup)
		case endTag:
			t.endTag()
		case startTag:
			t.startTag(len(markup))
		}
	}
	t.page.Partial = true
}

// text leaves out the indentation between one block's tag and the next. That saves 1.5% of a call, and half
// of a page's text nodes, which the budget counts.
func (t *trimmer) text(text string, next token) {
	// White space that is all of a block stays: it may be an empty line of code.
	isBeforeTag := next == startTag || (next == endTag && t.afterEnd)
	mayBeIndentation := t.afterBlock && isBeforeTag && t.listings == 0
	if mayBeIndentation && skipSpace(text, 0) == len(text) && t.isBlockTag() {
		return
	}
	t.writeRun(text)
}

// maxRun is the longest text that the parser is given in one piece. It doubles its buffer until a
// piece fits and then copies that twice, which for megabytes a 32-bit heap has no room for.
const maxRun = 256 << 10

// writeRun writes markup that has no tags, and breaks a long run of it with a comment.
func (t *trimmer) writeRun(text string) {
	t.afterBlock = false
	for t.runBytes+len(text) > maxRun {
		end := runEnd(text)
		t.out = append(t.out, text[:end]...)
		t.out = append(t.out, "<!---->"...)
		t.runBytes = 0
		text = text[end:]
	}
	t.out = append(t.out, text...)
	t.runBytes += len(text)
}

// runEnd returns where to break text: at maxRun or just before, so as not to part an entity, a CRLF or a character.
func runEnd(text string) int {
	if len(text) <= maxRun {
		return len(text)
	}
	const longestEntity = 40
	end := maxRun
	if i := strings.LastIndexAny(text[end-longestEntity:end], "&\r"); i >= 0 {
		end += i - longestEntity
	}
	for back := 0; back < utf8.UTFMax && !utf8.RuneStart(text[end]); back++ {
		end--
	}
	return end
}

// isBlockTag leaves out form, which the parser often ignores.
func (t *trimmer) isBlockTag() bool {
	kind := kindOf(t.name)
	if kind&tablePart != 0 {
		return t.risk.tables > 0
	}
	return kind&block != 0 && t.name != "form"
}

func (t *trimmer) writeText(text string) {
	t.writeRun(html.EscapeString(text))
}

// open writes a start tag with the attributes of the current one. The element will be named real, unless that is 0.
func (t *trimmer) open(name string, real atom.Atom, size int) {
	t.out = t.tags.appendStartTag(t.out, name, t.attrs, tagEntry{real: real})
	t.risk.open(name, size)
	t.runBytes = 0
}

func (t *trimmer) close(name string) {
	t.out = appendEndTag(t.out, name)
	t.risk.close(name)
}

// comment keeps only the doctype, and the comments with which React marks the parts of a streamed page.
func (t *trimmer) comment(markup string) {
	switch markup {
	case "<!--$?-->", "<!--$-->", "<!--$!-->", "<!--/$-->":
		t.out = append(t.out, markup...)
		t.risk.tags++
		return
	}
	const opening = "<!doctype"
	if len(markup) > len(opening) && strings.EqualFold(markup[:len(opening)], opening) {
		t.doctype(markup)
	}
}

// doctype tells the parser that there is one, which decides whether a table closes a paragraph.
func (t *trimmer) doctype(markup string) {
	declaresEntities := t.xml && strings.Contains(markup, "[") && !strings.Contains(markup, "]")
	if declaresEntities {
		t.skipPast("]")
		t.skipPast(">")
	}
	if t.risk.tags == 0 && !t.risk.standards {
		t.out = append(t.out, "<!doctype html>"...)
		t.risk.standards = true
	}
}

// dropPrefix reads <mml:math> and what it holds as MathML, and in XML <h:p> as HTML.
func (t *trimmer) dropPrefix() {
	colon := strings.IndexByte(t.name, ':')
	if colon <= 0 {
		return
	}
	prefix, local := t.name[:colon], t.name[colon+1:]
	if local == "" || !dom.IsLetter(local[0]) {
		return
	}
	isHTML := t.xml && prefix != "dc"
	isForeign := t.formulas > 0 || local == "math" || local == "svg"
	if isHTML || isForeign {
		t.name = local
	}
}

func (t *trimmer) endTag() {
	t.dropPrefix()
	name := t.name
	t.afterBlock = t.isBlockTag()
	t.afterEnd = true
	switch name {
	case "head":
		t.inHead = false
		return
	case "html", "body": // what follows them still belongs to the body
		return
	case "br":
		t.attrs = nil
		if !t.xml {
			t.open(name, 0, 0)
		}
		return
	case "noscript", "frameset":
		name = container
		t.inNoscript = false
	case "template":
		if t.shadows == 0 {
			return
		}
		t.shadows--
	case "math":
		t.formulas = max(0, t.formulas-1)
	case "pre", "code", "listing":
		t.listings = max(0, t.listings-1)
	}
	t.close(name)
}

func (t *trimmer) startTag(size int) {
	t.dropPrefix()
	name := t.name
	var real atom.Atom
	isForeign := t.formulas > 0 || name == "math" || name == "svg"
	isEmpty := t.selfClosing && (t.xml || isForeign)
	if t.opensRawText() {
		t.rawElement(isEmpty)
		return
	}
	switch name {
	case "html", "head", "body":
		t.root()
		return
	case "link", "base", "meta":
		t.lift()
		return
	case "image":
		name = "img"
	case "wbr", "track":
		return
	case "source":
		if t.has("srcset") { // one size of a picture
			return
		}
	case "svg":
		t.drawing(size, isEmpty)
		return
	case "template":
		if !t.has("shadowrootmode") {
			t.inertTemplate(isEmpty)
			return
		}
		t.shadows++
	case "noscript":
		name, real = container, atom.Noscript
		t.inNoscript = true
	case "frameset":
		name, real = container, atom.Frameset
	case "frame":
		name, real = "embed", atom.Frame
	case "math":
		t.formulas++
	case "pre", "code", "listing":
		t.listings++
	}
	t.open(name, real, size)
	t.afterBlock = t.isBlockTag()
	t.afterEnd = false
	t.inHead = false
	if isEmpty && kindOf(name)&void == 0 {
		t.endTag()
	}
}

// root keeps the attributes of html and body from the parser, which takes quadratic time to merge repeated ones.
func (t *trimmer) root() {
	t.inHead = t.name == "head"
	switch {
	case !t.speaksForPage():
	case t.name == "html":
		t.htmlAttrs = merge(t.htmlAttrs, appendDecoded(nil, t.attrs))
	case t.name == "body":
		t.bodyAttrs = merge(t.bodyAttrs, appendDecoded(nil, t.attrs))
		t.out = append(t.out, "<body>"...)
	}
}

// inertTemplate writes the element without its content, which is never shown and styles nothing.
func (t *trimmer) inertTemplate(isEmpty bool) {
	if strings.IndexByte(t.value("id"), ':') > 0 { // as in React's "B:0"
		t.page.Streamed = true
	}
	t.open("template", 0, 0)
	t.close("template")
	for depth := 1; depth > 0 && !isEmpty; {
		_, _, kind := t.next()
		mayBeEmpty := t.xml || t.name == "title" || t.name == "style" // the last two, in a drawing
		switch {
		case kind == endOfInput:
			return
		case kind == startTag && t.selfClosing && mayBeEmpty:
		case kind == startTag && t.opensRawText():
			t.rawText()
		case kind == startTag && t.name == "template":
			depth++
		case kind == endTag && t.name == "template":
			depth--
		}
	}
}
