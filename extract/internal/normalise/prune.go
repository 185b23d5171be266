package normalise

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// maxDepth is the parser's own limit on open elements, with room for what streaming moves.
// Anything deeper becomes text, so that later stages may recurse.
const maxDepth = 600

// prune removes the nodes and characters under parent that are never text, and gives rare elements common tags.
func prune(parent *html.Node, depth int, inFormula bool) {
	var next *html.Node
	for n := parent.FirstChild; n != nil; n = next {
		next = n.NextSibling
		switch {
		case n.Type == html.TextNode:
			if !inFormula || !isInvisibleOperator(n.Data) {
				n.Data = dom.Visible(n.Data)
			}
		case n.Type != html.ElementNode || isNeverText(n):
			parent.RemoveChild(n)
		case n.DataAtom == atom.Svg:
			labelDrawing(n)
		default:
			if depth >= maxDepth {
				dom.SetText(n, dom.Text(n))
			}
			simplify(n)
			prune(n, depth+1, inFormula || holdsFormula(n))
		}
	}
}

func isNeverText(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Template:
		return !dom.Has(n, "shadowrootmode")
	case atom.Script:
		return !isTeXScript(n) && embeddedByScript(dom.Attr(n, "src")) == ""
	case atom.Textarea:
		return !isListing(n)
	case atom.Link, atom.Meta:
		return !dom.Has(n, "itemprop")
	case atom.Progress, atom.Meter:
		return !dom.Has(n, "value") || !dom.IsCell(n.Parent) || !dom.IsOnlyChild(n)
	case atom.Select: // here, so that its options do not count as the page's text
		return !settingOf(n).midSentence() && !offersAChoice(n, optionsOf(n))
	case atom.Style, atom.Title, atom.Noembed, atom.Noframes, atom.Base, atom.Source, atom.Track, atom.Wbr, atom.Param,
		atom.Datalist, atom.Rt, atom.Rp, atom.Rtc, atom.Canvas, atom.Map:
		return true
	}
	return false
}

// labelDrawing empties a drawing that the parser has not, and keeps its title as its label.
func labelDrawing(svg *html.Node) {
	if title := dom.Find(svg, dom.Is(atom.Title)); title != nil && !dom.Has(svg, "aria-label") {
		dom.SetAttr(svg, "aria-label", dom.Text(title))
	}
	removeChildren(svg)
}

// isListing recognises a box to copy text from, rather than to type it in.
func isListing(textarea *html.Node) bool {
	return dom.Has(textarea, "readonly") && !dom.Blank(dom.Text(textarea))
}

// simplify gives a rare element the form of a common one.
func simplify(n *html.Node) {
	switch n.DataAtom {
	case atom.Textarea:
		dom.SetMark(n, copyBox)
		dom.Rename(n, atom.Pre)
	case atom.Xmp, atom.Plaintext:
		dom.Rename(n, atom.Pre)
	case atom.Progress, atom.Meter:
		showProgress(n)
	case atom.Frameset:
		dom.Rename(n, atom.Div)
	default:
		emptyEmbed(n)
	}
	if dom.Attr(n, "role") == "heading" && !dom.IsHeading(n) {
		dom.Rename(n, headingTag(dom.Attr(n, "aria-level")))
	}
}

func headingTag(level string) atom.Atom {
	if len(level) == 1 && level[0] >= '1' && level[0] <= '6' {
		return atom.Lookup([]byte("h" + level))
	}
	return atom.H2
}
