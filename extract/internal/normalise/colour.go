package normalise

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

const (
	white         = "#ffffff"
	noColour      = "transparent"
	unknownColour = "?"
)

// canonicalColour spells a CSS colour so that equal colours compare equal.
func canonicalColour(value string) string {
	switch {
	case value == "white":
		return white
	case value == "black":
		return "#000000"
	case value == "none" || value == noColour:
		return noColour
	case len(value) == 4 && value[0] == '#':
		return string([]byte{'#', value[1], value[1], value[2], value[2], value[3], value[3]})
	case len(value) == 9 && value[0] == '#' && value[7:] == "00":
		return noColour
	case strings.HasPrefix(value, "rgb"):
		return canonicalRGB(value)
	case strings.ContainsAny(value, "( ") || value == "inherit" || value == "initial" || value == "unset" || value == "currentcolor":
		return unknownColour
	}
	return value
}

func canonicalRGB(value string) string {
	var channels [4]float64
	count := 0
	for field := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune("rgba(), /", r) }) {
		n, err := strconv.ParseFloat(field, 64)
		if err != nil || count == len(channels) {
			return unknownColour
		}
		channels[count] = n
		count++
	}
	switch {
	case count == 4 && channels[3] < 0.08:
		return noColour
	case count == 4 && channels[3] < 1:
		return unknownColour
	}
	return fmt.Sprintf("#%02x%02x%02x", int(channels[0]), int(channels[1]), int(channels[2]))
}

// alike reports whether the eye cannot tell two canonical colours apart.
func alike(a, b string) bool {
	if len(a) != len(white) || len(b) != len(white) || a[0] != '#' || b[0] != '#' {
		return a == b && a != unknownColour && a != ""
	}
	x, _ := strconv.ParseInt(a[1:], 16, 32)
	y, _ := strconv.ParseInt(b[1:], 16, 32)
	for shift := 0; shift < 24; shift += 8 {
		if gap := x>>shift&0xFF - y>>shift&0xFF; max(gap, -gap) > 10 {
			return false
		}
	}
	return true
}

// inheritLegibility tracks text that is too small or too faint to read. Unlike display:none, a
// descendant can undo these, and layouts rely on that.
func (s *survey) inheritLegibility(n *html.Node, l look, from *inherited) {
	if from.tiny || from.blended {
		styledElsewhere := s.page.LinksStylesheet && dom.Has(n, "class")
		from.tiny = from.tiny && !styledElsewhere
		from.blended = from.blended && !styledElsewhere && l.background == "" && n.DataAtom != atom.A
	}
	if l.declared&tinyText != 0 {
		from.tiny = l.is(tinyText)
	}
	if l.colour == noColour {
		from.blended = !l.is(paintedText) && (l.background == "" || l.background == noColour)
	} else if l.colour != "" {
		from.blended = alike(l.colour, s.sheet.backdrop(n))
	}
}

// backdrop returns the colour behind n, as far as the page itself says.
func (sheet *stylesheet) backdrop(n *html.Node) string {
	if n == nil || n.Type != html.ElementNode {
		return white
	}
	colour, known := sheet.backdrops[n]
	if known {
		return colour
	}
	l := sheet.look(n, true)
	switch {
	case l.background != "" && l.background != noColour:
		colour = l.background
	case l.is(positioned) || sheet.partial && (dom.Has(n, "class") || dom.Has(n, "id") || n.DataAtom == atom.Body):
		colour = unknownColour
	default:
		colour = sheet.backdrop(n.Parent)
	}
	sheet.backdrops[n] = colour
	return colour
}
