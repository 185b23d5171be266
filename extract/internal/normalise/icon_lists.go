package normalise

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// marksAnItem reports whether an icon stands beside a line of text, or is the value of a term.
func (s *iconSpeaker) marksAnItem(ic icon) bool {
	const maxWeight = 250
	item := ic.item()
	text, short := dom.Label(item)
	isALine := short && dom.Weight(text) <= maxWeight && firstShownText(item, s.hidden) != nil
	return isALine || item.DataAtom == atom.Dd
}

// sayItems writes the signs of each list that denies something. Where all are ticks, they are only bullets.
func (s *iconSpeaker) sayItems() {
	lists := map[*html.Node]*verdicts{}
	for _, ic := range s.items {
		list := listAround(ic)
		if lists[list] == nil {
			lists[list] = &verdicts{}
		}
		lists[list].add(ic)
	}
	for _, ic := range s.items {
		if lists[listAround(ic)].areContent() {
			s.say(ic, string(ic.sign))
		}
	}
}

// listAround returns the list, or the parent of the line, that an icon stands in.
func listAround(ic icon) *html.Node {
	if list := dom.Closest(ic.outer, iconDepth, dom.Is(atom.Ul, atom.Ol, atom.Dl)); list != nil {
		return list
	}
	return blockOf(ic.outer).Parent
}

// verdicts are the signs in one list.
type verdicts struct {
	tickedItem, deniedItem *html.Node // the first, and the last
	openingCrosses         int        // at the start of an item, where a button that closes it would not be
	isList                 bool       // by its tags
}

func (v *verdicts) add(ic icon) {
	if ic.sign == tick {
		v.tickedItem = cmp.Or(v.tickedItem, ic.item())
		return
	}
	v.deniedItem = ic.item()
	if ic.sign == cross && !hasPreceding(ic.outer) && isPlainLine(ic.item()) {
		v.openingCrosses++
		v.isList = v.isList || dom.Closest(ic.outer, 2, dom.Is(atom.Li)) != nil
	}
}

// isPlainLine is false for a heading, a link or a toggle, whose cross opens or closes something.
func isPlainLine(n *html.Node) bool {
	if !dom.IsBlock(n) || dom.IsHeading(n) || dom.Has(n, "tabindex") {
		return false
	}
	return dom.Find(n, dom.IsHeading) == nil && !holds(n, atom.A)
}

func (v *verdicts) areContent() bool {
	isMixed := v.tickedItem != nil && v.deniedItem != nil && areLikeItems(v.tickedItem, v.deniedItem)
	return isMixed || v.isList || v.openingCrosses > 1
}

func areLikeItems(a, b *html.Node) bool {
	firstClass := func(n *html.Node) string {
		class, _, _ := strings.Cut(dom.Attr(n, "class"), " ")
		return class
	}
	if a == b || a.Data != b.Data { // one item with both is a switch, which shows only one
		return false
	}
	return dom.Is(atom.Li, atom.Dd, atom.P)(a) || firstClass(a) == firstClass(b)
}
