package markdown

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

func (r *renderer) list(n *html.Node) {
	number, step := listStart(n)
	indent := "" // of the last item that had text
	// Only a list that starts at one may interrupt a paragraph.
	r.tight = r.tight || r.inItem && number == 1 && r.written == len(r.prefix)
	for c := n.FirstChild; c != nil && !r.full(); c = c.NextSibling {
		switch {
		case c.DataAtom == atom.Li:
			r.endParagraph()
			marker := "- "
			if n.DataAtom == atom.Ol {
				number = intAttr(c, "value", number)
				marker = strconv.Itoa(max(0, number)) + ". "
				number += step
			}
			before := len(r.out)
			r.tight = r.tight || indent != ""
			if r.container(marker, spaces[:len(marker)], c); len(r.out) > before {
				indent = spaces[:len(marker)]
			}
		case dom.IsList(c) && indent != "":
			r.written = min(len(r.prefix)+len(indent), r.written+len(indent))
			if len(r.prefix) >= maxIndent {
				r.written = len(r.prefix)
			}
			r.container(indent, indent, c)
		case c.Type == html.ElementNode || !dom.Blank(c.Data):
			r.tight = r.tight && indent == ""
			r.node(c)
			continue
		default:
			continue
		}
		r.tight = r.tight && indent == ""
	}
	r.tight = false
}

const spaces = "            "

func listStart(list *html.Node) (number, step int) {
	if !dom.Has(list, "reversed") {
		return intAttr(list, "start", 1), 1
	}
	return intAttr(list, "start", len(dom.Elements(list))), -1
}

// intAttr reads a whole number of up to eight digits, which is what a list marker can hold.
func intAttr(n *html.Node, key string, fallback int) int {
	text := strings.TrimSpace(dom.Attr(n, key))
	if text == "" {
		return fallback
	}
	value, err := strconv.Atoi(text)
	if err != nil || value < 0 || value > 99_999_999 {
		return fallback
	}
	return value
}
