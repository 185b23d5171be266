package normalise

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// cellKind is what a cell of a grid holds.
type cellKind uint8

const (
	emptyCell cellKind = iota
	wordsCell
	valueCell // a figure, or a word such as "Yes"
	signCell  // a tick or a cross, however it is drawn
	iconCell  // a drawing that does not say what it is
	pictureCell
	bulkyCell
)

// kindOf takes nil for an empty cell.
func (g *grids) kindOf(cell *html.Node) cellKind {
	// maxWeight is a label with a sentence of explanation. More is a card.
	const maxWeight, stepsPerCell = 250, 32
	if cell == nil {
		return emptyCell
	}
	g.budget.Spend(stepsPerCell)
	label, short := dom.Label(cell)
	switch {
	case !short || dom.Weight(label) > maxWeight || holds(cell, atom.Table, atom.Pre, atom.Ul, atom.Select):
		return bulkyCell
	case firstShownText(cell, g.hidden) == nil:
		return g.kindWithoutText(cell)
	case signOfText(label) == tick || signOfText(label) == cross:
		return signCell
	case isValue(label):
		return valueCell
	}
	return wordsCell
}

func (g *grids) kindWithoutText(cell *html.Node) cellKind {
	if dom.Is(atom.A, atom.Button)(cell) || holds(cell, atom.A, atom.Button) {
		return pictureCell
	}
	kind := emptyCell
	for n := cell; n != nil; n = dom.Next(n, cell) {
		if firstElement(n) != nil || n.Type != html.ElementNode {
			continue
		}
		if ic, ok := readIcon(n, g.hidden); ok && (ic.sign == tick || ic.sign == cross) {
			return signCell
		}
		switch n.DataAtom {
		case atom.Svg, atom.I:
			kind = iconCell
		case atom.Img, atom.Input:
			kind = pictureCell
		}
	}
	return kind
}

// isValue recognises "$18", "10 GB", "—" and "No".
func isValue(label string) bool {
	const maxWeight = 16
	if dom.Weight(label) > maxWeight {
		return false
	}
	switch dom.Fold(label) {
	case "":
		return strings.Trim(label, "-–—") == ""
	case "yes", "no", "unlimited", "included", "是", "否", "支持", "不支持", "有", "无":
		return true
	}
	return startsWithDigit(strings.TrimLeftFunc(label, dom.IsCurrencySign))
}

// isMarkedAsHeader recognises a row or a cell, which may be nil, by its name or its bold type.
func isMarkedAsHeader(n *html.Node) bool {
	if n == nil {
		return false
	}
	isBold := dom.Is(atom.B, atom.Strong)(innermost(n)) || dom.ClassHasWord(n, "bold", "semibold")
	return isBold || dom.ClassHasWord(n, "head", "header", "thead", "th")
}

func isPlainCell(cell *html.Node) bool { return !isMarkedAsHeader(cell) }

func isTerseCell(cell *html.Node, kind cellKind) bool {
	const maxWeight = 60
	if kind != wordsCell {
		return kind == valueCell || kind == signCell
	}
	label, _ := dom.Label(cell)
	isLinked := cell.DataAtom == atom.A || holds(cell, atom.A, atom.Input, atom.Button)
	return dom.Weight(label) <= maxWeight && !isLinked && isPlainCell(cell)
}
