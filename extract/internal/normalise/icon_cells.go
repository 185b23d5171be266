package normalise

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// cellIcons are the icons of each cell that shows no text.
type cellIcons map[*html.Node][]icon

func (c cellIcons) add(cell *html.Node, ic icon) {
	const maxIcons = 5
	if len(c[cell]) < maxIcons {
		c[cell] = append(c[cell], ic)
	}
}

// name fills each such cell in the rows with what its icons say.
func (c cellIcons) name(rows []*html.Node) {
	for _, cell := range c.emptyCells(rows) {
		if text := spokenText(c[cell]); text != "" {
			fillCell(cell, text)
		}
	}
}

func (c cellIcons) emptyCells(rows []*html.Node) (cells []*html.Node) {
	if len(c) == 0 {
		return nil
	}
	for _, row := range rows {
		for cell := range row.ChildNodes() {
			if c[cell] != nil && !hasText(cell) {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

// spokenText returns the labels of the icons, or else their first sign.
func spokenText(icons []icon) string {
	var labels []string
	var first sign
	for _, ic := range icons {
		if ic.label != "" && !slices.Contains(labels, ic.label) {
			labels = append(labels, ic.label)
		}
		first = cmp.Or(first, ic.sign)
	}
	return cmp.Or(strings.Join(labels, ", "), string(first))
}

// fillCell writes text into a cell, or into the link that is all it holds.
func fillCell(cell *html.Node, text string) {
	link := dom.Find(cell, dom.Is(atom.A))
	if link != nil && isLinkToAnotherPage(link) {
		cell = link
	}
	cell.AppendChild(dom.NewText(text))
}

// distinguish fills the cells whose icon says nothing of itself, so that like ones read alike. Only an icon that
// recurs is a value: a thumbnail does not. Nothing is guessed: it is called by its file or its colour, or numbered.
func (c cellIcons) distinguish(rows []*html.Node) {
	cells := slices.DeleteFunc(c.emptyCells(rows), func(cell *html.Node) bool {
		return !hasPreceding(cell) || c[cell][0].appearance() == ""
	})
	uses := map[string]int{}
	for _, cell := range cells {
		uses[c[cell][0].appearance()]++
	}
	if len(uses) == 1 && !c[cells[0]][0].isDrawn() { // a template's empty element
		return
	}
	const maxKinds = 6
	if len(uses) == len(cells) || len(uses) > maxKinds {
		return
	}
	names := map[string]string{} // by appearance
	taken := map[string]int{}
	for _, cell := range cells {
		ic := c[cell][0]
		if names[ic.appearance()] == "" {
			name := ic.description()
			taken[name]++
			if taken[name] > 1 {
				name += " " + strconv.Itoa(taken[name])
			}
			names[ic.appearance()] = name
		}
		fillCell(cell, "["+names[ic.appearance()]+"]")
	}
}

// appearance is equal for icons that look the same. It is "" for what may not be an icon at all.
func (ic icon) appearance() string {
	n := ic.node
	switch {
	case n.DataAtom == atom.Svg:
		return dom.Attr(n, string(dom.Drawing))
	case n.DataAtom == atom.Img && pictureAddress(n) != "":
		const minPixels = 6
		isSpacer := min(pixels(n, "width"), pixels(n, "height")) < minPixels ||
			dom.NameHasWord(ic.file, "spacer", "blank", "pixel", "clear", "trans", "transparent", "line", "bg")
		if isSpacer || !ic.isSmall() {
			return ""
		}
		return pictureAddress(n)
	case dom.IsCell(n) || n.DataAtom == atom.P:
		return ""
	}
	return strings.TrimSpace(strings.Join(ic.names, " "))
}

// isDrawn is false for an empty element of which only a style sheet could tell whether it shows anything.
func (ic icon) isDrawn() bool {
	return dom.Is(atom.Img, atom.Svg, atom.I)(ic.node) || dom.ClassHasWord(ic.node, "icon", "iconfont", "dot", "sprite")
}

// description is a few words for an icon that has no label.
func (ic icon) description() string {
	const maxBytes = 24
	name := ic.file
	if name == "" && ic.node.DataAtom != atom.Svg {
		name = strings.Join(ic.names, " ")
	}
	words := tellingWords(name)
	if len(words) < len("abc") || len(words) > maxBytes {
		words = "icon"
	}
	return strings.TrimSpace(colourOfNames(ic.names) + " " + words)
}
