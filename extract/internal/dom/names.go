package dom

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
)

// Classes returns the start of the class attribute. It is bounded, since each child of an element may ask about it.
func Classes(n *html.Node) string {
	const maxBytes = 2048
	classes := Attr(n, "class")
	return classes[:min(len(classes), maxBytes)]
}

// NameHasWord reports whether one of the lower-case words is in names such as "codeLine is-added".
func NameHasWord(names string, words ...string) bool {
	var w Words
	for w.Reset(names); w.Next(); {
		for _, word := range words {
			if string(w.Bytes()) == word {
				return true
			}
		}
	}
	return false
}

// ClassHasWord is NameHasWord for the classes of n.
func ClassHasWord(n *html.Node, words ...string) bool { return NameHasWord(Attr(n, "class"), words...) }

// TargetID returns the id of the element that a link or a control opens, or "".
func TargetID(control *html.Node) string {
	id, isLocal := strings.CutPrefix(Attr(control, "href"), "#")
	if isLocal && id != "" && !Has(control, "aria-controls") {
		return id
	}
	target := cmp.Or(
		Attr(control, "aria-controls"),
		Attr(control, "data-bs-target"),
		Attr(control, "data-target"),
		Attr(control, "data-tab"),
	)
	return strings.TrimPrefix(target, "#")
}
