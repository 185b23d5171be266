package normalise

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

// Linked stylesheets are not fetched. This file knows the utility classes of the common frameworks instead.

// maxClassBytes is how much of a list of classes is read, since an element is asked about by each of its children.
const maxClassBytes = 2048

func classesOf(n *html.Node) string {
	classes := dom.Attr(n, "class")
	return classes[:min(len(classes), maxClassBytes)]
}

// hidingByClass returns how the classes of n hide it, and which one does.
func hidingByClass(n *html.Node, look style.Look) (how style.Hiding, by string) {
	for class := range strings.FieldsSeq(classesOf(n)) {
		switch class {
		case "hidden", "d-none", "hide", "is-hidden", "u-hidden":
			if !look.Is(style.Displayed) {
				how, by = style.SwitchedOff, class
			}
		case "invisible":
			how, by = style.Faded, class
		case "sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "screen-reader-only", "u-visually-hidden",
			"element-invisible", "offscreen", "a-offscreen", "assistive-text", "show-for-sr", "is-sr-only":
			how, by = style.Unreadable, class
		default:
			if showsOnWideScreens(class) {
				return style.Shown, ""
			}
		}
	}
	return how, by
}

// showsOnWideScreens knows classes such as "md:block" and "d-lg-flex".
func showsOnWideScreens(class string) bool {
	screen, display, _ := strings.Cut(class, ":")
	if rest, ok := strings.CutPrefix(class, "d-"); ok {
		screen, display, _ = strings.Cut(rest, "-")
	}
	if !isWideScreen(strings.TrimPrefix(screen, "@")) {
		return false
	}
	display = strings.Trim(display, "!")
	return dom.ContainsAny(display, "block", "inline", "visible", "not-sr-only", "table", "contents", "line-clamp") || display == "flex" || display == "grid"
}

func isWideScreen(name string) bool {
	switch name {
	case "xs", "sm", "md", "lg", "xl", "tablet", "laptop", "desktop":
		return true
	}
	return strings.HasPrefix(name, "min-")
}

// isFormerPrice recognises one figure that is named as the price before a reduction, and has another near it.
func isFormerPrice(n *html.Node) bool {
	classes := classesOf(n)
	if !strings.Contains(classes, "rice") || !slices.ContainsFunc(strings.Fields(classes), namesFormerPrice) {
		return false
	}
	figures := func(n *html.Node) int {
		label, _ := dom.Label(n)
		return len(strings.FieldsFunc(label, func(r rune) bool { return !strings.ContainsRune("0123456789.,", r) }))
	}
	const levels = 2
	return figures(n) == 1 && dom.Closest(n.Parent, levels, func(n *html.Node) bool { return figures(n) > 1 }) != nil
}

func namesFormerPrice(class string) bool {
	folded := dom.Fold(class)
	for _, word := range [...]string{"was", "old", "strike", "strikethrough", "crossed"} {
		if hasWord(class, word) && dom.ContainsAny(folded, word+"price", "price"+word) {
			return !hasWord(class, "has", "no", "with", "without")
		}
	}
	return strings.HasSuffix(folded, "compareatprice") || strings.HasSuffix(folded, "pricecompareat")
}

// traitsByName returns what the classes and data attributes of n say of its layout.
func traitsByName(n *html.Node) (traits style.Trait) {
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
				switch class {
				case "block", "d-block":
					traits |= style.OwnLine
				case "line-through", "text-decoration-line-through", "strike", "strikethrough", "strike-through", "a-text-strike":
					traits |= style.Struck
				case "whitespace-pre-wrap", "whitespace-pre-line", "whitespace-break-spaces":
					traits |= style.KeepsLines
				}
			}
		}
	}
	return traits
}

func arrangesByClass(n *html.Node) bool {
	class := dom.Attr(n, "class")
	return len(class) <= maxClassBytes && dom.ContainsAny(class, "flex", "grid") && dom.HasClass(n, "flex", "inline-flex", "grid", "d-flex", "d-inline-flex", "d-grid")
}
