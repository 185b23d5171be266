package normalise

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/hidden"
)

// The passes in this file read the pictures that mean the same wherever they stand, and clear away the others.

func isEmoji(n *html.Node) bool {
	// maxBytes is the longest sequence, or a name such as ":slightly_smiling_face:".
	const maxBytes = 32
	isNamed := n.DataAtom == atom.Img && dom.ContainsAny(dom.Attr(n, "class"), "emoji", "smiley")
	return isNamed && dom.Has(n, "alt") && len(dom.Attr(n, "alt")) <= maxBytes
}

func spellEmoji(img *html.Node) { dom.Replace(img, dom.NewText(dom.Visible(dom.Attr(img, "alt")))) }

// mayBeRating is the survey's test.
func mayBeRating(n *html.Node) bool {
	if n.DataAtom == atom.Img {
		return strings.Contains(dom.Attr(n, "alt"), "out of 5")
	}
	return (n.DataAtom == atom.Div || n.DataAtom == atom.Span) && dom.Attr(n, "role") == "img"
}

// showRating gives its label to a picture of stars.
func showRating(n *html.Node) {
	label := labelOf(n)
	if len(label) > maxIconLabel || !dom.HasDigit(label) {
		return
	}
	isRating := dom.HasWord(strings.ToLower(label), "star", "stars", "out of", "星") ||
		dom.ClassHasWord(n, "star", "stars", "rating")
	if text, short := dom.Label(n); !isRating || !short || strings.Trim(text, "★☆ ") != "" {
		return
	}
	if n.DataAtom == atom.Img {
		dom.Rename(n, atom.Span)
	}
	dom.SetText(n, " "+dom.Visible(label)+" ")
}

// isRatingLabel recognises "4.5 out of 5", "Rated 4/5" and "3 stars", but not "A 5 star hotel".
func isRatingLabel(label string) bool {
	if !dom.HasDigit(label) {
		return false
	}
	label = strings.ToLower(label)
	if dom.HasWord(label, "out of 5", "out of 10", "von 5", "rated", "评分") || strings.HasSuffix(label, "/5") {
		return true
	}
	switch strings.TrimLeft(label, digits+"., ") {
	case "star", "stars", "sterne", "étoiles", "estrellas", "星":
		return true
	}
	return false
}

// isGlyph recognises an element whose text is only a picture: a word or a private character of an icon font, or a
// sign that is kept from screen readers.
func isGlyph(n *html.Node) bool {
	const maxBytes = 40
	if n.DataAtom != atom.Span && n.DataAtom != atom.I {
		return false
	}
	only := onlyText(n)
	if only == nil || len(n.Attr) == 0 || len(only.Data) > 4*maxBytes {
		return false
	}
	text := strings.TrimSpace(only.Data)
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case len(text) > maxBytes || strings.Contains(text, " "):
		return false
	case first < utf8.RuneSelf:
		return dom.ContainsAny(dom.Attr(n, "class"), "material-icons", "material-symbols")
	case signOfText(text) != "":
		return dom.Attr(n, "aria-hidden") == "true"
	}
	return size == len(text) && unicode.Is(unicode.Co, first)
}

// reduceGlyph makes an image of one. In mid-sentence its text is the best name for it, and a sign is left
// to be judged as hidden text.
func reduceGlyph(n *html.Node) {
	if isGlyph(n) && signOfText(firstText(n)) == "" && !settingOf(n).midSentence() {
		dom.Remove(n.FirstChild)
		dom.Rename(n, atom.Img)
	}
}

// isPictureOfFormula recognises an image or a drawing that has its TeX.
func isPictureOfFormula(n *html.Node) bool {
	if n.DataAtom == atom.Img {
		return texOfImage(n) != ""
	}
	if n.DataAtom != atom.Svg || dom.Attr(n, "aria-label") == "" {
		return false
	}
	return dom.Hints(n)&dom.Math != 0 || dom.IsOnlyChild(n) && dom.Hints(n.Parent)&dom.Math != 0
}

// reduceDrawing makes a formula of an svg element that has its TeX, and an image of one that has a description.
// It removes any other.
func reduceDrawing(svg *html.Node, set *hidden.Set) {
	label := dom.Attr(svg, "aria-label")
	switch {
	case isPictureOfFormula(svg):
		dom.Replace(svg, dom.NewFormula(dom.Visible(label), false))
	case len(label) > maxIconLabel && !set.Conceals(svg):
		dom.Rename(svg, atom.Img)
	default:
		dom.Remove(svg)
	}
}
