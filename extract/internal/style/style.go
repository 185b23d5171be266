package style

import (
	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/parse"
)

// Hiding says how an element is kept from a reader.
type Hiding uint8

// The ways to hide.
const (
	Shown       Hiding = iota
	SwitchedOff        // display:none and the like, which a script or a click may undo
	Faded              // it keeps its place in the layout, as a page that waits for its script does
	Unreadable         // off the screen, or clipped to nothing
)

// Trait is a set of things to know about how an element is laid out.
type Trait uint16

// The traits.
const (
	Illegible    Trait = 1 << iota // its own text cannot be read, though that of its descendants may
	Displayed                      // the page gives it a display, which overrules what its class suggests
	OwnLine                        // an inline element that is laid out as a block
	GapBefore                      // there is room between it and what it touches in the markup
	GapAfter                       // the same on its other side
	Struck                         // by a line through it
	KeepsLines                     // line ends in its text are shown
	Monospace                      // known only with KeepsLines
	Raised                         // as an exponent
	Lowered                        // as a subscript
	Lettered                       // a list or an item that is counted in letters
	Roman                          // or in Roman numerals
	Capitals                       // known only with one of those two
	Unselectable                   // known only to Inline
)

// Look is what an element's style does to its text. The zero Look is that of most elements.
type Look struct {
	Hiding Hiding
	Traits Trait
	Cause  *Cause // of Hiding or Illegible
}

// Is reports whether the look has any of the traits.
func (l Look) Is(t Trait) bool { return l.Traits&t != 0 }

// Cause is the declaration that hides something. If it has no value, its name is all that there is to say.
type Cause struct {
	selector, name, value string
	// AwaitsScript is set if its rule holds only until the page's scripts have started.
	AwaitsScript bool
	// Veiled is the element whose visibility:hidden this is, if some of what is in it shows through.
	Veiled *html.Node
}

func (c *Cause) String() string {
	if c.value == "" {
		return c.name
	}
	declared := c.name + ":" + dom.Squeeze(c.value)
	if c.selector == "" {
		return `style="` + declared + `"`
	}
	return dom.Squeeze(c.selector) + " {" + declared + "}"
}

// Read returns the looks of a page's elements. It must see the tree as it was parsed, and does not change it.
// Styles that hide the whole body wait for a script, and are ignored.
func Read(page *parse.Page) map[*html.Node]Look {
	r := read(page)
	if r.isSpent() && len(page.Styles) > 0 {
		// Half a cascade could hide what its other half shows, so the sheets count as linked ones.
		bare := *page
		bare.Styles = nil
		bare.LinksStylesheet = true
		r = read(&bare)
	}
	return r.looks
}

// Inline returns what the style attribute of n alone says of OwnLine and Unselectable.
func Inline(n *html.Node) (look Look) {
	style := dom.Attr(n, "style")
	if style == "" {
		return look
	}
	for _, d := range readDeclarations(nil, tokenize(style)) {
		switch {
		case d.property == propUserSelect && d.has(on):
			look.Traits |= Unselectable
		case d.property == propDisplay && d.has(ownLine):
			look.Traits |= OwnLine
		}
	}
	return look
}
