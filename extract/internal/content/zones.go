package content

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// zone is a set of the kinds of element that something lies in.
type zone uint32

const (
	inNav zone = 1 << iota
	inFooter
	inAside
	inMain
	inArticle
	inForm
	inCaption
	inComment
	inOverlay
	inPromotion
	inPointers // a box of links whose heading says that they are other pages, or the button on a picture
	inData     // text that was read from the page's data
	inFootnote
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

	textZones = ^(inItem - 1)
	// outskirts are the zones that surround content, rather than hold it.
	outskirts       = inNav | inFooter | inAside | inOverlay | inPromotion | inPointers | inLandmark
	markedAsClutter = inNav | inFooter | inAside | inOverlay | inPromotion | inForm | inComment
)

func textZone(n *html.Node) zone {
	switch n.DataAtom {
	case atom.A:
		if dom.Marked(n, dom.Embed) {
			return inLink | inEmbed
		}
		return inLink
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
		own := placeZone(e.node, e.hints)
		outer := l.Elements[e.Parent].zones
		holdsHeadline := e.Blocks.Contains(l.Headline)
		if !holdsHeadline && l.Around(e.Blocks.From) == int32(i) && l.announcesOtherPages(e.Blocks.From) {
			own |= inPromotion
			if l.isLargelyLinks(e.Blocks) {
				own |= inPointers
			}
		}
		if outer&inQuote != 0 { // the footer of a quotation is its source
			own &^= inFooter | inLandmark
		}
		// Whatever the wrappers of the content are called, such as "has-sidebar", they are not its outskirts.
		if own&inMain != 0 {
			outer &^= outskirts
		}
		if holdsHeadline && e.Blocks.Count()*4 > l.All().Count() {
			own &^= outskirts | markedAsClutter | inFootnote | inQuote
		}
		e.zones |= own | outer
		e.article = l.Elements[e.Parent].article
		if own&inArticle != 0 {
			e.article = int32(i)
		}
	}
}

func (l *Layout) isLargelyLinks(blocks Range) bool {
	var linked, weight int32
	for _, b := range l.Blocks[blocks.From:blocks.To] {
		linked += b.linked
		weight += b.Weight
	}
	return linked*3 > weight
}

// announcesOtherPages reports whether block i is the usual heading of a box of teasers.
func (l *Layout) announcesOtherPages(i int32) bool {
	const longest = 48
	if b := &l.Blocks[i]; b.Weight > longest || b.IsLink() || b.texts.Count() > 3 {
		return false
	}
	first := strings.ToLower(strings.TrimRight(strings.TrimSpace(l.textsOf(i)[0].Data), ":：.…"))
	return isAnnouncement(first) && dom.Fold(l.Text(i)) == dom.Fold(first)
}

func isAnnouncement(text string) bool {
	switch kind, things, _ := strings.Cut(text, " "); kind {
	case "related", "similar", "recommended", "popular", "trending":
		switch things {
		case "", "posts", "articles", "stories", "news", "products", "items", "ads", "threads", "videos",
			"for you", "now", "this week":
			return true
		}
	}
	if strings.HasSuffix(text, "也喜欢") || strings.HasSuffix(text, "也喜歡") {
		return true
	}
	switch text {
	case "more like this", "readers also enjoyed", "people also viewed",
		"you may also like", "you might also like", "most read", "most popular", "more stories", "read next",
		"customers also viewed", "customers also bought",
		"ähnliche artikel", "ähnliche beiträge", "meistgelesen", "das könnte sie auch interessieren",
		"articles similaires", "à lire aussi", "te puede interesar",
		"相关推荐", "相关文章", "相关新闻", "相关阅读", "推荐阅读", "推荐文章",
		"热门推荐", "热门文章", "热点推荐", "精彩推荐", "为你推荐", "猜你喜欢", "看了又看",
		"相關新聞", "相關文章", "延伸閱讀", "関連記事", "おすすめ記事", "관련기사":
		return true
	}
	return false
}

func placeZone(n *html.Node, hints dom.Hint) zone {
	z := placeZoneOfTag(n)
	if dom.Marked(n, dom.FromData) {
		z |= inData
	}
	if hints == 0 {
		return z
	}
	for _, pair := range [...]struct {
		hint dom.Hint
		zone zone
	}{
		{dom.Navigation, inNav},
		{dom.Footer, inFooter},
		{dom.Sidebar, inAside},
		{dom.Caption, inCaption},
		{dom.Comment, inComment},
		{dom.Overlay | dom.Consent, inOverlay},
		{dom.Promotion, inPromotion},
		{dom.Quote, inQuote},
		{dom.Footnote, inFootnote},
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
	case role == "navigation", role == "contentinfo", isNamedAsLandmark(n, hints):
		z |= inLandmark
	}
	return z
}

// isNamedAsLandmark reports whether n is called a menu or a footer, and little else.
func isNamedAsLandmark(n *html.Node, hints dom.Hint) bool {
	const bareName = len("site-footer ")
	if hints&(dom.Navigation|dom.Footer) == 0 || hints&dom.Content != 0 {
		return false
	}
	return len(dom.Attr(n, "class"))+len(dom.Attr(n, "id")) <= bareName
}

func placeZoneOfTag(n *html.Node) zone {
	switch n.DataAtom {
	case atom.Div:
		if dom.Marked(n, dom.Card) {
			return inCard
		}
		if n.Parent.DataAtom == atom.Figure && dom.Attr(n, "role") == "button" {
			return inPointers
		}
	case atom.Nav:
		return inNav | inLandmark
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
	case atom.Figcaption:
		return inCaption
	}
	return 0
}

// isSiteWide reports whether block i is in a menu, a footer or a dialog.
// A menu under the headline of the main content is none, but the page's own list.
func (l *Layout) isSiteWide(i int32) bool {
	zones := l.zones(i)
	if zones&(inFooter|inOverlay) != 0 {
		return true
	}
	isUnderHeadline := zones&(inMain|inArticle) != 0 && l.Headline >= 0 && i >= l.Headline
	return zones&inLandmark != 0 && !isUnderHeadline
}

// isOffSubject reports whether block i lies where a page speaks of other things than its subject.
func (l *Layout) isOffSubject(i int32) bool {
	return l.zones(i)&(inPromotion|inPointers|inComment) != 0 || l.isSiteWide(i)
}

// IsQuoted reports whether block i is in a quotation.
func (l *Layout) IsQuoted(i int32) bool { return l.zones(i)&inQuote != 0 }

// IsData reports whether block i is a row of a table that is not a menu.
func (l *Layout) IsData(i int32) bool {
	return l.zones(i)&(inTable|markedAsClutter) == inTable && !l.Blocks[i].IsLink()
}
