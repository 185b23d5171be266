package markdown

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

func (g *gatherer) list(n *html.Node) {
	g.lists++
	list := g.lists
	number, step := listStart(n)
	var filled int32 // the last item that had text
	for c := n.FirstChild; c != nil && !g.stopped; c = c.NextSibling {
		switch {
		case c.DataAtom == atom.Li:
			g.endParagraph()
			number = intAttr(c, "value", number)
			own := len(g.containers)
			g.item(c, list, number)
			if len(g.containers) > own {
				filled = int32(own)
			}
			number += step
		case dom.IsList(c) && filled != 0: // the page put it beside its item, not in it
			g.endParagraph()
			outer := g.container
			g.container = filled
			g.node(c)
			g.containers[filled].to = g.from
			g.container = outer
		default:
			g.node(c)
		}
	}
}

// item gathers an li. Markdown counts only in digits, so any other label is text after a bullet.
func (g *gatherer) item(n *html.Node, list int32, number int) {
	if !hasText(n) && !g.withAnchors {
		return
	}
	item := container{list: list, number: bullet}
	label := ""
	switch system := numbering(n); {
	case system == "" && g.line.inCell:
		label = "•"
	case system == "":
	case system == "1" && number >= 0 && !g.line.inCell:
		item.number = int32(number)
	default:
		label = numeral(number, system) + "."
	}
	isLabelled := label != "" && hasText(n)
	if isLabelled {
		g.writeLabel()
		g.line.label = label
	}
	anchors := g.openAnchors(n)
	if g.line.inCell {
		g.children(n)
		g.endParagraph()
	} else {
		g.scope++
		g.contain(item, n)
		g.leaveScope()
	}
	g.closeAnchors(anchors)
	if isLabelled {
		g.line.label = ""
	}
}

// listStart returns the number of a list's first item, and what each later one adds.
func listStart(list *html.Node) (number, step int) {
	if !dom.Has(list, "reversed") {
		return intAttr(list, "start", 1), 1
	}
	return intAttr(list, "start", len(dom.Elements(list))), -1
}

// intAttr reads a whole number of up to eight digits, which leaves a list marker room to count on.
func intAttr(n *html.Node, key string, fallback int) int {
	const limit = 99_999_999
	text := strings.TrimSpace(dom.Attr(n, key))
	if text == "" {
		return fallback
	}
	value, err := strconv.Atoi(text)
	if err != nil || value < -limit || value > limit {
		return fallback
	}
	return value
}
