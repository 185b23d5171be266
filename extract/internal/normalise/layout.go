package normalise

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

// markBlock adds to look what the names of n suggest, and makes n a div if it is laid out as one.
func (s *survey) markBlock(n *html.Node, look *style.Look) {
	if len(n.Attr) > 0 && (n.DataAtom == atom.Span || s.page.LinksStylesheet && holdsOwnText(n)) {
		look.Traits |= traitsByName(n)
	}
	if len(n.Attr) > 0 && s.page.LinksStylesheet && isFormerPrice(n) {
		look.Traits |= style.Struck
	}
	if look.Is(style.OwnLine) && canBeBlock(n) {
		dom.Rename(n, atom.Div)
	}
}

// applyLayout writes into the markup what the style of n means for its text, once the survey has been through that.
func (s *survey) applyLayout(n *html.Node, traits style.Trait) {
	if len(n.Attr) > 0 {
		showRating(n)
	}
	if n.FirstChild == nil {
		if dom.HasClass(n, "timeago") { // that script reads the date from the title
			s.times = append(s.times, n)
		}
		return
	}
	if len(n.Attr) > 0 {
		showCount(n)
	}
	if traits&(style.KeepsLines|style.Illegible) == style.KeepsLines {
		s.breakLines(n)
	}
	if traits&(style.Lettered|style.Roman) != 0 {
		dom.SetAttr(n, "type", listType(traits))
	}
	if traits&style.Struck != 0 {
		strike(n)
	}
	if dom.IsBlock(n) {
		return
	}
	if len(n.Attr) > 0 && (n.DataAtom == atom.Span || n.DataAtom == atom.I) {
		reduceLigature(n)
		shiftOffTheLine(n, traits)
		bracketTooltip(n)
	}
	if before := n.PrevSibling; before != nil && !dom.IsBlock(before) {
		if traits&(style.GapBefore|style.OwnLine) != 0 || s.areFields(before, n) {
			separate(before, n)
		}
	}
	if traits&(style.GapAfter|style.OwnLine) != 0 {
		s.gaps = append(s.gaps, n)
	}
}

// shiftOffTheLine makes an exponent or an index of what a word processor wrote as a style. Otherwise 10⁶ is 106.
func shiftOffTheLine(n *html.Node, traits style.Trait) {
	const maxBytes = 8 // more is a badge, or a label that is lined up with an icon
	switch text := n.FirstChild; {
	case text == nil || text != n.LastChild || text.Type != html.TextNode || len(text.Data) > maxBytes || dom.Is(atom.Sup, atom.Sub)(n.Parent):
	case traits&style.Raised != 0:
		dom.Rename(n, atom.Sup)
	case traits&style.Lowered != 0:
		dom.Rename(n, atom.Sub)
	}
}

// listType returns the value of the type attribute that counts as the style does.
func listType(traits style.Trait) string {
	system := "a"
	if traits&style.Roman != 0 {
		system = "i"
	}
	if traits&style.Capitals != 0 {
		return strings.ToUpper(system)
	}
	return system
}

// bracketTooltip sets an explanation that floats over its term apart from the sentence.
func bracketTooltip(n *html.Node) {
	if n.PrevSibling != nil && (dom.Attr(n, "role") == "tooltip" || dom.Attr(n, "class") == "tooltiptext") && !dom.Blank(textAtEnd(n.PrevSibling)) &&
		!isMarker(textAtEnd(n.PrevSibling)) && hasLetter(firstText(n)) {
		n.InsertBefore(dom.NewText(" ("), n.FirstChild)
		n.AppendChild(dom.NewText(")"))
	}
}

// holdsOwnText is a quick test for an element that is more than a wrapper.
func holdsOwnText(n *html.Node) bool { return isProse(n.FirstChild) || isProse(n.LastChild) }

// canBeBlock is false for an element whose tag says something, and within one that holds a single line.
func canBeBlock(n *html.Node) bool {
	return (n.DataAtom == atom.Span || n.DataAtom == 0) && dom.Closest(n.Parent, 2, dom.IsHeading) == nil
}

// separateGaps waits for the survey, which may yet remove what follows an element.
func (s *survey) separateGaps() {
	for _, n := range s.gaps {
		if n.NextSibling != nil && !dom.IsBlock(n.NextSibling) {
			separate(n, n.NextSibling)
		}
	}
}

