package normalise

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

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
	var showsValue bool
	switch strings.ToLower(dom.Attr(n, "type")) {
	case "checkbox":
		showTask(n)
	case "", "text", "number", "url":
		isToBeCopied := dom.Has(n, "readonly") && !strings.HasPrefix(value, "http")
		showsValue = isToBeCopied || settingOf(n).midSentence()
	case "button", "submit":
		showsValue = settingOf(n).midSentence()
	}
	if showsValue && value != "" {
		showText(n, " "+value+" ")
	}
}

// showTask writes the state of a checkbox that opens a list item.
func showTask(box *html.Node) {
	start := box
	// In a label, one that can be ticked is a filter's.
	if !hasPreceding(box) && dom.Is(atom.P, atom.Label)(box.Parent) && dom.Has(box, "disabled") {
		start = box.Parent
	}
	switch {
	case hasPreceding(start) || start.Parent == nil || start.Parent.DataAtom != atom.Li:
	case dom.Has(box, "checked"):
		showText(box, "☑ ")
	default:
		showText(box, "☐ ")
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
