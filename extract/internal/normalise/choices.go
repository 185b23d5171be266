package normalise

import (
	"cmp"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// This file reads the options that are radio buttons or plain buttons.

// showChoice marks the label of a radio button that cannot be chosen, and parts it from the one before it.
func showChoice(radio *html.Node) {
	separateChoice(radio)
	label := cmp.Or(dom.Closest(radio.Parent, 0, dom.Is(atom.Label)), dom.Following(radio))
	if label != nil && label.DataAtom == atom.Label && dom.Closest(radio, iconDepth, isNamedAsVariants) != nil {
		markIfUnavailable(radio, label)
	}
}

func markIfUnavailable(control, label *html.Node) {
	text, _ := dom.Label(label)
	isDisabled := dom.Has(control, "disabled") || dom.Attr(control, "aria-disabled") == "true" ||
		dom.HasClass(control, "disabled", "sold-out", "soldout", "unavailable")
	if isDisabled && text != "" && !mentionsStock(text) {
		label.AppendChild(dom.NewText(unavailable))
	}
}

func isNamedAsVariants(n *html.Node) bool {
	names := dom.Attr(n, "name") + " " + dom.Attr(n, "aria-label") + " " + dom.Attr(n, "id")
	isNamed := namesVariants(names) || dom.ClassHasWord(n, "swatch", "swatches", "variant", "variants", "sizes", "sku")
	return isNamed && !worksTheSite(names)
}

// isVariantButton recognises one of the buttons by which a size or a colour is chosen.
func isVariantButton(button *html.Node) bool {
	isButton := func(n *html.Node) bool {
		return n != nil && (n.DataAtom == atom.Button || dom.Marked(n, variantButton))
	}
	isItem := button.Parent.DataAtom == atom.Li
	hasCompany := isItem || isButton(dom.Preceding(button)) || isButton(dom.Following(button))
	return hasCompany && dom.Closest(button.Parent, 1, isNamedAsVariants) != nil
}

const variantButton dom.Mark = "is variant"

func showVariantButton(button *html.Node) {
	markIfUnavailable(button, button)
	if before := dom.Preceding(button); before != nil && dom.Marked(before, variantButton) {
		before.AppendChild(dom.NewText(" / "))
	}
	dom.Rename(button, atom.Span)
	dom.SetMark(button, variantButton)
}

// separateChoice parts the label of a radio button from that of the one before it on the line.
func separateChoice(radio *html.Node) {
	choice := cmp.Or(dom.Closest(radio.Parent, 0, dom.Is(atom.Label)), radio)
	before := dom.Preceding(choice)
	if before == nil || before.DataAtom != atom.Label || dom.Fold(firstText(before)) == "" {
		return
	}
	previous := dom.Preceding(before)
	followsRadio := holds(before, atom.Input) || previous != nil && previous.DataAtom == atom.Input
	if followsRadio && dom.Find(before, dom.IsBlock) == nil {
		before.AppendChild(dom.NewText(" / "))
	}
}