// areFields guesses whether a stylesheet that we lack sets two touching elements apart, as on a card:
// they are not in a sentence, and together they would make a new word or number.
func (s *survey) areFields(a, b *html.Node) bool {
	if !s.page.LinksStylesheet || a.Type != html.ElementNode || a.FirstChild == nil {
		return false
	}
	if arrangesByClass(b.Parent) {
		return true
	}
	if a.DataAtom == atom.Sup || b.DataAtom == atom.Sup || a.DataAtom == atom.Sub || b.DataAtom == atom.Sub ||
		a.DataAtom != atom.A && dom.Closest(b.Parent, 1, dom.Is(atom.P)) != nil || isProse(a.PrevSibling) || isProse(b.NextSibling) {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(textAtEnd(a))
	first, _ := utf8.DecodeRuneInString(textAtStart(b))
	// An editor cuts words and numbers into like spans, but seldom just where a word meets a number.
	if a.DataAtom == b.DataAtom && a.DataAtom != atom.A && dom.Attr(a, "class") == dom.Attr(b, "class") {
		const minWord = 3 // bytes
		return unicode.IsLower(last) && unicode.IsDigit(first) && len(textAtEnd(a)) > minWord || unicode.IsDigit(last) && unicode.IsUpper(first) && len(textAtStart(b)) > minWord
	}
	return unicode.IsDigit(last) && (unicode.IsDigit(first) || unicode.Is(unicode.Sc, first)) ||
		(unicode.IsLower(last) || unicode.IsDigit(last)) && unicode.IsUpper(first) || unicode.IsLower(last) && unicode.IsDigit(first)
}

func isProse(n *html.Node) bool { return n != nil && n.Type == html.TextNode && !dom.Blank(n.Data) }

// separate puts a space between two siblings, unless they are pieces of one number or one word.
func separate(a, b *html.Node) {
	before, after := textAtEnd(a), textAtStart(b)
	last, lastSize := utf8.DecodeLastRuneInString(before)
	first, firstSize := utf8.DecodeRuneInString(after)
	switch {
	case unicode.IsSpace(last) || unicode.IsSpace(first):
	case strings.ContainsRune(".,:;%)", first) || last == '(':
	case unicode.IsDigit(first) && (unicode.Is(unicode.Sc, last) || strings.ContainsRune(".,", last) && isFigure(before[:len(before)-1])):
	case lastSize == len(before) && unicode.IsLetter(last) && (unicode.IsLower(first) || firstSize == len(after) || b.Type == html.TextNode):
		// A drop cap, or a word that is animated letter by letter.
	default:
		b.Parent.InsertBefore(dom.NewText(" "), b)
	}
}

func isFigure(text string) bool { return strings.Trim(text, "0123456789.,$£€¥") == "" }

// edgeDepth bounds the way down to the text at an element's edge.
const edgeDepth = 8

func textAtStart(n *html.Node) string {
	for range edgeDepth {
		if n.FirstChild != nil {
			n = n.FirstChild
		}
	}
	return textOf(n)
}

func textAtEnd(n *html.Node) string {
	for range edgeDepth {
		if n.LastChild != nil {
			n = n.LastChild
		}
	}
	return textOf(n)
}

func textOf(n *html.Node) string {
	if n.Type != html.TextNode {
		return ""
	}
	return n.Data
}

// strike puts what is in n into a del element, or what is in each of its blocks.
func strike(n *html.Node) {
	if n.DataAtom == atom.Del || n.DataAtom == atom.S || n.DataAtom == atom.Strike || n.DataAtom == atom.Pre || dom.Marked(n, struck) {
		return
	}
	dom.SetMark(n, struck)
	var del, next *html.Node
	for c := n.FirstChild; c != nil; c = next {
		if next = c.NextSibling; dom.IsBlock(c) {
			del = nil
			strike(c)
			continue
		}
		if del == nil {
			del = dom.New(atom.Del)
			n.InsertBefore(del, c)
		}
		n.RemoveChild(c)
		del.AppendChild(c)
	}
}

// struck keeps nested elements from being gone through once for each ancestor.
const struck dom.Mark = "is struck"

// breakLines makes the line ends of prose styled white-space:pre-wrap into br elements.
func (s *survey) breakLines(n *html.Node) {
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		if c.Type != html.TextNode || dom.Blank(c.Data) && (c.PrevSibling == nil || c.NextSibling == nil) {
			continue
		}
		for {
			line, rest, found := strings.Cut(c.Data, "\n")
			if !found || !s.addNodes(2) {
				break
			}
			text := dom.NewText(line)
			n.InsertBefore(text, c)
			n.InsertBefore(dom.New(atom.Br), c)
			c.Data = rest
			if strings.ContainsAny(line, `$\`) {
				s.rawTeX = append(s.rawTeX, text)
			}
		}
	}
}
