package normalise

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// maxOptions are as many as are written. A longer list is of countries or dates, unless it has prices.
const maxOptions = 30

// unavailable follows an option that is greyed out.
const unavailable = " (unavailable)"

// normaliseSelect writes the options of a list that offers a choice, and the chosen one of a list in a sentence.
func normaliseSelect(list *html.Node) {
	options := optionsOf(list)
	switch {
	case offersAChoice(list, options):
		writeOptions(list, options)
	case settingOf(list).midSentence():
		isChosen := func(option *html.Node) bool { return dom.Has(option, "selected") }
		label, _ := dom.Label(cmp.Or(dom.Find(list, isChosen), dom.Find(list, dom.Is(atom.Option)), list))
		showText(list, " "+label+" ")
	default:
		dom.Drop(list)
	}
}

// optionsOf returns the text of each option but the prompt. The first of a group has the group's name before it.
func optionsOf(list *html.Node) (options []string) {
	group := ""
	for n := range list.Descendants() {
		if n.DataAtom == atom.Optgroup {
			group = shortened(dom.Squeeze(dom.Attr(n, "label")), maxIconLabel)
		}
		if n.DataAtom != atom.Option {
			continue
		}
		label, _ := dom.Label(n)
		if label == "" || len(options) == 0 && isPrompt(n, label) {
			continue
		}
		if dom.Has(n, "disabled") && !mentionsStock(label) {
			label += unavailable
		}
		if group != "" {
			label = group + ": " + label
			group = ""
		}
		options = append(options, label)
	}
	return options
}

func isPrompt(option *html.Node, label string) bool {
	hasNoValue := dom.Has(option, "value") && dom.Attr(option, "value") == ""
	isPlaceholder := dom.Has(option, "disabled") && (dom.Has(option, "selected") || !dom.Has(option, "value"))
	if (hasNoValue || isPlaceholder) && !statesAnOffer(label) {
		return true
	}
	return dom.HasWord(strings.ToLower(label), "choose", "select", "please", "bitte", "请选择", "請選擇")
}

// offersAChoice tells the variants of a product, and the answers to a form's question, from the lists that work the
// site.
func offersAChoice(list *html.Node, options []string) bool {
	question := questionOf(list)
	names := dom.Attr(list, "name") + " " + dom.Attr(list, "id") + " " + dom.Attr(list, "class")
	switch {
	case len(options) == 0 || worksTheSite(names+" "+question):
		return false
	case dom.Find(list, statesItsOffer) != nil:
		return true
	case len(options) > maxOptions:
		return false
	case namesVariants(names + " " + question):
		return true
	}
	isAsked := question != "" && !dom.Has(list, "onchange") && !settingOf(list).midSentence()
	return isAsked && len(options) > 1 && slices.ContainsFunc(options, dom.HasLetter)
}

func namesVariants(names string) bool {
	return dom.NameHasWord(names, "size", "color", "colour", "variant", "variants", "variation", "attribute")
}

func worksTheSite(names string) bool {
	return dom.NameHasWord(names, "sort", "sorting", "sortieren", "trier", "ordenar",
		"orderby", "filter", "page", "font", "text", "theme", "search",
		"lang", "language", "locale", "currency", "country", "archive", "archives", "cat", "categories", "menu", "nav",
		"jump", "jumpbox", "display", "show", "view", "month", "rating", "comment", "quantity", "qty",
		"version") ||
		dom.HasWord(names, "排序", "语言", "跳转", "搜索", "归档")
}

// questionOf returns the text of the label that stands before a list or around it, or "".
func questionOf(list *html.Node) string {
	const reach = 3 // room for a hint, and for the list's wrappers
	if label := dom.Closest(list.Parent, 1, dom.Is(atom.Label)); label != nil && label.FirstChild != list {
		return firstText(label)
	}
	n := list
	for range reach {
		before := dom.Preceding(n)
		if before == nil {
			n = cmp.Or(n.Parent, n)
			continue
		}
		n = before
		label := innermost(n)
		if target := dom.Attr(label, "for"); target != "" && dom.Has(list, "id") && target != dom.Attr(list, "id") {
			break
		}
		if dom.Is(atom.Label, atom.Legend, atom.Th, atom.Dt)(n) || label.DataAtom == atom.Label {
			return firstText(n)
		}
	}
	return dom.Attr(list, "aria-label")
}

func statesItsOffer(option *html.Node) bool {
	return option.DataAtom == atom.Option && statesAnOffer(firstText(option))
}

func statesAnOffer(label string) bool { return hasPrice(label) || mentionsStock(label) }

func hasPrice(text string) bool {
	if !dom.HasDigit(text) {
		return false
	}
	return strings.ContainsFunc(text, dom.IsCurrencySign) || dom.HasWord(text, "EUR", "USD", "GBP", "CHF", "元", "円")
}

func mentionsStock(text string) bool {
	return dom.HasWord(strings.ToLower(text), "sold out", "out of stock", "in stock", "unavailable", "ausverkauft",
		"épuisé", "agotado", "售罄", "缺货", "无货", "売り切れ")
}

// writeOptions leaves the list as one line, and says how many options it leaves out.
func writeOptions(list *html.Node, options []string) {
	separator := " / "
	if slices.ContainsFunc(options, func(option string) bool { return strings.Contains(option, "/") }) {
		separator = "; "
	}
	text := strings.Join(options[:min(len(options), maxOptions)], separator)
	if more := len(options) - maxOptions; more > 0 {
		text += separator + "… (" + strconv.Itoa(more) + " more)"
	}
	showText(list, " "+text+" ")
	if label := dom.Preceding(list); label != nil && label.DataAtom == atom.Label && hasText(label) {
		endWithColon(edgeText(label, false))
	}
}

func endWithColon(text *html.Node) {
	trimmed := strings.TrimRightFunc(text.Data, unicode.IsSpace)
	if last, _ := utf8.DecodeLastRuneInString(trimmed); unicode.IsLetter(last) {
		text.Data = trimmed + ":"
	}
}
