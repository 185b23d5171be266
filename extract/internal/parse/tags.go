package parse

import "golang.org/x/net/html/atom"

// kind is the set of the HTML parser's categories that a tag belongs to.
type kind uint8

const (
	void       kind = 1 << iota // has no content and no end tag
	formatting                  // is opened again in each block that it is left open across
	block                       // ends an open paragraph
	tablePart                   // means nothing outside a table
	barrier                     // end tags inside it close nothing outside it
	special                     // is none of the last three, yet the end tag of an inline element stops at it

	structural = block | tablePart | barrier | special
)

func kindOf(name string) kind {
	switch name {
	case "area", "br", "embed", "img", "image", "input", "keygen", "param", "source", "track", "wbr", "frame",
		"base", "basefont", "bgsound", "link", "meta":
		return void
	case "hr":
		return void | block
	case "col":
		return void | tablePart
	case "a", "b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u":
		return formatting
	case "address", "article", "aside", "blockquote", "center", "dd", "details", "dialog", "dir", "div", "dl", "dt",
		"fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hgroup",
		"li", "listing", "main", "menu", "nav", "ol", "p", "pre", "search", "section", "summary", "ul":
		return block
	case "table":
		return block | barrier
	case "colgroup", "tbody", "tfoot", "thead", "tr":
		return tablePart
	case "caption", "td", "th":
		return tablePart | barrier
	case "applet", "marquee", "object", "select", "template":
		return barrier
	case "button":
		return special
	}
	return 0
}

// container is what the parser is given for an element whose content it would not parse, or not
// keep in place. An applet is parsed wherever it stands, and what is left open inside it ends with it.
const container = "applet"

// placeholder is what it is given for an emptied script or style: one tag, which it puts in place and
// does nothing else about.
const placeholder = "link"

func atomOf(name string) atom.Atom { return atom.Lookup([]byte(name)) }
