package markdown

import (
	"cmp"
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
			if g.item(c, list, number); len(g.containers) > own {
				filled = int32(own)
			}
			number += step
		case dom.IsList(c) && filled != 0: // the page put it beside its item, not in it
			g.endParagraph()
			outer := g.container
			g.container = filled
			g.node(c)
			g.container, g.containers[filled].to = outer, g.from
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
	item, label := container{list: list, number: bullet}, ""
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

// numbering returns how an item is counted, as a value of the type attribute, or "" for a bullet.
func numbering(item *html.Node) string {
	for _, n := range [...]*html.Node{item, item.Parent} {
		_, declared, _ := strings.Cut(dom.Attr(n, "style"), "list-style")
		declared, _, _ = strings.Cut(declared, ";")
		system := dom.Attr(n, "type")
		if declared == "" && system == "" && n.DataAtom == atom.Ol {
			declared = dom.Attr(n, "class") // generators name it after the style that it has
		}
		switch {
		case dom.Attr(n, "data-list") == "bullet" || strings.Contains(declared, "none") && hasOwnLabel(item):
			return ""
		case dom.ContainsAny(declared, "lower-alpha", "lower-latin", "loweralpha"):
			return "a"
		case dom.ContainsAny(declared, "upper-alpha", "upper-latin", "upperalpha"):
			return "A"
		case dom.ContainsAny(declared, "lower-roman", "lowerroman"):
			return "i"
		case dom.ContainsAny(declared, "upper-roman", "upperroman"):
			return "I"
		case dom.ContainsAny(declared, "cjk-ideographic", "chinese-informal"):
			return "一"
		case strings.Contains(declared, "decimal"):
			return "1"
		case len(system) == 1 && strings.ContainsAny(system, "1aAiI"):
			return system
		}
	}
	if item.Parent.DataAtom == atom.Ol {
		return "1"
	}
	return ""
}

// hasOwnLabel reports whether the text of an item opens with one such as "(4)" or "b.".
func hasOwnLabel(item *html.Node) bool {
	const maxLabel = len("(viii)")
	for n := range item.Descendants() {
		if n.Type == html.TextNode && !dom.Blank(n.Data) {
			label, _, _ := strings.Cut(strings.TrimSpace(n.Data), " ")
			return len(label) <= maxLabel && (strings.HasSuffix(label, ")") || strings.HasSuffix(label, "."))
		}
	}
	return false
}

// numeral spells a number as browsers do, in digits where the system has no way to.
func numeral(number int, system string) string {
	const maxRoman = 3999
	text := ""
	switch lower := strings.ToLower(system); {
	case lower == "a":
		for n := number; n > 0; n = (n - 1) / 26 {
			text = string(rune('a'+(n-1)%26)) + text
		}
	case lower == "一" && number > 0 && number < 100:
		digits := [...]string{"", "一", "二", "三", "四", "五", "六", "七", "八", "九"}
		if text = digits[number%10]; number >= 10 {
			text = strings.TrimPrefix(digits[number/10], "一") + "十" + text
		}
	case lower == "i" && number <= maxRoman:
		values := [...]int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1}
		letters := [...]string{"m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"}
		for i, n := 0, number; n > 0; i++ {
			text, n = text+strings.Repeat(letters[i], n/values[i]), n%values[i]
		}
	}
	if system == "A" || system == "I" {
		text = strings.ToUpper(text)
	}
	return cmp.Or(text, strconv.Itoa(number))
}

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
