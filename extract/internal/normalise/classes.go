package normalise

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

// Linked style sheets are not fetched. This file knows the layout classes of the common frameworks instead.

// traitsByName returns what the names of n say of its layout. Unless the page has styles that we lack, only those of
// a span count.
func traitsByName(n *html.Node, lacksStyles bool) (traits style.Trait) {
	holdsOwnText := lacksStyles && (dom.IsText(n.FirstChild) || dom.IsText(n.LastChild))
	if n.DataAtom == atom.Span || holdsOwnText {
		traits = traitsByAttributes(n)
	}
	if lacksStyles && isFormerPrice(n) {
		traits |= style.Struck
	}
	return traits
}

func traitsByAttributes(n *html.Node) (traits style.Trait) {
	for i := range n.Attr {
		switch a := &n.Attr[i]; a.Key {
		case "data-as": // a paragraph, where markup does not allow one
			if a.Val == "p" || a.Val == "div" {
				traits |= style.OwnLine
			}
		case "data-a-strike":
			if a.Val == "true" {
				traits |= style.Struck
			}
		case "class":
			for class := range strings.SplitSeq(a.Val, " ") {
				traits |= traitOfClass(class)
			}
		}
	}
	return traits
}

func traitOfClass(class string) style.Trait {
	switch class {
	case "block", "d-block":
		return style.OwnLine
	case "line-through", "text-decoration-line-through", "strike", "strikethrough", "strike-through", "a-text-strike":
		return style.Struck
	case "whitespace-pre-wrap", "whitespace-pre-line", "whitespace-break-spaces":
		return style.KeepsLines
	}
	return 0
}

// isFormerPrice recognises one figure that is named as the price before a reduction, and has another near it.
func isFormerPrice(n *html.Node) bool {
	const levels = 2
	classes := dom.Classes(n)
	if !strings.Contains(classes, "rice") || !slices.ContainsFunc(strings.Fields(classes), namesFormerPrice) {
		return false
	}
	hasSeveral := func(n *html.Node) bool { return countFigures(n) > 1 }
	return countFigures(n) == 1 && dom.Closest(n.Parent, levels, hasSeveral) != nil
}

func countFigures(n *html.Node) int {
	label, _ := dom.Label(n)
	return len(strings.FieldsFunc(label, func(r rune) bool { return !strings.ContainsRune(digits+".,", r) }))
}

func namesFormerPrice(class string) bool {
	folded := dom.Fold(class)
	for _, word := range [...]string{"was", "old", "strike", "strikethrough", "crossed"} {
		if dom.NameHasWord(class, word) && dom.ContainsAny(folded, word+"price", "price"+word) {
			return !dom.NameHasWord(class, "has", "no", "with", "without")
		}
	}
	return strings.HasSuffix(folded, "compareatprice") || strings.HasSuffix(folded, "pricecompareat")
}

// arrangesByClass reports whether n is named as a box that sets each of its children apart.
func arrangesByClass(n *html.Node) bool {
	classes := dom.Classes(n)
	if len(classes) < len(dom.Attr(n, "class")) || !dom.ContainsAny(classes, "flex", "grid") {
		return false
	}
	return dom.HasClass(n, "flex", "inline-flex", "grid", "d-flex", "d-inline-flex", "d-grid")
}
