package commonmark

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// maxInlineExport is the longest export that stays where it is. Longer ones define components, and would fill
// the first page with code, so they go to the end.
const maxInlineExport = 1000

func (b *builder) markupBlock(n *markupBlock) {
	text := n.Value.Str(b.src)
	switch {
	case !n.isModule:
		b.markup(text, n.Pos())
	case isImport(strings.TrimSpace(text)):
	case len(text) > maxInlineExport:
		b.appendix = append(b.appendix, strings.TrimSpace(text))
	default:
		b.fence(strings.TrimSpace(text), "jsx")
	}
}

// markup builds tags and the text between them, which stand at a place in the source.
func (b *builder) markup(text string, at int) {
	from := 0 // of the text that is not yet added
	for i := 0; i < len(text); i++ {
		if text[i] != '<' && text[i] != '{' {
			continue
		}
		t, size := b.pieceAt(text[i:])
		if size == 0 {
			continue
		}
		b.addRawText(text[from:i])
		switch code, isTemplate := strings.CutPrefix(t.raw, "{`"); {
		case isTemplate:
			b.fence(strings.Trim(strings.TrimSuffix(code, "`}"), "\n"), "")
		case t.name != "":
			b.tag(t, at, true)
		}
		from = i + size
		i = from - 1
	}
	b.addRawText(text[from:])
	if b.top().node.DataAtom != atom.Pre {
		b.add(dom.New(atom.Div)) // text that follows is another block
	}
}

// pieceAt returns the tag that text starts with, and its size. A comment, a template or an unseen element is
// a tag without a name. The size is 0 for anything else.
func (b *builder) pieceAt(text string) (tag, int) {
	isCode := b.top().name == "pre" || b.top().name == "code"
	if text[0] == '{' && isCode {
		return tag{}, 0
	}
	if size := b.source.templateSize(text); size > 0 {
		return tag{raw: text[:size]}, size
	}
	return b.source.pieceAt(text)
}

func (b *builder) addRawText(text string) {
	isBetweenBlocks := b.top().node.FirstChild == nil || dom.IsBlock(b.top().node.LastChild)
	if isBlank(text) && isBetweenBlocks && b.find([]string{"pre"}) == 0 {
		return
	}
	b.addText(html.UnescapeString(text))
}

// leadingTags builds the tags of blocks that a paragraph starts with.
func (b *builder) leadingTags(paragraph *ast.Paragraph) {
	if len(paragraph.Source()) == 0 {
		return
	}
	end, _ := b.source.runOfTags(paragraph.Source()[0].Start, true)
	for c := paragraph.FirstChild(); c != nil; c = paragraph.FirstChild() {
		t, isTag := c.(*inlineTag)
		switch text, isText := c.(*ast.Text); {
		case isTag && t.at < end && t.name != "":
			b.tag(t.tag, t.at, true)
		case isTag && t.name == "", isText && isBlank(text.Value.Str(b.src)):
		default:
			return
		}
		paragraph.RemoveChild(c)
	}
}

func (b *builder) inlineTag(n *inlineTag) {
	switch {
	case n.name == "":
		b.comment(n.raw)
	case isWordInBrackets(n, b.source):
		b.addText(n.raw)
	default:
		b.tag(n.tag, n.at, false)
	}
}

// isWordInBrackets reports whether a tag in a sentence opens nothing that ends there, as in "List<B>".
func isWordInBrackets(n *inlineTag, s *source) bool {
	isComplete := n.isEnd || n.isEmpty || n.isVoid()
	if isComplete || n.isBlock() || n.isPhrase() && n.hasValues() {
		return false
	}
	block := n.Parent()
	for _, isBlock := block.(ast.BlockNode); !isBlock; _, isBlock = block.(ast.BlockNode) {
		block = block.Parent()
	}
	lines := block.(ast.BlockNode).Source()
	rest := s.text[n.at:lines[len(lines)-1].Stop]
	return s.sizeThrough(rest, "</"+n.raw[1:1+len(n.name)]) == 0
}

// comment keeps only the name that "{/* #name */}" gives a heading.
func (b *builder) comment(raw string) {
	id, isID := strings.CutPrefix(strings.Trim(raw, "{/*} "), "#")
	if isID && dom.IsHeading(b.top().node) {
		dom.SetAttr(b.top().node, "id", id)
	}
}

