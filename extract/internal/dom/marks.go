package dom

import (
	"slices"

	"golang.org/x/net/html"
)

// Mark is something that a pass has found out about an element, for a later stage to read. It is
// kept as an attribute whose name has a space in it, which no markup can produce.
type Mark string

// The marks that stages share.
const (
	// Card is on a div that was a link around blocks. The link itself is now on its headline.
	Card Mark = "is card"
	// Drawing is on an svg element, whose content the parser leaves out. Its value is the start of its markup.
	Drawing Mark = "is drawing"
	// Embed is on a link that stands for a frame, a player or an embedded file.
	Embed Mark = "is embed"
	// FromData is on an element whose text was read from the page's data. All of it is content.
	FromData Mark = "is from data"
)

// SetMark puts a mark on an element.
func SetMark(n *html.Node, mark Mark) { SetAttr(n, string(mark), "") }

// Marked reports whether n has the mark.
func Marked(n *html.Node, mark Mark) bool { return Has(n, string(mark)) }

// SetAttr gives n an attribute, in a new list: the parser's copies of an element share the old one.
func SetAttr(n *html.Node, key, value string) {
	attrs := append(make([]html.Attribute, 0, len(n.Attr)+1), n.Attr...)
	attrs = slices.DeleteFunc(attrs, func(a html.Attribute) bool { return a.Key == key })
	attrs = append(attrs, html.Attribute{Key: key, Val: value})
	n.Attr = attrs
}
