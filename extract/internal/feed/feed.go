package feed

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/normalise"
	"webfetch/extract/internal/parse"
)

const (
	// maxNodes bounds the tree. One entry can pass it by what a page may hold, and is then the last.
	maxNodes = 300_000
	// nodesPerParse is what setting up the HTML parser costs, in nodes.
	nodesPerParse = 5
	// maxTargetBytes bounds what relative links come to once they are resolved.
	maxTargetBytes = 8 << 20
	// maxTexts is more summaries and contents than an entry has. Later ones are not compared with the others.
	maxTexts = 8
)

// Page is a feed, ready to be gathered.
type Page struct {
	Title   string
	Body    *html.Node
	Entries int
	Partial bool // the budget ran out before the entries did
}

// Read reads a text for which [Is] holds. The only error is that of ctx.
func Read(ctx context.Context, text string) (Page, error) {
	page, err := parse.HTML(ctx, nil, false) // an empty page
	if err != nil {
		return Page{}, err
	}
	head, records, isWhole := scan(text)
	b := builder{ctx: ctx, body: page.Body, isPartial: !isWhole}
	about := readEntry(head)
	about.categories = nil // a blog lists all of its tags
	base := b.resolve(nil, head.base)
	b.addBlock(atom.P, about.link, about.link, base)
	b.addContent(about, base)
	for _, r := range records {
		if b.nodes > maxNodes || ctx.Err() != nil {
			b.isPartial = true
			break
		}
		b.addEntry(readEntry(r), cmp.Or(b.resolve(base, r.base), base))
	}
	if about.next != "" {
		b.body.AppendChild(dom.New(atom.Hr))
		b.addBlock(atom.P, "Next page", about.next, base)
	}

	page.Partial = b.isPartial
	if err := normalise.Apply(ctx, page); err != nil {
		return Page{}, err
	}
	return Page{Title: about.title, Body: page.Body, Entries: len(records), Partial: page.Partial}, nil
}

type builder struct {
	ctx         context.Context
	body        *html.Node
	nodes       int
	targetBytes int
	isPartial   bool
}

// addEntry adds an entry whose links resolve against base, if it is not nil.
func (b *builder) addEntry(e entry, base *url.URL) {
	// An entry of a microblog has no title.
	b.addBlock(atom.H2, cmp.Or(e.title, e.date, e.updated, e.link, "…"), e.link, base)
	b.addContent(e, cmp.Or(base, b.resolve(nil, e.link)))
}

// addContent adds all of e but its title.
func (b *builder) addContent(e entry, base *url.URL) {
	b.addBlock(atom.P, e.byline(), "", nil)
	for _, a := range e.attachments {
		b.addBlock(atom.P, a.name, a.target, base)
	}
	var texts []*html.Node
	for _, f := range e.texts {
		if b.nodes > maxNodes {
			b.isPartial = true
			break
		}
		text := b.parse(f)
		b.adopt(text, cmp.Or(b.resolve(base, f.attr("xml:base")), base))
		texts = append(texts, text)
	}
	for _, text := range withoutRepeats(texts) {
		b.body.AppendChild(text)
	}
}

// addBlock adds a block of plain text, which is a link if there is a target.
func (b *builder) addBlock(element atom.Atom, text, target string, base *url.URL) {
	if text == "" {
		return
	}
	content := dom.NewText(text)
	isBareAddress := target == text && isWebAddress(target)
	if target != "" && !isBareAddress {
		content = dom.New(atom.A, content)
		dom.SetAttr(content, "href", target)
	}
	block := dom.New(element, content)
	b.adoptLinks(block, base)
	b.body.AppendChild(block)
}

// parse returns the text of f in a div.
func (b *builder) parse(f field) *html.Node {
	div := dom.New(atom.Div)
	value := f.value()
	if !f.isHTML(value) {
		b.addLines(div, f.plain(value))
		return div
	}
	b.nodes += nodesPerParse + strings.Count(value, "<") // a tag is work even if it makes no node
	page, err := parse.HTML(b.ctx, []byte(value), strings.Contains(f.attr("type"), "xhtml"))
	if err != nil { // of the context, which Read looks at
		return div
	}
	b.isPartial = b.isPartial || page.Partial
	dom.MoveChildren(page.Body, div, nil)
	return div
}

// addLines adds plain text to parent, with its line breaks.
func (b *builder) addLines(parent *html.Node, text string) {
	count := 0
	for line := range strings.Lines(text) {
		if count > maxNodes {
			b.isPartial = true
			return
		}
		parent.AppendChild(dom.NewText(line))
		parent.AppendChild(dom.New(atom.Br))
		count += 2
	}
}

// adopt makes the text of an entry part of the feed: its headings rank below the entry's own.
func (b *builder) adopt(text *html.Node, base *url.URL) {
	lower := [...]atom.Atom{1: atom.H3, atom.H3, atom.H4, atom.H5, atom.H6, atom.H6}
	for n := range text.Descendants() {
		if level := dom.HeadingLevel(n); level > 0 {
			dom.Rename(n, lower[level])
		}
	}
	b.adoptLinks(text, base)
}

// adoptLinks resolves the links under root against base, and counts the nodes.
func (b *builder) adoptLinks(root *html.Node, base *url.URL) {
	b.nodes++
	for n := range root.Descendants() {
		b.nodes += 1 + len(n.Attr)/2
		if base == nil || n.DataAtom != atom.A {
			continue
		}
		href := dom.Attr(n, "href")
		if href == "" || isWebAddress(href) {
			continue
		}
		target := ""
		if resolved := b.resolve(base, href); resolved != nil {
			target = resolved.String()
		}
		dom.SetAttr(n, "href", target)
	}
}

// resolve returns ref as an address that is absolute or starts at the root, or else nil. The base may be nil.
func (b *builder) resolve(base *url.URL, ref string) *url.URL {
	if ref == "" {
		return nil
	}
	if b.targetBytes > maxTargetBytes {
		b.isPartial = true
		return nil
	}
	u, err := url.Parse(strings.TrimSpace(ref))
	switch {
	case err != nil:
		return nil
	case base != nil:
		u = base.ResolveReference(u)
	case !u.IsAbs() && !strings.HasPrefix(ref, "/"):
		return nil
	}
	b.targetBytes += len(u.String())
	return u
}

// withoutRepeats leaves out each text that another holds too, as content does its summary.
func withoutRepeats(texts []*html.Node) []*html.Node {
	if len(texts) < 2 || len(texts) > maxTexts {
		return texts
	}
	words := map[*html.Node]string{}
	links := map[*html.Node]int{}
	for _, text := range texts {
		words[text] = dom.Fold(dom.Text(text))
		for n := range text.Descendants() {
			if n.DataAtom == atom.A {
				links[text]++
			}
		}
	}
	// Of two that say the same, the one that has the links stays.
	fullest := slices.Clone(texts)
	slices.SortStableFunc(fullest, func(a, b *html.Node) int {
		return cmp.Or(len(words[b])-len(words[a]), links[b]-links[a])
	})
	return slices.DeleteFunc(texts, func(text *html.Node) bool {
		fuller := fullest[:slices.Index(fullest, text)]
		holdsText := func(other *html.Node) bool { return strings.Contains(words[other], words[text]) }
		return slices.ContainsFunc(fuller, holdsText)
	})
}
