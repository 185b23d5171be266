package normalise

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/hidden"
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
	if len(alt) > maxIconLabel || !dom.HasLetter(alt) || strings.ContainsAny(alt, "._") || !dom.IsText(img.PrevSibling) || !dom.IsText(img.NextSibling) {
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
	if tex := dom.Attr(svg, "aria-label"); tex != "" && (dom.Hints(svg)&dom.Math != 0 || dom.IsOnlyChild(svg) && dom.Hints(svg.Parent)&dom.Math != 0) {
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

// isLigature recognises an element whose text an icon font draws as a picture.
func isLigature(n *html.Node) bool {
	if n.DataAtom != atom.Span && n.DataAtom != atom.I {
		return false
	}
	return onlyText(n) != nil && dom.ContainsAny(dom.Attr(n, "class"), "material-icons", "material-symbols")
}

// reduceLigature makes an image of such a word. In mid-sentence the word is the best name for it.
func reduceLigature(n *html.Node) {
	name := strings.TrimSpace(dom.Text(n))
	if !dom.Is(atom.Span, atom.I)(n) || strings.Contains(name, " ") || settingOf(n).midSentence() {
		return
	}
	dom.SetAttr(n, "alt", cmp.Or(signNamed(name), name))
	dom.Remove(n.FirstChild)
	dom.Rename(n, atom.Img)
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
	case dom.NameHasWord(names, "check", "checkmark", "tick", "done", "yes") && !dom.NameHasWord(names, "form", "box", "blank"):
		return "✓"
	case dom.NameHasWord(names, "times", "xmark", "cross", "close") || dom.ContainsAny(names+" ", "lucide-x ", "bi-x ", "bi-x-", "icon-x ", "feather-x ", "octicon-x "):
		return "✗"
	}
	return ""
}

// iconStandIn keeps the meaning of an icon in a cell from going with it, where it is hidden from screen readers, or
// where they alone are told what it means.
func iconStandIn(set *hidden.Set) hidden.StandIn {
	return func(n *html.Node) *html.Node {
		if n.Type != html.ElementNode || dom.IsBlock(n) || dom.Closest(n.Parent, iconDepth, dom.IsCell) == nil {
			return nil
		}
		label, _ := dom.Label(n)
		switch {
		case !hasText(n) && !set.Conceals(n):
			label = iconLabel(n)
		case !isForScreenReaders(n):
			return nil
		}
		if label == "" || len(label) > maxIconLabel {
			return nil
		}
		icon := dom.New(atom.Img)
		dom.SetAttr(icon, "alt", label)
		return icon
	}
}

func isForScreenReaders(n *html.Node) bool {
	return dom.HasClass(n, "sr-only", "visually-hidden", "screen-reader-text")
}

// mayBeRating is the survey's test.
func mayBeRating(n *html.Node) bool {
	return (n.DataAtom == atom.Div || n.DataAtom == atom.Span) && dom.Attr(n, "role") == "img"
}

// showRating gives its label to a row of stars that has no text.
func showRating(n *html.Node) {
	label := dom.Attr(n, "aria-label")
	if len(label) > maxRatingLabel || !dom.HasDigit(label) {
		return
	}
	isRating := dom.ContainsAny(label, "star", "Star", "out of", "星") || dom.ClassHasWord(n, "star", "stars", "rating")
	if text, short := dom.Label(n); isRating && short && strings.Trim(text, "★☆ ") == "" {
		dom.SetText(n, " "+dom.Visible(label)+" ")
	}
}
