package normalise

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// concealment says how an element is kept from a reader.
type concealment int

const (
	visible     concealment = iota
	switchedOff             // display:none and the like, which a script or a click may undo
	faded                   // it keeps its place in the layout, as a page that waits for its script does
	unreadable              // off the screen, clipped, tiny, or the colour of its background
	decorative              // aria-hidden: on the screen perhaps, but declared to say nothing
)

type hiddenNode struct {
	node  *html.Node
	how   concealment
	hints dom.Hint
}

func concealmentOf(n *html.Node, hints dom.Hint, l look) concealment {
	named := visible
	if hints&dom.Hiding != 0 {
		named = concealmentByClass(dom.Attr(n, "class"), l)
	}
	switch {
	case l.is(invisible) || l.is(transparent) && !fadesIn(n, hints, l):
		return faded
	case l.is(undisplayed|contentSkipped) || l.is(flattened) && l.is(cropped) && !l.is(stretched|clipped|clippedByPath):
		return switchedOff
	case l.is(offScreen) && l.is(positioned) || l.is(farMargin) && !l.is(stretched) || l.is(farIndent|clipped|clippedByPath|shrunk):
		return unreadable
	case named != visible:
		return named
	case n.DataAtom == atom.Noscript || n.DataAtom == atom.Dialog && !dom.Has(n, "open") || dom.Has(n, "popover"):
		return switchedOff
	case dom.Attr(n, "aria-hidden") == "true":
		return decorative
	}
	return visible
}

// fadesIn reports whether a transparent element is the first frame of an animation.
func fadesIn(n *html.Node, hints dom.Hint, l look) bool {
	return l.is(animated) || hints&dom.Animated != 0 || dom.Has(n, "data-w-id") || dom.Has(n, "data-aos")
}

// concealmentByClass knows the utility classes of the common frameworks, whose stylesheets are not read.
func concealmentByClass(classes string, l look) concealment {
	how := visible
	for class := range strings.FieldsSeq(classes) {
		switch class {
		case "hidden", "d-none", "hide", "is-hidden", "u-hidden":
			if l.declared&undisplayed == 0 {
				how = switchedOff
			}
		case "invisible":
			how = faded
		case "sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "screen-reader-only", "u-visually-hidden",
			"element-invisible", "offscreen", "a-offscreen", "assistive-text", "show-for-sr", "is-sr-only":
			how = unreadable
		default:
			if showsOnWideScreens(class) {
				return visible
			}
		}
	}
	return how
}

// showsOnWideScreens knows classes such as "md:block" and "d-lg-flex".
func showsOnWideScreens(class string) bool {
	for _, prefix := range [...]string{"sm:", "md:", "lg:", "xl:", "d-sm-", "d-md-", "d-lg-", "d-xl-"} {
		if rest, ok := strings.CutPrefix(class, prefix); ok {
			return dom.ContainsAny(rest, "block", "inline", "visible", "not-sr-only", "table", "contents") || rest == "flex" || rest == "grid"
		}
	}
	return false
}

// removeHidden drops what a reader would not see, but for what is only waiting to be shown.
func (s *survey) removeHidden() {
	var gone []detached
	for _, h := range s.hidden {
		if h.node.Parent != nil && !s.isWaiting(h) {
			gone = append(gone, detached{hiddenNode: h})
		}
	}
	for i := range gone {
		gone[i].place = dom.NewText("")
		dom.Replace(gone[i].node, gone[i].place)
	}
	restoreHiddenPage(s.page.Body, gone)
}

// concealed reports whether n itself is hidden, by more than aria-hidden.
func (s *survey) concealed(n *html.Node) bool {
	how := concealmentOf(n, dom.Hints(n), s.sheet.look(n, false))
	return how != visible && how != decorative
}
