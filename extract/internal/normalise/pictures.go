package normalise

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

const (
	// minDescription is the weight of a few words. Less is a name or a keyword.
	minDescription = 25
	// minIntroduced is enough where the text points at the picture.
	minIntroduced = 10
	// maxDescription is in bytes, and holds two sentences.
	maxDescription = 300
	// minPicturePixels is more than a portrait or a thumbnail measures.
	minPicturePixels = 150
)

// pictures gives the descriptions of the pictures that stand in running text.
type pictures struct {
	body   *html.Node
	title  string // of the page
	unseen unseenText
}

// mayHaveDescription is the survey's test.
func mayHaveDescription(n *html.Node) bool {
	isPicture := n.DataAtom == atom.Img || n.DataAtom == atom.Svg || dom.Attr(n, "role") == "img"
	return isPicture && len(altOf(n)) >= minIntroduced
}

// altOf leaves out the title, which is a tooltip and seldom a description.
func altOf(picture *html.Node) string {
	return cmp.Or(dom.Attr(picture, "alt"), dom.Attr(picture, "aria-label"))
}

// describe writes "[Image: …]" into the caption of a picture, or else into the paragraph that it belongs to. There it
// is selected, or left out, with the text that needs it.
func (p *pictures) describe(picture *html.Node) {
	if !isContentPicture(picture) || hasText(picture) || !dom.Inside(picture, p.body) {
		return
	}
	place := placeOf(picture)
	if place.anchor == nil {
		return
	}
	description := dom.Squeeze(dom.Visible(altOf(picture)))
	isEnough := place.isIntroduced || dom.Weight(description) >= minDescription
	if !isEnough || !isDescription(description, picture) || p.repeats(description, place) {
		return
	}
	description = shortened(description, maxDescription)
	if p.unseen.admitted[description] || !p.unseen.admit(description) {
		return
	}
	place.write("[Image: " + description + "]")
}

func isContentPicture(picture *html.Node) bool {
	if min(pixels(picture, "width"), 2*min(pixels(picture, "height"), minPicturePixels)) < minPicturePixels {
		return false
	}
	return dom.Closest(picture, iconDepth, isOrnamentOrTeaser) == nil
}

func isOrnamentOrTeaser(n *html.Node) bool {
	if isFurniture(n) || dom.ClassHasWord(n, "avatar", "smilie", "emoticon") {
		return dom.Hints(n)&dom.Content == 0
	}
	if n.DataAtom != atom.A {
		return dom.IsHeading(n)
	}
	return isLinkToAnotherPage(n) && !enlargesAPicture(n)
}

func enlargesAPicture(link *html.Node) bool {
	address, _, _ := strings.Cut(strings.ToLower(dom.Attr(link, "href")), "?")
	return dom.HasWord(address, "jpg", "jpeg", "png", "gif", "webp", "svg")
}

// isDescription tells words that someone wrote from a file's name, which editors also turn into words.
func isDescription(text string, picture *html.Node) bool {
	if isFileName(text) || isPlaceholderLabel(text) || strings.Contains(text, "://") {
		return false
	}
	if dom.HasWord(strings.ToLower(text), "logo", "getty", "shutterstock", "unsplash", "©") { // a brand or a credit
		return false
	}
	hasWords := strings.Contains(text, " ") || strings.ContainsFunc(text, dom.Unspaced)
	isNameOfFile := strings.Contains(dom.Fold(fileName(pictureAddress(picture))), dom.Fold(text))
	return hasWords && !isNameOfFile
}

// picturePlace is where a picture stands in the text.
type picturePlace struct {
	outer        *html.Node // the picture, or its outermost wrapper with no other text but a caption
	anchor       *html.Node // the caption or paragraph that takes the description, or the heading that it follows
	before       *html.Node // what stands before outer, if anything
	isIntroduced bool
}

// placeOf finds no anchor for a picture that does not stand in running text.
func placeOf(picture *html.Node) (place picturePlace) {
	place.outer = outermostWithoutText(picture)
	var caption *html.Node
	if figure := dom.Closest(place.outer.Parent, 1, dom.Is(atom.Figure)); figure != nil {
		caption = dom.Find(figure, dom.Is(atom.Figcaption))
		place.outer = outermostOf(figure)
	}
	place.before = textBefore(place.outer)
	place.isIntroduced = place.before != nil && introduces(place.before)
	switch {
	case dom.IsCell(place.outer):
		place.anchor = place.outer
	case place.before == nil || !place.isIntroduced && !isRunningText(place.before):
	case caption != nil && hasText(caption):
		place.anchor = caption
	default:
		place.anchor = place.before
	}
	return place
}

func (place picturePlace) write(text string) {
	switch anchor := place.anchor; {
	case dom.IsCell(anchor):
		anchor.AppendChild(dom.NewText(text))
	case anchor.DataAtom == atom.Figcaption:
		anchor.InsertBefore(dom.New(atom.Br), anchor.FirstChild)
		anchor.InsertBefore(dom.NewText(text), anchor.FirstChild)
	case dom.IsHeading(anchor) || dom.Is(atom.Pre, atom.Table, atom.Ul, atom.Ol, atom.Blockquote)(anchor):
		anchor.Parent.InsertBefore(dom.New(atom.P, dom.NewText(text)), anchor.NextSibling)
	case dom.IsBlock(anchor):
		anchor.AppendChild(dom.New(atom.Br))
		anchor.AppendChild(dom.NewText(text))
	default:
		place.outer.Parent.InsertBefore(dom.NewText(" "+text+" "), place.outer)
	}
}

// repeats reports whether the page's title, or the text around the picture, has nearly all the words of description.
func (p *pictures) repeats(description string, place picturePlace) bool {
	around := p.title
	for _, n := range [...]*html.Node{place.outer, place.before, dom.Following(place.outer)} {
		if n != nil {
			label, _ := dom.Label(n)
			around += " " + label
		}
	}
	return isMostlyIn(description, around)
}

// isMostlyIn reports whether three quarters of text, cut into runs of a few letters, stand in other.
func isMostlyIn(text, other string) bool {
	const run = 6 // bytes: a short word, or two ideographs
	text, other = dom.Fold(shortened(text, maxDescription)), dom.Fold(other)
	var runs, found int
	for ; len(text) >= run; text = text[run:] {
		runs++
		if strings.Contains(other, text[:run]) {
			found++
		}
	}
	if runs == 0 {
		return strings.Contains(other, text)
	}
	return found*4 >= runs*3
}

// shortened cuts text to at most so many bytes, at the end of a word if it has words, and marks the cut.
func shortened(text string, maxBytes int) string {
	if len(text) <= maxBytes {
		return text
	}
	text = strings.ToValidUTF8(text[:maxBytes-len("…")], "")
	if index := strings.LastIndexByte(text, ' '); index > maxBytes/2 {
		text = text[:index]
	}
	return text + "…"
}
