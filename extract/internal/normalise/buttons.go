package normalise

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// maxCommandWeight is the most that the label of a command weighs, as "Add to shopping basket" does. More is content.
const maxCommandWeight = 30

// normaliseButton keeps the buttons whose text is content: a term within a sentence, a heading, the question of an
// accordion, a count, a state or a price.
func normaliseButton(n *html.Node) {
	label, short := dom.Label(n)
	around := settingOf(n)
	switch {
	case short && isTool(n, label, around):
		dom.Drop(n)
	case around.midSentence() && dom.Find(n, dom.IsBlock) == nil:
		dom.Rename(n, atom.Span)
	case isNamedAsCopier(n) && !dom.HasDigit(label):
		dom.Drop(n)
	case namesItsBlock(n, around) && dom.Fold(label) != "":
		dom.Rename(n, atom.Span)
		if n.NextSibling != nil && n.NextSibling.Type == html.ElementNode {
			n.AppendChild(dom.NewText(" "))
		}
	case !short || dom.Weight(label) > maxCommandWeight || opensAPanel(n, label, around):
		dom.Rename(n, atom.Div)
	case isVariantButton(n):
		showVariantButton(n)
	case statesAFact(n, label):
		dom.Rename(n, atom.Span)
		surround(n, " ", " ")
	default:
		dom.Drop(n)
	}
}

// isTool recognises a button that copies, links or edits. In mid-sentence it must be named as one too.
func isTool(button *html.Node, label string, around setting) bool {
	if label == "" {
		return true
	}
	if !isCopyLabel(label) && !isWidgetSign(label) && !isWidgetWord(label) {
		return false
	}
	return !around.midSentence() || dom.Hints(button)&(dom.Copy|dom.Permalink) != 0
}

// opensAPanel recognises the question or the title of an accordion.
func opensAPanel(button *html.Node, label string, around setting) bool {
	controlsOne := dom.Has(button, "aria-controls") && !around.inSentence()
	standsBeforeOne := dom.Closest(button, 1, dom.Hinted(dom.Foldable)) != nil && hasFollowing(button)
	return strings.ContainsAny(label, "?？") || controlsOne || standsBeforeOne
}

// namesItsBlock reports whether a button is the text of a heading, a term or a cell, or begins or ends a sentence.
func namesItsBlock(button *html.Node, around setting) bool {
	block := blockOf(button)
	if block == nil {
		return false
	}
	if around.inSentence() {
		beginsSentence := around.after && !dom.IsHeading(block)
		return block.DataAtom == atom.P || beginsSentence || endsClause(button)
	}
	opensTitle := dom.Closest(button, 3, isTitle) != nil && !hasPreceding(button)
	return opensTitle || around.alone && block.DataAtom == atom.Td
}

func endsClause(n *html.Node) bool {
	return n.NextSibling != nil && strings.IndexAny(firstText(n.NextSibling), ".,;:)。，；") == 0
}

func isTitle(n *html.Node) bool {
	return dom.IsHeading(n) || dom.Is(atom.Th, atom.Dt, atom.Summary, atom.Caption)(n)
}

// statesAFact reports whether a button shows a number, a state or a name, rather than a command.
func statesAFact(button *html.Node, label string) bool {
	if dom.HasDigit(label) {
		return !isPageNumber(button, label)
	}
	hints := dom.Hints(button)
	isByline := hints&(dom.Author|dom.Date) != 0 && hints&dom.Navigation == 0
	if isByline || isStateLabel(label) {
		return true
	}
	return isNamedAsFact(button) || dom.Find(button, isNamedAsFact) != nil
}

func isNamedAsFact(n *html.Node) bool {
	return dom.ClassHasWord(n, "state", "status", "badge", "author", "username")
}

func isStateLabel(label string) bool {
	switch dom.Fold(label) {
	case "soldout", "outofstock", "instock", "unavailable", "discontinued", "preorder", "backordered", "comingsoon",
		"free", "closed", "merged", "draft", "resolved", "solved", "accepted", "answered", "archived", "deprecated",
		"fixed", "inprogress", "experimental", "nonstandard", "obsolete", "beta", "unstable", "required", "locked",
		"cancelled", "已弃用", "已废弃", "实验性",
		"已售罄", "售罄", "缺货", "无货", "已下架", "已解决", "已关闭",
		"已合并", "已采纳",
		"売り切れ", "품절", "ausverkauft", "épuisé", "agotado", "esgotado", "esaurito":
		return true
	}
	return false
}

// isPageNumber recognises one of the numbered buttons under a list or a slide show.
func isPageNumber(button *html.Node, label string) bool {
	number, err := strconv.Atoi(label)
	if err != nil {
		return false
	}
	isPager := func(n *html.Node) bool {
		return dom.ClassHasWord(n, "pagination", "pager", "dots", "dot", "indicators", "bullet")
	}
	isSlide := number < 10 && dom.ContainsAny(dom.Attr(button, "aria-label"), "slide", "Slide")
	return isSlide || dom.Closest(button, 3, isPager) != nil
}

// removeCopyButton removes an element that is named and labelled as one, unless it is a word or a heading of the text.
func removeCopyButton(n *html.Node) {
	if label, _ := dom.Label(n); !isCopyLabel(label) || !isNamedAsCopier(n) {
		return
	}
	if dom.IsHeading(n) || dom.IsCell(n) {
		return
	}
	if !settingOf(n).midSentence() || dom.ClassHasWord(n, "btn", "button", "clipboard", "copybtn") {
		dom.Drop(n)
	}
}

func isNamedAsCopier(n *html.Node) bool { return dom.ClassHasWord(n, "copy", "clipboard", "copybtn") }

func isCopyLabel(label string) bool {
	switch dom.Fold(label) {
	case "copy", "copied", "copycode", "copytoclipboard", "copycopied", "copylink",
		"复制", "复制代码", "已复制", "一键复制", "複製", "複製程式碼", "コピー", "kopieren", "copier", "copiar":
		return true
	}
	return false
}
