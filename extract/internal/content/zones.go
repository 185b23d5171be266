package content

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// zone is a set of the kinds of element that something lies in.
type zone uint32

const (
	inNav zone = 1 << iota
	inHeader
	inFooter
	inAside
	inMain
	inArticle
	inForm
	inFigure
	inCaption
	inComment
	inOverlay
	inPromotion
	inCallout
	inFootnote
	inFoldable
	inCard
	inLandmark // a menu or footer by its tag or role, or by being named just that

	// The zones from here on say what kind of text it is, not where it is.
	inItem
	inTerm
	inTable
	inQuote
	inCode
	inInlineCode
	inHeading
	inLink
	inLocalLink
	inOffsiteLink
	inProfileLink
	inAttachment
	inEmbed
	inBold
	inItalic

	textZones = ^(inItem - 1)
	// outskirts are the zones that surround content, rather than hold it.
	outskirts       = inNav | inHeader | inFooter | inAside | inOverlay | inPromotion | inLandmark
	markedAsClutter = inNav | inFooter | inAside | inOverlay | inPromotion | inForm | inComment
)

func textZone(n *html.Node) zone {
	switch n.DataAtom {
	case atom.A:
		if dom.Marked(n, dom.Embed) {
			return inLink | inEmbed
		}
		return inLink
	case atom.B, atom.Strong:
		return inBold
	case atom.I, atom.Em:
		return inItalic
	case atom.Li, atom.Dd:
		return inItem
	case atom.Dt, atom.Summary:
		return inTerm
	case atom.Table:
		return inTable
	case atom.Blockquote:
		return inQuote
	case atom.Pre, atom.Math:
		return inCode
	case atom.Code, atom.Tt, atom.Kbd, atom.Samp, atom.Var:
		return inInlineCode
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return inHeading
	}
	return 0
}

// placeZones says where on the page each element lies.
func (l *Layout) placeZones() {
	for i := 1; i < len(l.Elements); i++ {
		e := &l.Elements[i]
		own, outer := placeZone(e.node, e.hints), l.Elements[e.Parent].zones
		if outer&inQuote != 0 { // the footer of a quotation is its source
			own &^= inFooter | inLandmark
		}
		// Whatever the wrappers of the content are called, such as "has-sidebar", they are not its outskirts.
		if own&inMain != 0 {
			outer &^= outskirts
		}
		if e.Blocks.Contains(l.Headline) && e.Blocks.Count()*4 > l.All().Count() {
			own &^= outskirts | markedAsClutter | inFoldable | inCallout | inFootnote | inQuote
		}
		e.zones |= own | outer
		if e.article = l.Elements[e.Parent].article; own&inArticle != 0 {
			e.article = int32(i)
		}
	}
}

func placeZone(n *html.Node, hints dom.Hint) zone {
	z := placeZoneOfTag(n)
	if hints == 0 {
		return z
	}
	for _, pair := range [...]struct {
		hint dom.Hint
		zone zone
	}{
		{dom.Navigation, inNav}, {dom.Footer, inFooter}, {dom.Sidebar, inAside}, {dom.Caption, inCaption}, {dom.Comment, inComment},
		{dom.Overlay | dom.Consent, inOverlay}, {dom.Promotion, inPromotion},
		{dom.Quote, inQuote}, {dom.Callout, inCallout}, {dom.Footnote, inFootnote}, {dom.Foldable | dom.Tab, inFoldable},
	} {
		if hints&pair.hint != 0 {
			z |= pair.zone
		}
	}
	if hints&(dom.Callout|dom.Footnote) != 0 && hints&dom.Sidebar == 0 {
		z &^= inAside
	}
	const bareName = len("site-footer ")
	switch role := dom.Attr(n, "role"); {
	case role == "main":
		z |= inMain
	case role == "navigation" || role == "contentinfo",
		hints&(dom.Navigation|dom.Footer) != 0 && hints&dom.Content == 0 && len(dom.Attr(n, "class"))+len(dom.Attr(n, "id")) <= bareName:
		z |= inLandmark
	}
	return z
}

func placeZoneOfTag(n *html.Node) zone {
	switch n.DataAtom {
	case atom.Div:
		if dom.Marked(n, dom.Card) {
			return inCard
		}
	case atom.Nav:
		return inNav | inLandmark
	case atom.Header:
		return inHeader
	case atom.Footer:
		return inFooter | inLandmark
	case atom.Aside:
		return inAside
	case atom.Main:
		return inMain
	case atom.Article:
		return inArticle
	case atom.Form:
		return inForm
	case atom.Figure:
		return inFigure
	case atom.Figcaption:
		return inCaption
	case atom.Details:
		return inFoldable
	}
	return 0
}

// IsQuoted reports whether block i is in a quotation.
func (l *Layout) IsQuoted(i int32) bool { return l.zones(i)&inQuote != 0 }

// IsData reports whether block i is a row of a table that is not a menu.
func (l *Layout) IsData(i int32) bool {
	return l.zones(i)&(inTable|markedAsClutter) == inTable && !l.Blocks[i].IsLink()
}
