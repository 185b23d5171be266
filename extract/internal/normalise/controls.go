package normalise

import (
	"cmp"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// maxCommandWeight is the most that the label of a command weighs, as "Add to shopping basket" does. More is content.
const maxCommandWeight = 30

// normaliseControl removes form controls, but keeps what they show as content.
func normaliseControl(n *html.Node) {
	switch n.DataAtom {
	case atom.Input:
		normaliseInput(n)
	case atom.Select:
		normaliseSelect(n)
	case atom.Button:
		normaliseButton(n)
	}
}

// normaliseInput keeps the state of a task list, a value within a sentence, and one that is there to be copied.
func normaliseInput(n *html.Node) {
	value := dom.Attr(n, "value")
	switch kind := strings.ToLower(dom.Attr(n, "type")); kind {
	case "checkbox":
		start := n
		if dom.Preceding(n) == nil && dom.Is(atom.P, atom.Label)(n.Parent) && dom.Has(n, "disabled") { // a filter's can be ticked
			start = n.Parent
		}
		if dom.Preceding(start) != nil || start.Parent == nil || start.Parent.DataAtom != atom.Li {
			return
		}
		if showText(n, "☐ "); dom.Has(n, "checked") {
			showText(n, "☑ ")
		}
	case "", "text", "number", "url", "button", "submit":
		isField := kind != "button" && kind != "submit"
		if value != "" && (isField && dom.Has(n, "readonly") && !strings.HasPrefix(value, "http") || settingOf(n).midSentence()) {
			showText(n, " "+value+" ")
		}
	}
}

// listsVariants recognises the sizes or colours in which a product comes.
func listsVariants(list *html.Node) bool {
	const maxVariants = 30
	names := dom.Attr(list, "name") + " " + dom.Attr(list, "id") + " " + dom.Attr(list, "class")
	return dom.NameHasWord(names, "size", "color", "colour", "variant", "variants", "variation", "attribute") &&
		!dom.NameHasWord(names, "page", "font", "text", "filter", "sort", "theme") && len(dom.Elements(list)) <= maxVariants
}

// normaliseSelect keeps the variants of a product, and the chosen option of a list that stands in a sentence.
func normaliseSelect(n *html.Node) {
	if listsVariants(n) {
		var variants []string
		for _, option := range dom.Elements(n) {
			isPrompt := dom.Has(option, "value") && dom.Attr(option, "value") == ""
			if label, _ := dom.Label(option); label != "" && !isPrompt {
				variants = append(variants, label)
			}
		}
		showText(n, " "+strings.Join(variants, " / ")+" ")
		return
	}
	if !settingOf(n).midSentence() {
		dom.Drop(n)
		return
	}
	isChosen := func(option *html.Node) bool { return dom.Has(option, "selected") }
	label, _ := dom.Label(cmp.Or(dom.Find(n, isChosen), dom.Find(n, dom.Is(atom.Option)), n))
	showText(n, " "+label+" ")
}

// normaliseButton keeps the buttons whose text is content: a term within a sentence, a heading, the
// question of an accordion, a count, a state or a price.
func normaliseButton(n *html.Node) {
	label, short := dom.Label(n)
	hints, around := dom.Hints(n), settingOf(n)
	isTool := short && (isCopyLabel(label) || isWidgetSign(label) || isWidgetWord(label))
	switch {
	case short && label == "" || isTool && (!around.midSentence() || hints&(dom.Copy|dom.Permalink) != 0):
		dom.Drop(n)
	case around.midSentence() && dom.Find(n, dom.IsBlock) == nil:
		dom.Rename(n, atom.Span)
	case dom.ClassHasWord(n, "copy", "clipboard", "copybtn") && !dom.HasDigit(label):
		dom.Drop(n)
	case namesItsBlock(n, around) && dom.Fold(label) != "":
		if dom.Rename(n, atom.Span); n.NextSibling != nil && n.NextSibling.Type == html.ElementNode {
			n.AppendChild(dom.NewText(" "))
		}
	case !short || dom.Weight(label) > maxCommandWeight || strings.ContainsAny(label, "?？") || dom.Has(n, "aria-controls") && !around.inSentence() ||
		dom.Closest(n, 1, dom.Hinted(dom.Foldable)) != nil && dom.Following(n) != nil:
		dom.Rename(n, atom.Div)
	case statesAFact(n, label, hints):
		dom.Rename(n, atom.Span)
		n.InsertBefore(dom.NewText(" "), n.FirstChild)
		n.AppendChild(dom.NewText(" "))
	default:
		dom.Drop(n)
	}
}

// namesItsBlock reports whether a button is the text of a heading, a term or a cell, or begins or ends a sentence.
func namesItsBlock(button *html.Node, around setting) bool {
	block := blockOf(button)
	switch {
	case block == nil:
		return false
	case around.inSentence():
		next := button.NextSibling
		return block.DataAtom == atom.P || around.after && !dom.IsHeading(block) || next != nil && strings.IndexAny(firstText(next), ".,;:)。，；") == 0
	}
	isTitle := func(n *html.Node) bool {
		return dom.IsHeading(n) || dom.Is(atom.Th, atom.Dt, atom.Summary, atom.Caption)(n)
	}
	return dom.Closest(button, 3, isTitle) != nil && dom.Preceding(button) == nil || around.alone && block.DataAtom == atom.Td
}

// statesAFact reports whether a button shows a number, a state or a name, rather than a command.
func statesAFact(button *html.Node, label string, hints dom.Hint) bool {
	if dom.HasDigit(label) {
		return !isPageNumber(button, label)
	}
	switch dom.Fold(label) {
	case "soldout", "outofstock", "instock", "unavailable", "discontinued", "preorder", "backordered", "comingsoon", "free",
		"closed", "merged", "draft", "resolved", "solved", "accepted", "answered", "archived", "deprecated", "fixed", "inprogress",
		"已售罄", "售罄", "缺货", "无货", "已下架", "已解决", "已关闭", "已合并", "已采纳", "売り切れ", "품절", "ausverkauft", "épuisé", "agotado", "esgotado", "esaurito":
		return true
	}
	isFact := func(n *html.Node) bool { return dom.ClassHasWord(n, "state", "status", "badge", "author", "username") }
	return hints&(dom.Author|dom.Date) != 0 && hints&dom.Navigation == 0 || isFact(button) || dom.Find(button, isFact) != nil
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
	return dom.Closest(button, 3, isPager) != nil || number < 10 && strings.Contains(dom.Attr(button, "aria-label"), "lide")
}

// removeCopyButton removes an element that is named and labelled as one, unless it is a word or a heading of the text.
func removeCopyButton(n *html.Node) {
	label, _ := dom.Label(n)
	if isCopyLabel(label) && dom.ClassHasWord(n, "copy", "clipboard", "copybtn") && !dom.IsHeading(n) && !dom.IsCell(n) &&
		(!settingOf(n).midSentence() || dom.ClassHasWord(n, "btn", "button", "clipboard", "copybtn")) {
		dom.Drop(n)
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
