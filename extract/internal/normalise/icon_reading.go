package normalise

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/hidden"
	"webfetch/extract/internal/style"
)

const (
	// maxIconLabel, in bytes, has room for "Bewertet mit 4.50 von 5 Sternen".
	maxIconLabel = 40
	// maxIconPixels is the most that an icon measures.
	maxIconPixels = 64
	// iconDepth is how many wrappers may lie around an icon.
	iconDepth = 4
)

// icon is something with no text for the eye, and what it says of itself.
type icon struct {
	node     *html.Node
	outer    *html.Node // the outermost wrapper that shows nothing else, within a cell
	label    string     // what a screen reader would say
	names    []string   // its classes, and file
	file     string     // the name of its picture or its sprite
	sign     sign
	isSpoken bool // it is a text for screen readers
}

// mayBeIcon is the survey's test.
func mayBeIcon(n *html.Node, hints dom.Hint, look style.Look) bool {
	switch n.DataAtom {
	case atom.Img, atom.Svg:
		return true
	case atom.Input:
		return dom.Has(n, "checked")
	case atom.I, atom.Em, atom.Span, atom.Abbr, atom.Div, atom.P, atom.Td, 0:
		isEmpty := isBlank(n) && (len(n.Attr) > 0 || n.DataAtom == atom.I)
		mayBeSpoken := onlyText(n) != nil && (hints&dom.Hiding != 0 || look.Hiding == style.Unreadable)
		return isEmpty || mayBeSpoken || isGlyph(n)
	}
	return false
}

// mayBeBadge is the survey's test within a link, whose other icons only say where it goes.
func mayBeBadge(n *html.Node) bool {
	const maxBytes = 16
	label := labelOf(n)
	return label != "" && len(label) <= maxBytes && n.PrevSibling != nil
}

// isBlank reports whether n holds nothing but white space.
func isBlank(n *html.Node) bool {
	only := onlyText(n)
	return n.FirstChild == nil || only != nil && dom.Blank(only.Data)
}

// readIcon is not ok if n is hidden from everyone, or is a formula.
func readIcon(n *html.Node, set *hidden.Set) (ic icon, ok bool) {
	isSpoken := set.IsOnlySpoken(n)
	showsText := !isBlank(n) && !isSpoken && !isGlyph(n)
	isGone := !isSpoken && set.Conceals(n)
	if showsText || isGone || isPictureOfFormula(n) {
		return icon{}, false
	}
	ic = icon{node: n, outer: n, label: labelOf(n), names: namesOf(n), isSpoken: isSpoken}
	switch {
	case isSpoken:
		ic.label, ic.names = dom.Text(n), nil
	case n.DataAtom == atom.Input:
		ic.label, ic.names = "", []string{"checked"}
	default:
		ic.file = fileOf(n)
	}
	if isShown := ic.takeWrappers(set); !isShown {
		return icon{}, false
	}
	ic.settle()
	return ic, true
}

// fileOf returns the name of an icon's picture, sprite or glyph.
func fileOf(n *html.Node) string {
	switch n.DataAtom {
	case atom.Img:
		return fileName(pictureAddress(n))
	case atom.Svg:
		_, sprite, _ := strings.Cut(dom.Attr(n, "href"), "#")
		return sprite
	}
	return firstText(n)
}

func labelOf(n *html.Node) string {
	return cmp.Or(dom.Attr(n, "aria-label"), dom.Attr(n, "alt"), dom.Attr(n, "title"))
}

func namesOf(n *html.Node) (names []string) {
	for _, a := range n.Attr {
		switch a.Key {
		case "class", "name", "icon", "data-icon", "data-name", "data-testid", "data-feather", "data-lucide",
			"data-value", "data-status":
			names = slices.AppendSeq(names, strings.FieldsSeq(opening(a.Val)))
		case "style":
			if _, address, found := strings.Cut(opening(a.Val), "url("); found {
				address, _, _ = strings.Cut(address, ")")
				names = append(names, fileName(strings.Trim(address, `'" `)))
			}
		}
	}
	return names
}

