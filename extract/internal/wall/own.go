package wall

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// ownText is what a short page says that its site would not say on any other page. Every kind of wall has next to
// none, whatever else it shows.
type ownText struct {
	weight        int  // outside links, controls, menus, footers, small print, names and prompts
	links         int  // the weight of the links outside menus, footers and small print
	statement     bool // it has a figure or a whole sentence, which a name or a slogan has not
	hasSmallPrint bool
	asksLogin     bool // a line says that one must log in to go on
}

// ownTextReader sorts the text of a page, line by line.
type ownTextReader struct {
	ownText
	names    string // the page's titles, site and description, folded
	line     strings.Builder
	linked   int // the weight of the line's links
	unlinked int // the weight of the line outside links and controls
}

func readOwnText(body *html.Node, names string) ownText {
	r := ownTextReader{names: dom.Fold(names)}
	r.read(body, false)
	r.endLine()
	return r.ownText
}

func (r *ownTextReader) read(parent *html.Node, inControl bool) {
	for n := range parent.ChildNodes() {
		switch {
		case n.Type == html.TextNode:
			r.line.WriteString(n.Data)
			if !inControl {
				r.unlinked += dom.Weight(n.Data)
			}
		case n.Type != html.ElementNode:
		case isChrome(n):
			r.hasSmallPrint = r.hasSmallPrint || n.DataAtom == atom.Footer || dom.Hints(n)&dom.Footer != 0
		case dom.IsBlock(n) || n.DataAtom == atom.Br:
			r.endLine()
			r.read(n, inControl)
			r.endLine()
		case n.DataAtom == atom.A && !inControl:
			r.linked += dom.Weight(dom.Text(n))
			r.read(n, true)
		default:
			r.read(n, inControl || n.DataAtom == atom.Label || n.DataAtom == atom.Button)
		}
	}
}

func (r *ownTextReader) endLine() {
	if line := dom.Squeeze(r.line.String()); line != "" {
		r.addLine(strings.ToLower(line))
	}
	r.line.Reset()
	r.linked = 0
	r.unlinked = 0
}

// IsLegal recognises a text that is small print.
func IsLegal(text string) bool { return isSmallPrint(text, dom.Weight(text)) }

func isSmallPrint(line string, weight int) bool {
	return weight <= maxLegalWeight && dom.ContainsAny(strings.ToLower(line), legalMarks[:]...)
}

func (r *ownTextReader) addLine(line string) {
	if isSmallPrint(line, r.unlinked) {
		r.hasSmallPrint = true
		return
	}
	r.links += r.linked
	switch {
	case dom.Weight(line) <= maxPromptWeight && speaksOfLogin(line):
		r.asksLogin = r.asksLogin || demandsLogin(line)
	case r.unlinked > 0 && !isPlaceholder(line) && !r.isNameOrSlogan(line):
		r.weight += r.unlinked
		r.statement = r.statement || isStatement(line)
	}
}

// isNameOrSlogan recognises a short line that the head of the page has too.
func (r *ownTextReader) isNameOrSlogan(line string) bool {
	return dom.Weight(line) <= maxSloganWeight && !isStatement(line) && strings.Contains(r.names, dom.Fold(line))
}

func isStatement(line string) bool {
	endsSentence := strings.HasSuffix(line, "。") || (strings.HasSuffix(line, ".") && !strings.HasSuffix(line, ".."))
	return endsSentence || dom.HasDigit(line)
}

// isChrome reports whether n is a menu or a footer. A wrapper may have such a name too, as in "has-menu".
func isChrome(n *html.Node) bool {
	if n.DataAtom == atom.Nav || n.DataAtom == atom.Footer {
		return true
	}
	if !dom.IsBlock(n) || dom.Hints(n)&(dom.Navigation|dom.Footer) == 0 {
		return false
	}
	return dom.Find(n, dom.Is(atom.H1, atom.Main, atom.Article)) == nil
}
