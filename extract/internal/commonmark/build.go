package commonmark

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	gfm "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/util"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/normalise"
	"webfetch/extract/internal/parse"
)

// builder turns goldmark's tree into elements.
type builder struct {
	tree
	source *source
	src    []byte // the text of source

	targetBytes int
	hasHTML     bool
	exact       []*html.Node // fences and formulas, which normalising must not change
	appendix    []string     // long exports
	footnote    string       // the label that the next paragraph starts with
}

func newBuilder(s *source, body *html.Node) *builder {
	return &builder{
		tree:   tree{meter: s.meter, stack: []opened{{node: body, isOwn: true}}},
		source: s,
		src:    util.StringToReadOnlyBytes(s.text),
	}
}

// finish ends the tree, which is that of page, and drops what its HTML hides.
func (b *builder) finish(ctx context.Context, page *parse.Page) error {
	b.popTo(1)
	for _, code := range b.appendix {
		b.add(dom.New(atom.Hr))
		b.fence(code, "jsx")
	}
	if !b.hasHTML {
		return nil
	}
	standIns := make([]*html.Node, len(b.exact))
	for i, n := range b.exact {
		standIns[i] = standInFor(n)
		dom.Replace(n, standIns[i])
	}
	if err := normalise.Apply(ctx, page); err != nil {
		return err
	}
	for i, standIn := range standIns {
		if standIn.Parent != nil {
			dom.Replace(standIn, b.exact[i])
		}
	}
	if page.Partial {
		return ErrTooIntricate
	}
	return nil
}

// standInFor returns plain prose that no pass has a reason to touch.
func standInFor(n *html.Node) *html.Node {
	text := dom.NewText("Something exact stands here.")
	if dom.IsBlock(n) {
		return dom.New(atom.P, text)
	}
	return text
}

// children builds the children of n, and lets go of each, so that two whole trees are never held at once.
func (b *builder) children(n ast.Node) {
	for c := n.FirstChild(); c != nil; c = n.FirstChild() {
		b.node(c)
		n.RemoveChild(c)
	}
}

func (b *builder) node(n ast.Node) {
	switch n := n.(type) {
	case *ast.Text:
		b.text(n)
	case *ast.Paragraph:
		b.paragraph(n)
	case *ast.Heading:
		b.heading(n)
	case *ast.CodeBlock:
		b.codeBlock(n)
	case *ast.CodeSpan:
		b.addPhrase(dom.New(atom.Code, dom.NewText(n.Value.Value(b.src))))
	case *formula:
		b.addExact(dom.NewFormula(n.tex, n.isDisplayed))
	case *ast.Link:
		b.link(n)
	case *ast.AutoLink:
		b.addText(n.Label.Value(b.src)) // a bare address says the same once
	case *ast.List:
		b.list(n)
	case *gfm.Table:
		b.table(n)
	case *ast.ThematicBreak:
		b.add(dom.New(atom.Hr))
	case *margin:
		b.margin(n)
	case *containerLine:
		b.containerLine(n)
	case *markupBlock:
		b.markupBlock(n)
	case *inlineTag:
		b.inlineTag(n)
	default:
		b.element(n)
	}
}

func (b *builder) element(n ast.Node) {
	var element atom.Atom
	switch n.(type) {
	case *ast.Blockquote:
		element = atom.Blockquote
	case *ast.ListItem:
		element = atom.Li
	case *ast.Emphasis:
		element = atom.Em
	case *ast.Strong:
		element = atom.Strong
	case *gfm.Strikethrough:
		element = atom.Del
	case *gfm.TableBody:
		element = atom.Tbody
	case *gfm.TableRow:
		element = atom.Tr
	case *gfm.TableCell:
		element = atom.Td
	default:
		b.children(n) // of an image, its description
		return
	}
	b.fill(dom.New(element), n)
}