// takeWrappers finds the outer wrapper, and reports whether all on the way are shown. One of them may have the label.
// Their names count only for an icon that has none, since a wrapper named "tick" often holds the crosses too.
func (ic *icon) takeWrappers(set *hidden.Set) bool {
	for range iconDepth {
		parent := ic.outer.Parent
		if parent == nil {
			return false
		}
		if isCellLike(ic.outer) || parent.DataAtom == atom.Body || firstShownText(parent, set) != nil {
			break
		}
		if isCellLike(parent) {
			ic.label = cmp.Or(ic.label, labelOf(parent))
			break
		}
		if set.Conceals(parent) {
			return false
		}
		ic.outer = parent
		if parent.DataAtom != atom.A {
			ic.label = cmp.Or(ic.label, labelOf(parent))
		}
		if len(ic.node.Attr) == 0 {
			ic.names = append(ic.names, namesOf(parent)...)
		}
	}
	return blockOf(ic.outer) != nil
}

// settle drops a label that is none, and works out the sign.
func (ic *icon) settle() {
	ic.names = append(ic.names, ic.file)
	ic.label = dom.Squeeze(dom.Visible(ic.label))
	if isFileName(ic.label) {
		ic.names = append(ic.names, fileName(ic.label))
		ic.label = ""
	}
	if len(ic.label) > maxIconLabel || isPlaceholderLabel(ic.label) {
		ic.label = ""
	}
	const maxWords = 2 // "Not included"
	if strings.Count(ic.label, " ") < maxWords && !strings.Contains(ic.label, ".") {
		ic.sign = signOfName(ic.label)
	}
	ic.sign = cmp.Or(ic.sign, signOfNames(ic.names))
}

// item returns the element whose text the icon qualifies, or the definition that it is.
func (ic icon) item() *html.Node {
	if ic.outer.DataAtom == atom.Dd {
		return ic.outer
	}
	return ic.outer.Parent
}

// isSmall is false for a picture that states a size larger than an icon's.
func (ic icon) isSmall() bool {
	width := pixels(ic.node, "width")
	return width <= maxIconPixels || width == unknownPixels
}

// isCellLike also knows the cells that will only become such.
func isCellLike(n *html.Node) bool {
	switch dom.Attr(n, "role") {
	case "cell", "gridcell":
		return true
	}
	return dom.IsCell(n)
}

// firstShownText returns the first text in root that the eye can read, or nil. It returns root if that is too large.
func firstShownText(root *html.Node, set *hidden.Set) *html.Node {
	const reach = 64 // nodes
	n := root
	for range reach {
		if n == nil || isShownText(n, root, set) {
			return n
		}
		n = dom.Next(n, root)
	}
	return root
}

// isShownText reports whether n is text that nothing below root hides, or draws as an icon.
func isShownText(n, root *html.Node, set *hidden.Set) bool {
	if !dom.IsText(n) {
		return false
	}
	for ; n != root; n = n.Parent {
		if n.Type == html.ElementNode && (isGlyph(n) || set.Conceals(n)) {
			return false
		}
	}
	return true
}

// pictureAddress prefers the address that a script would load, since src is then a placeholder.
func pictureAddress(img *html.Node) string {
	return cmp.Or(dom.Attr(img, "data-src"), dom.Attr(img, "data-original"), dom.Attr(img, "src"))
}

// fileName returns the last part of an address, without its extension.
func fileName(address string) string {
	if address == "" || strings.HasPrefix(address, "data:") {
		return ""
	}
	address, _, _ = strings.Cut(address, "?")
	file := path.Base(address)
	return strings.TrimSuffix(file, path.Ext(file))
}

func isFileName(label string) bool {
	switch strings.ToLower(path.Ext(label)) {
	case ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp":
		return true
	}
	return strings.Contains(label, "_") && !strings.Contains(label, " ")
}

// isPlaceholderLabel recognises what editors write where the author gave no description.
func isPlaceholderLabel(label string) bool {
	switch dom.Fold(label) {
	case "icon", "image", "img", "picture", "photo", "spacer", "alt", "alttext", "undefined", "null",
		"enterimagedescriptionhere", "noalttextprovidedforthisimage", "图片", "图标", "在这里插入图片描述", "请添加图片描述":
		return true
	}
	return false
}
