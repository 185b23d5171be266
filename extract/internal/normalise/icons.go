package normalise

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// This file reads the pictures that state a fact: a tick in a table, a row of stars.

const (
	// maxIconLabel is the longest label, in bytes, that is read off an icon in a table cell.
	maxIconLabel = 16
	// maxRatingLabel has room for "Bewertet mit 4.50 von 5 Sternen".
	maxRatingLabel = 40
	// maxEmoji is the bytes of the longest sequence, or of a name such as ":slightly_smiling_face:".
	maxEmoji = 32
	// iconDepth is how far below its cell an icon may lie.
	iconDepth = 4
)

// spellImage replaces an emoji by its text, and a rating or an icon that stands for a word of a sentence by its name.
func spellImage(img *html.Node) {
	alt := dom.Visible(dom.Attr(img, "alt"))
	if dom.ContainsAny(dom.Attr(img, "class"), "emoji", "smiley") && len(alt) <= maxEmoji {
		dom.Replace(img, dom.NewText(alt))
		return
	}
	if len(alt) <= maxRatingLabel && strings.Contains(alt, "out of 5") {
		showText(img, " "+alt+" ")
		return
	}
	if len(alt) > maxIconLabel || !hasLetter(alt) || strings.ContainsAny(alt, "._") || !isProse(img.PrevSibling) || !isProse(img.NextSibling) {
		return
	}
	if last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(img.PrevSibling.Data)); unicode.IsLetter(last) {
		showText(img, "["+alt+"]")
	}
}

// reduceDrawing removes an svg element, unless it is a formula with its source, or an icon in a cell.
func reduceDrawing(svg *html.Node) {
	if title := dom.Find(svg, dom.Is(atom.Title)); title != nil && !dom.Has(svg, "aria-label") {
		dom.SetAttr(svg, "aria-label", dom.Text(title))
	}
	if tex := dom.Attr(svg, "aria-label"); tex != "" && (dom.Hints(svg)&dom.Math != 0 || isOnlyChild(svg) && dom.Hints(svg.Parent)&dom.Math != 0) {
		dom.Replace(svg, dom.NewFormula(dom.Visible(tex), false))
		return
	}
	if dom.Closest(svg, iconDepth, dom.IsCell) == nil || iconLabel(svg) == "" {
		dom.Remove(svg)
		return
	}
	icon := dom.New(atom.Img)
	dom.SetAttr(icon, "alt", iconLabel(svg))
	dom.Replace(svg, icon)
}

// reduceLigature makes an image of a word that an icon font draws as one. In mid-sentence the word is the best name for it.
func reduceLigature(n *html.Node) {
	if name := n.FirstChild; name == n.LastChild && name.Type == html.TextNode && !strings.Contains(strings.TrimSpace(name.Data), " ") &&
		dom.ContainsAny(dom.Attr(n, "class"), "material-icons", "material-symbols") && !settingOf(n).midSentence() {
		dom.SetAttr(n, "alt", cmp.Or(signNamed(name.Data), strings.TrimSpace(name.Data)))
		dom.Remove(name)
		dom.Rename(n, atom.Img)
	}
}

// nameIcons fills a cell that shows only an icon with its label.
func nameIcons(rows []*html.Node) {
	hasLabel := func(n *html.Node) bool { return iconLabel(n) != "" }
	for _, row := range rows {
		for cell := row.FirstChild; cell != nil; cell = cell.NextSibling {
			if cell.FirstChild == nil || firstText(cell) != "" {
				continue
			}
			if label, short := dom.Label(cell); short && label == "" {
				if icon := dom.Find(cell, hasLabel); icon != nil {
					dom.SetText(cell, dom.Visible(iconLabel(icon)))
				}
			}
		}
	}
}

func iconLabel(icon *html.Node) string {
	if icon.DataAtom == atom.Input {
		if dom.Has(icon, "checked") {
			return "✓"
		}
		return ""
	}
	label := cmp.Or(dom.Attr(icon, "alt"), dom.Attr(icon, "aria-label"), dom.Attr(icon, "title"))
	if label != "" && len(label) <= maxIconLabel && icon.DataAtom != atom.A {
		return label
	}
	return signNamed(dom.Attr(icon, "class"))
}

// signNamed returns the tick or the cross that names such as "fa fa-check" stand for.
func signNamed(names string) string {
	switch {
	case hasWord(names, "check", "checkmark", "tick", "done", "yes") && !hasWord(names, "form", "box", "blank"):
		return "✓"
	case hasWord(names, "times", "xmark", "cross", "close") || dom.ContainsAny(names+" ", "lucide-x ", "bi-x ", "bi-x-", "icon-x ", "feather-x ", "octicon-x "):
		return "✗"
	}
	return ""
}

// drawIcon keeps the meaning of an icon in a cell from going with it, where it is hidden from screen
// readers, or where they alone are told what it means.
func drawIcon(h hiddenNode) (icon *html.Node) {
	if h.node.Type != html.ElementNode || dom.IsBlock(h.node) || dom.Closest(h.node.Parent, iconDepth, dom.IsCell) == nil {
		return nil
	}
	label, short := dom.Label(h.node)
	switch {
	case short && label == "" && h.how == decorative:
		label = iconLabel(h.node)
	case h.hints&dom.Hiding == 0 || !dom.HasClass(h.node, "sr-only", "visually-hidden", "screen-reader-text"):
		return nil
	}
	if label == "" || len(label) > maxIconLabel {
		return nil
	}
	icon = dom.New(atom.Img)
	dom.SetAttr(icon, "alt", label)
	return icon
}

// showRating gives its label to a row of stars that has no text.
func showRating(n *html.Node) {
	label := dom.Attr(n, "aria-label")
	if len(label) > maxRatingLabel || !hasDigit(label) || n.DataAtom != atom.Div && n.DataAtom != atom.Span {
		return
	}
	isRating := dom.Attr(n, "role") == "img" && (dom.ContainsAny(label, "star", "Star", "out of", "星") || classHasWord(n, "star", "stars", "rating"))
	if text, short := dom.Label(n); isRating && short && strings.Trim(text, "★☆ ") == "" {
		dom.SetText(n, " "+dom.Visible(label)+" ")
	}
}
