package normalise

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
	"webfetch/extract/internal/work"
)

// The passes in this file write into the markup what a style means for the text.

// styled is an element with what its style, or else its names, say of its layout.
type styled struct {
	node   *html.Node
	traits style.Trait
}

// writtenTraits are those that a pass in this file writes.
const writtenTraits = style.Raised | style.Lowered | style.KeepsLines | style.Lettered | style.Roman | style.Struck

// canBeBlock is false for an element whose tag says something, and within one that holds a single line.
func canBeBlock(n *html.Node) bool {
	return (n.DataAtom == atom.Span || n.DataAtom == 0) && dom.Closest(n.Parent, 2, dom.IsHeading) == nil
}

// makeBlock leaves alone what has become a part of a table since the survey.
func makeBlock(n *html.Node) {
	if !dom.IsBlock(n) {
		dom.Rename(n, atom.Div)
	}
}

// isBar recognises an empty box with a width between a label and its share, as in a chart of ratings.
func isBar(n *html.Node) bool {
	if n.DataAtom != atom.Div || n.FirstChild != nil || !strings.Contains(dom.Attr(n, "style"), "width") {
		return false
	}
	share := dom.Following(n)
	return isInline(dom.Preceding(n)) && isInline(share) && isPercentage(firstText(share))
}

// flattenBar keeps the two on one line, or each share would read as that of the next label.
func flattenBar(bar *html.Node) { showText(bar, " ") }

// removeIndentation removes a blank text that has a block on each side.
func removeIndentation(blank *html.Node) {
	before := cmp.Or(blank.PrevSibling, blank.Parent)
	after := cmp.Or(blank.NextSibling, blank.Parent)
	if dom.IsBlock(before) && dom.IsBlock(after) && dom.Blank(blank.Data) { // a pass may have written into it
		dom.Remove(blank)
	}
}

// shiftOffTheLine makes an exponent or a subscript of what a word processor wrote as a style. Otherwise 10⁶ is 106.
func shiftOffTheLine(elements []styled) {
	for _, e := range elements {
		switch {
		case !canBeShifted(e.node):
		case e.traits&style.Raised != 0:
			dom.Rename(e.node, atom.Sup)
		case e.traits&style.Lowered != 0:
			dom.Rename(e.node, atom.Sub)
		}
	}
}

func canBeShifted(n *html.Node) bool {
	const maxBytes = 8 // more is a badge, or a label that is lined up with an icon
	if len(n.Attr) == 0 || !dom.Is(atom.Span, atom.I)(n) {
		return false
	}
	text := onlyText(n)
	isShifted := n.Parent != nil && dom.Is(atom.Sup, atom.Sub)(n.Parent)
	return text != nil && len(text.Data) <= maxBytes && !isShifted
}

func isTooltip(n *html.Node) bool {
	if n.DataAtom != atom.Span && n.DataAtom != atom.I {
		return false
	}
	return dom.Attr(n, "role") == "tooltip" || dom.Attr(n, "class") == "tooltiptext"
}

// bracketTooltip sets an explanation that floats over its term apart from the sentence.
func bracketTooltip(tooltip *html.Node) {
	if tooltip.PrevSibling == nil {
		return
	}
	term := dom.TextAtEnd(tooltip.PrevSibling)
	if dom.Blank(term) || isMarker(term) || !dom.HasLetter(firstText(tooltip)) {
		return
	}
	surround(tooltip, " (", ")")
}

// breakLines makes the line ends of prose styled white-space:pre-wrap into br elements.
// It returns those of the new texts that may hold TeX.
func breakLines(elements []styled, budget *work.Budget) (withTeX []*html.Node) {
	for _, e := range elements {
		if e.traits&(style.KeepsLines|style.Illegible) != style.KeepsLines {
			continue
		}
		for c := range e.node.ChildNodes() {
			isAtEdge := c.PrevSibling == nil || c.NextSibling == nil
			if dom.IsText(c) || c.Type == html.TextNode && !isAtEdge {
				withTeX = append(withTeX, breakText(c, budget)...)
			}
		}
	}
	return withTeX
}

// breakText moves each line of text but the last into a node of its own, while there is room.
func breakText(text *html.Node, budget *work.Budget) (withTeX []*html.Node) {
	const nodesPerLine = 2
	for {
		first, rest, found := strings.Cut(text.Data, "\n")
		if !found || !budget.AddNodes(nodesPerLine) {
			return withTeX
		}
		line := dom.NewText(first)
		text.Parent.InsertBefore(line, text)
		text.Parent.InsertBefore(dom.New(atom.Br), text)
		text.Data = rest
		if mayHoldTeX(first) {
			withTeX = append(withTeX, line)
		}
	}
}

// setListTypes gives each list or item that is counted in letters the type attribute that counts as its style does.
func setListTypes(elements []styled) {
	for _, e := range elements {
		if e.traits&(style.Lettered|style.Roman) == 0 {
			continue
		}
		system := "a"
		if e.traits&style.Roman != 0 {
			system = "i"
		}
		if e.traits&style.Capitals != 0 {
			system = strings.ToUpper(system)
		}
		dom.SetAttr(e.node, "type", system)
	}
}

func strikeThrough(elements []styled) {
	for _, e := range elements {
		if e.traits&style.Struck != 0 {
			strike(e.node)
		}
	}
}

// struck keeps nested elements from being gone through once for each ancestor.
const struck dom.Mark = "is struck"

// strike puts what is in n into a del element, or what is in each of its blocks.
func strike(n *html.Node) {
	if dom.Is(atom.Del, atom.S, atom.Strike, atom.Pre)(n) || dom.Marked(n, struck) {
		return
	}
	dom.SetMark(n, struck)
	var del, next *html.Node
	for c := n.FirstChild; c != nil; c = next {
		next = c.NextSibling
		if dom.IsBlock(c) {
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
