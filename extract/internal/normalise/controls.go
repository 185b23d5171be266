package normalise

import (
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
	case "radio":
		showChoice(n)
	case "", "text", "number", "url":
		isToBeCopied := dom.Has(n, "readonly") && !strings.HasPrefix(value, "http")
		showsValue = isToBeCopied || settingOf(n).midSentence()
	case "button", "submit":
		showsValue = settingOf(n).midSentence()
	}
	switch {
	case showsValue && value != "":
		showText(n, " "+value+" ")
	case partsItsLabel(n):
		n.Parent.InsertBefore(dom.NewText(" "), n)
	}
}

// partsItsLabel recognises a field that is all that lies between its label and the next words.
func partsItsLabel(field *html.Node) bool {
	before := field.PrevSibling
	return before != nil && before.DataAtom == atom.Label && isInline(field.NextSibling)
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