// fill makes an element of the children of n.
func (b *builder) fill(element *html.Node, n ast.Node) {
	b.startRun()
	b.within(element, func() { b.children(n) })
}

func (b *builder) text(n *ast.Text) {
	text := n.Value.Value(b.src)
	if n.SoftLineBreak() {
		text += "\n"
	}
	b.addText(text)
	if n.HardLineBreak() {
		b.addPhrase(dom.New(atom.Br))
	}
}

func (b *builder) paragraph(n *ast.Paragraph) {
	b.isInParagraph = true
	if _, isTagged := n.Attribute(taggedAttribute); isTagged {
		b.leadingTags(n)
	}
	b.addText(b.footnote)
	b.footnote = ""
	b.children(n)
	b.endRun()
	b.isInParagraph = false
}

func (b *builder) heading(n *ast.Heading) {
	b.headings++
	levels := [...]atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}
	heading := dom.New(levels[n.Level-1])
	b.fill(heading, n)
	takeID(heading)
}

// takeID makes an anchor of the "{#name}", "{ #name }" or "{: #name }" that a heading ends with.
func takeID(heading *html.Node) {
	// goldmark splits text at each mark that opens nothing, such as the "_" in a name.
	var texts []string
	n := heading.LastChild
	for ; n != nil && n.Type == html.TextNode; n = n.PrevSibling {
		texts = append(texts, n.Data)
	}
	slices.Reverse(texts)
	text := strings.Join(texts, "")
	at := strings.LastIndexByte(text, '{')
	if at < 0 || at == 0 && n == nil || !strings.HasSuffix(text, "}") {
		return
	}
	id, isID := strings.CutPrefix(strings.Trim(text[at:], "{:} "), "#")
	if !isID || strings.Contains(id, " ") {
		return
	}
	for heading.LastChild != n {
		heading.RemoveChild(heading.LastChild)
	}
	heading.AppendChild(dom.NewText(text[:at]))
	dom.SetAttr(heading, "id", id)
}

func (b *builder) link(n *ast.Link) {
	b.targetBytes += len(n.Destination.Str(b.src))
	b.meter.require(b.targetBytes <= len(b.src)+spareTargetBytes)
	b.fill(newLink(n.Destination.Value(b.src)), n)
}

func newLink(target string) *html.Node {
	link := dom.New(atom.A)
	link.Attr = []html.Attribute{{Key: "href", Val: target}}
	return link
}

func (b *builder) list(n *ast.List) {
	list := dom.New(atom.Ul)
	if n.IsOrdered() {
		list = dom.New(atom.Ol)
		dom.SetAttr(list, "start", strconv.Itoa(n.Start))
	}
	b.fill(list, n)
}

func (b *builder) table(n *gfm.Table) {
	b.within(dom.New(atom.Table), func() {
		header := n.FirstChild()
		b.within(dom.New(atom.Thead), func() { b.fill(dom.New(atom.Tr), header) })
		n.RemoveChild(header)
		b.children(n)
	})
}

func (b *builder) addExact(n *html.Node) {
	b.addPhrase(n)
	b.exact = append(b.exact, n)
}

func (b *builder) margin(n *margin) {
	switch {
	case n.container.name != "":
		b.openComponent(n.container, "")
		own := len(b.stack) - 1
		b.within(dom.New(atom.Div), func() { b.children(n) })
		if own < len(b.stack) { // an end tag inside may have closed an element around it
			b.stack[own].isClosed = true
			b.popClosed()
		}
	case n.footnote == "":
		b.children(n)
	case ast.IsParagraph(n.FirstChild()):
		b.footnote = n.footnote + " "
		b.children(n)
	default:
		b.add(dom.New(atom.P, dom.NewText(n.footnote)))
		b.children(n)
	}
}

func (b *builder) containerLine(n *containerLine) {
	const name = ":::"
	if n.opens.name == "" {
		b.end([]string{name})
	} else {
		b.openComponent(n.opens, name)
	}
}