// tag builds a tag that stands at a place in the source. One that is neither HTML of layout nor a component is
// more likely a placeholder or a type's parameter, and stays as text.
func (b *builder) tag(t tag, at int, isAlone bool) {
	isLayout := t.isBlock() || t.isPhrase()
	switch {
	case t.isEnd:
		isOpen := b.end([]string{t.name})
		if !isOpen && !isLayout && !t.isVoid() {
			b.addText(t.raw)
		}
	case t.isVoid(), t.isEmpty && (t.name == "Image" || t.name == "Img"):
		b.void(t)
	case t.isComponent():
		b.component(t, at, isAlone)
	case isLayout && !b.source.isPlaceholder(t, at):
		b.openHTML(t)
	default:
		b.addText(t.raw)
	}
}

// void builds an element that holds nothing. A picture leaves its description, as one of markdown does.
func (b *builder) void(t tag) {
	switch {
	case t.element == atom.Br:
		b.addPhrase(dom.New(atom.Br))
	case t.element == atom.Hr:
		b.add(dom.New(atom.Hr))
	case t.attr("alt") != "":
		description := dom.New(atom.Span, dom.NewText(" "+t.attr("alt")+" "))
		b.copyAttributes(t, description)
		b.addPhrase(description)
	}
}

func (b *builder) openHTML(t tag) {
	n := dom.New(t.element)
	b.copyAttributes(t, n)
	b.hasHTML = b.hasHTML || t.isBlock()
	b.endImplied(t)
	switch {
	case isPartOfTable(n):
		b.placeInTable(n)
	case t.isPhrase():
		b.startRun()
	}
	b.push(opened{node: n, name: t.name})
	if t.isEmpty {
		b.pop()
	}
}

// endImplied closes the elements that HTML lets t close.
func (b *builder) endImplied(t tag) {
	isInBareRun := b.top().holdsRun && b.top().name == ""
	if t.isBlock() && isInBareRun {
		b.endRun()
	}
	if t.isBlock() && b.top().name == "p" {
		b.pop()
	}
	switch t.element {
	case atom.A:
		b.end([]string{"a"})
	case atom.Li:
		b.end([]string{"li"}, "ul", "ol")
	case atom.Dt, atom.Dd:
		b.end([]string{"dt", "dd"}, "dl")
	case atom.Td, atom.Th:
		b.end([]string{"td", "th"}, "table")
	case atom.Tr:
		b.end([]string{"tr"}, "table")
	case atom.Thead, atom.Tbody, atom.Tfoot:
		b.end([]string{"thead", "tbody", "tfoot"}, "table")
	}
}

// placeInTable opens the group and the row that n needs around it. Outside a table it becomes a plain block.
func (b *builder) placeInTable(n *html.Node) {
	if !holdsOnlyCells(b.top().node) {
		dom.Rename(n, atom.Div)
		return
	}
	isRowOrCell := n.DataAtom == atom.Tr || dom.IsCell(n)
	if isRowOrCell && b.top().name == "table" {
		b.push(opened{node: dom.New(atom.Tbody), name: "tbody"})
	}
	if dom.IsCell(n) && b.top().name != "tr" {
		b.push(opened{node: dom.New(atom.Tr), name: "tr"})
	}
	if !isRowOrCell && b.top().name != "table" {
		dom.Rename(n, atom.Div)
	}
}

// copyAttributes gives n the attributes of t that bear on what is seen, or on how it is written.
func (b *builder) copyAttributes(t tag, n *html.Node) {
	for _, a := range t.attrs {
		switch key := strings.ToLower(a.key); key {
		case "class", "style", "hidden", "aria-hidden", "aria-label", "role", "lang":
			b.hasHTML = true
			switch {
			case !a.isExpression:
				n.Attr = append(n.Attr, html.Attribute{Key: key, Val: a.value})
			case key == "style":
				n.Attr = append(n.Attr, html.Attribute{Key: key, Val: styleOfObject(a.value)})
			}
		case "href", "id", "name", "title", "open", "colspan", "rowspan", "start", "type", "value", "reversed":
			if !a.isExpression || key != "href" {
				n.Attr = append(n.Attr, html.Attribute{Key: key, Val: a.value})
			}
		}
	}
}

// styleOfObject turns JSX's {display: 'none'} into CSS. What is not CSS then is ignored, as any unknown value is.
func styleOfObject(object string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '{', '}', '"', '\'':
			return -1
		case ',':
			return ';'
		}
		return r
	}, object)
}
