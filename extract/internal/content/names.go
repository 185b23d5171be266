package content

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

const (
	maxNames  = 16
	hashStart = 2166136261
	tagSalt   = 0x7461
	wordSalt  = 0x776f
)

// mix is a step of FNV-1a.
func mix(hash, value uint32) uint32 { return (hash ^ value) * 16777619 }

func hashOf[T string | []byte](hash uint32, s T) uint32 {
	for i := range len(s) {
		hash = mix(hash, uint32(s[i]))
	}
	return hash
}

// describe reads the tag and the names of an element.
func (c *cutter) describe(n *html.Node, parent int32) Element {
	tag := hashOf(mix(hashStart, tagSalt), n.Data)
	e := Element{node: n, Parent: parent, path: tag, Names: Range{From: int32(len(c.Names))}}
	c.Names = append(c.Names, tag)
	var words dom.Words
	var firstClass uint32
	for i := range n.Attr {
		// The body's classes describe the site's theme, not a place on the page.
		if !dom.IsName(n.Attr[i].Key) || parent < 0 {
			continue
		}
		for words.Reset(n.Attr[i].Val); words.Next(); {
			e.hints |= words.Hint()
			if len(c.Names)-int(e.Names.From) < maxNames {
				c.Names = append(c.Names, hashOf(hashStart, words.Bytes()))
			}
			if firstClass == 0 && n.Attr[i].Key == "class" {
				firstClass = c.Names[len(c.Names)-1]
			}
		}
	}
	e.Names.To = int32(len(c.Names))
	e.zones = zonesOf(n, e.hints)
	if parent >= 0 {
		outer := &c.Elements[parent]
		e.path, e.depth = mix(mix(outer.path, tag), firstClass), outer.depth+1
		if outer.zones&inQuote != 0 { // the footer of a quotation is its source
			e.zones &^= inFooter | inLandmarkFurniture
		}
		if e.zones&inMain != 0 { // whatever the wrappers were called, this is the content
			e.zones |= outer.zones &^ (inNav | inHeader | inFooter | inAside | inOverlay | inPromotion | inLandmarkFurniture)
		} else {
			e.zones |= outer.zones
		}
	}
	return e
}

func zonesOf(n *html.Node, hints dom.Hint) zone {
	z := tagZone(n)
	if hints == 0 {
		return z
	}
	for _, pair := range [...]struct {
		hint dom.Hint
		zone zone
	}{
		{dom.Navigation, inNav}, {dom.Footer, inFooter}, {dom.Sidebar, inAside}, {dom.Caption, inCaption}, {dom.Comment, inComment},
		{dom.Overlay | dom.Consent, inOverlay}, {dom.Promotion, inPromotion}, {dom.Author, inAuthor}, {dom.Date, inDate},
		{dom.Callout, inCallout}, {dom.Footnote, inFootnote}, {dom.Foldable | dom.Tab, inFoldable},
	} {
		if hints&pair.hint != 0 {
			z |= pair.zone
		}
	}
	if hints&(dom.Callout|dom.Footnote) != 0 && hints&dom.Sidebar == 0 {
		z &^= inAside
	}
	switch role := dom.Attr(n, "role"); {
	case role == "main":
		z |= inMain
	case role == "navigation" || role == "contentinfo", hints&(dom.Navigation|dom.Footer) != 0 && hints&dom.Content == 0 && len(dom.Attr(n, "class")+dom.Attr(n, "id")) <= 12:
		z |= inLandmarkFurniture
	}
	return z
}

func linksToProfile(href string) bool {
	for segment := range strings.SplitSeq(href[:min(len(href), 80)], "/") {
		name, _, _ := strings.Cut(segment, ".php")
		switch name {
		case "u", "user", "users", "member", "members", "memberlist", "profile", "people", "author":
			return true
		}
	}
	return false
}

func tagZone(n *html.Node) zone {
	switch n.DataAtom {
	case atom.Div:
		if dom.Marked(n, dom.Card) {
			return inCard
		}
	case atom.A:
		if linksToProfile(dom.Attr(n, "href")) {
			return inLink | inAuthor
		}
		return inLink
	case atom.B, atom.Strong:
		return inBold
	case atom.I, atom.Em:
		return inItalic
	case atom.Nav:
		return inNav | inLandmarkFurniture
	case atom.Header:
		return inHeader
	case atom.Footer:
		return inFooter | inLandmarkFurniture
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
	case atom.Li, atom.Dd, atom.Dt:
		return inItem
	case atom.Table:
		return inTable
	case atom.Blockquote:
		return inQuote
	case atom.Pre, atom.Math:
		return inCode
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return inHeading
	case atom.Time:
		return inDate
	case atom.Details:
		return inFoldable
	}
	return 0
}

// namesOf is the same for the same element of two posts, however deep each reply is nested.
func (c *cutter) namesOf(element int32) uint32 {
	hash := uint32(hashStart)
	for range 3 {
		e := &c.Elements[element]
		if hash = mix(hash, c.Names[e.Names.From]); e.hints&dom.Author != 0 {
			break
		}
		element = max(0, e.Parent)
	}
	return hash
}
