package normalise

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// removeConsentNotice drops a cookie banner or dialog. Writing about cookies has no button to accept them.
func removeConsentNotice(n *html.Node) {
	if n.DataAtom == atom.Main || n.DataAtom == atom.Article || dom.Find(n, dom.Is(atom.Main, atom.Article, atom.Pre)) != nil {
		return
	}
	isDialog := n.DataAtom == atom.Dialog || strings.HasSuffix(dom.Attr(n, "role"), "dialog")
	if !isDialog && dom.Find(n, dom.Is(atom.H1)) != nil {
		return
	}
	if dom.Find(n, isConsentButton) != nil || dom.Hints(n)&(dom.Consent|dom.Overlay) == dom.Consent|dom.Overlay {
		dom.Remove(n)
	}
}

func isConsentButton(n *html.Node) bool {
	if n.DataAtom != atom.Button && n.DataAtom != atom.A && dom.Attr(n, "role") != "button" {
		return false
	}
	if href := dom.Attr(n, "href"); strings.HasPrefix(href, "/") && !strings.Contains(href, "?") && !dom.Has(n, "class") {
		return false // an ordinary link
	}
	label, _ := dom.Label(n)
	label = strings.ToLower(label)
	return len(label) < 40 && (dom.Fold(label) == "ok" || dom.ContainsAny(label, "accept", "agree", "allow", "got it", "reject", "decline",
		"understand", "akzeptier", "zustimm", "einverstanden", "verstanden", "aceptar", "accett", "aceitar", "同意", "接受", "知道了", "принять", "동의"))
}

// normaliseControl removes form controls, but keeps the state of a task list and the buttons
// whose text is content: the questions of an accordion, a term within a sentence.
func normaliseControl(n *html.Node) {
	if n.DataAtom == atom.Input {
		if before := dom.Preceding(n); dom.Attr(n, "type") == "checkbox" && before == nil && n.Parent.DataAtom == atom.Li {
			box := "☐ "
			if dom.Has(n, "checked") {
				box = "☑ "
			}
			dom.Replace(n, dom.NewText(box))
		}
		return
	}
	label, short := dom.Label(n)
	before := dom.Preceding(n)
	switch {
	case short && (isCopyLabel(label) || isWidgetLabel(label)) || dom.Hints(n)&(dom.Copy|dom.Permalink) != 0:
		dom.Remove(n)
	case dom.Closest(n, 2, dom.IsHeading) != nil && dom.Fold(label) != "" && before == nil,
		before != nil && before.Type == html.TextNode && n.Parent.DataAtom == atom.P:
	case !short || dom.Weight(label) > 30 || strings.ContainsAny(label, "?？") || dom.Has(n, "aria-controls") ||
		dom.Closest(n, 1, dom.Hinted(dom.Foldable)) != nil && dom.Following(n) != nil:
		dom.Rename(n, atom.Div)
	default:
		dom.Remove(n)
	}
}

func removeCopyButton(n *html.Node) {
	if label, _ := dom.Label(n); isCopyLabel(label) {
		dom.Remove(n)
	}
}

func isCopyLabel(label string) bool {
	switch dom.Fold(label) {
	case "copy", "copied", "copycode", "copytoclipboard", "copycopied", "copylink", "复制", "复制代码", "已复制", "一键复制", "複製", "複製程式碼",
		"コピー", "kopieren", "copier", "copiar":
		return true
	}
	return false
}

// normaliseAnchor removes permalink and edit widgets and the way back from a footnote, and turns a
// footnote marker into "[1]", which cannot be read as part of the number before it.
func normaliseAnchor(n *html.Node) {
	label, short := dom.Label(n)
	if !short {
		return
	}
	hints, href := dom.Hints(n), dom.Attr(n, "href")
	local := strings.HasPrefix(href, "#")
	inHeading := dom.Closest(n.Parent, 2, dom.IsHeading) != nil
	switch {
	case isWidgetLabel(label) && (hints&(dom.Permalink|dom.Footnote) != 0 || n.DataAtom == atom.A) && (label != "" || inHeading),
		dom.HasClass(n, "mw-editsection", "mw-cite-backlink"):
		dom.Remove(n)
	case n.DataAtom != atom.A:
	case inHeading && local:
		dom.Rename(n, atom.Span)
	case isFootnoteMarker(n, label, hints):
		if n.Parent.DataAtom == atom.Sup {
			dom.Rename(n.Parent, atom.Span)
		}
		dom.Replace(n, dom.NewText("["+strings.Trim(label, "[]()（）【】 ")+"]"))
	}
}

func isWidgetLabel(label string) bool {
	switch strings.ToLower(strings.Trim(label, "[]()\ufe0e\ufe0f ")) {
	case "", "#", "##", "¶", "§", "🔗", "⚓", "↩", "↑", "⤴", "^", "∞", "link", "permalink", "anchor", "edit", "edit source", "edit section", "edit this section", "编辑", "編輯", "編集", "bearbeiten":
		return true
	}
	return false
}

func isFootnoteMarker(a *html.Node, label string, hints dom.Hint) bool {
	raised := a.Parent.DataAtom == atom.Sup || dom.Find(a, dom.Is(atom.Sup)) != nil
	return label != "" && utf8.RuneCountInString(label) <= 8 && (raised || hints&dom.Footnote != 0) &&
		strings.HasPrefix(dom.Attr(a, "href"), "#")
}

// linkCardHeadline handles a link that wraps blocks, which markdown cannot write: the link moves to
// the headline. The wrapper is marked, so that selection still knows it for a card.
func linkCardHeadline(card *html.Node) {
	href := dom.Attr(card, "href")
	dom.Rename(card, atom.Div)
	if href == "" {
		return
	}
	dom.SetMark(card, dom.Card)
	hasText := func(n *html.Node) bool { label, short := dom.Label(n); return label != "" || !short }
	headline := dom.Find(card, func(n *html.Node) bool { return dom.IsHeading(n) && hasText(n) })
	if headline == nil {
		headline = dom.Find(card, func(n *html.Node) bool { return dom.Hints(n)&dom.Title != 0 && hasText(n) })
	}
	if headline == nil {
		headline = card
	}
	for text := headline; text != nil; text = dom.Next(text, headline) {
		if text.Type == html.TextNode && !dom.Blank(text.Data) {
			wrapRun(text, card, href)
			return
		}
	}
}

// wrapRun links the whole run of inline content that text belongs to.
func wrapRun(text, card *html.Node, href string) {
	inline := func(n *html.Node) bool { return n != nil && !dom.IsBlock(n) && dom.Find(n, dom.IsBlock) == nil }
	first := text
	for first.Parent != card && inline(first.Parent) {
		first = first.Parent
	}
	link := dom.New(atom.A)
	link.Attr = []html.Attribute{{Key: "href", Val: href}}
	first.Parent.InsertBefore(link, first)
	for n := first; inline(n); n = link.NextSibling {
		dom.Remove(n)
		link.AppendChild(n)
	}
}
