package normalise

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/hidden"
	"webfetch/extract/internal/parse"
	"webfetch/extract/internal/style"
)

// found lists, in document order, the nodes that each pass has to look at. The survey's tests are quick and generous:
// the pass decides.
type found struct {
	addresses  []*html.Node
	anchors    []*html.Node
	bars       []*html.Node
	blanks     []*html.Node
	blocks     []*html.Node
	cards      []*html.Node
	code       []*html.Node
	controls   []*html.Node
	copiers    []*html.Node
	counters   []*html.Node
	drawings   []*html.Node
	embeds     []embed
	emoji      []*html.Node
	emptyLinks []*html.Node
	falls      []*html.Node
	formulas   []*html.Node
	grids      []*html.Node
	icons      []*html.Node
	glyphs     []*html.Node
	notes      []*html.Node
	notices    []*html.Node
	pictures   []*html.Node
	pieces     []*html.Node
	raised     []*html.Node
	ratings    []*html.Node
	rawTeX     []*html.Node
	shadows    []*html.Node
	styled     []styled
	tabBars    []*html.Node
	tables     []*html.Node
	times      []*html.Node
	tooltips   []*html.Node
	touching   []styled
	variants   []*html.Node
}

// survey is the walk that fills those lists, and shows each element to the hidden set. It never changes the tree.
type survey struct {
	found
	hidden      *hidden.Set
	lacksStyles bool // the page links a style sheet, so names must stand in for its rules
}

// within is what an element lies in.
type within struct {
	code, formula bool
	cell, button  bool
	link          *html.Node
}

// isProse is false where text is exact, and no style or name may change it.
func (w within) isProse() bool { return !w.code && !w.formula }

func takeSurvey(page *parse.Page, set *hidden.Set) found {
	s := survey{hidden: set, lacksStyles: page.LinksStylesheet}
	// Styles that hide the whole body wait for a script, so the walk starts below it.
	s.children(page.Body, within{})
	return s.found
}

func (s *survey) children(parent *html.Node, in within) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case n.Type == html.TextNode:
			s.text(n, in)
		case n.DataAtom == atom.Svg:
			s.drawings = append(s.drawings, n)
			s.listWordless(n, 0, style.Look{}, in)
		default:
			s.element(n, in)
		}
	}
}

func (s *survey) text(n *html.Node, in within) {
	switch {
	case in.code:
	case dom.Blank(n.Data):
		s.blanks = append(s.blanks, n)
	case in.formula:
	case pieceOf(n) != noPiece:
		s.pieces = append(s.pieces, n)
	case mayHoldTeX(n.Data):
		s.rawTeX = append(s.rawTeX, n)
	}
}

func (s *survey) element(n *html.Node, in within) {
	hints := dom.Hints(n)
	look := s.hidden.Note(n, hints, in.formula)
	s.listByAttributes(n, in)
	s.listByTag(n, hints, in)
	if !in.code && isCodeBlock(n, hints, look) {
		s.code = append(s.code, n)
		keepFileView(n, s.hidden)
		in.code = true
	}
	in = in.enter(n)
	s.listByName(n, hints, in)
	isBlock := dom.IsBlock(n)
	if in.isProse() {
		isBlock = s.listByLayout(n, look.Traits)
		s.listWordless(n, hints, look, in)
	}
	if isBlock && in.link != nil {
		s.listCard(in.link)
	}
	s.children(n, in)
}

// enter returns what the children of n lie in.
func (w within) enter(n *html.Node) within {
	switch n.DataAtom {
	case atom.Code, atom.Kbd, atom.Samp, atom.Tt:
		w.code = true
	case atom.Td, atom.Th:
		w.cell = true
	case atom.Button:
		w.button = true
	case atom.A:
		if !w.code {
			w.link = n
		}
	}
	w.formula = w.formula || holdsFormula(n)
	return w
}

func (s *survey) listByAttributes(n *html.Node, in within) {
	for i := range n.Attr {
		switch a := &n.Attr[i]; a.Key {
		case "class", "id", "style": // most of them
		case "data-math", "data-tex", "data-latex", "data-formula", "alt":
			if in.isProse() {
				s.formulas = append(s.formulas, n)
			}
		case "pdfsrc", "data-embed-url": // from which a script makes a frame
			if n.FirstChild == nil && isWebAddress(a.Val) {
				s.embeds = append(s.embeds, embed{node: n, kind: anyEmbed, address: a.Val})
			}
		case "data-url", "data-href": // from which a script makes a card
			if n.FirstChild == nil && isWebAddress(a.Val) && isNamedAsLinkCard(n) {
				s.embeds = append(s.embeds, embed{node: n, kind: "Link", address: a.Val})
			}
		case "data-cfemail":
			s.addresses = append(s.addresses, n)
		case "href":
			if strings.Contains(a.Val, protectedPath) {
				s.addresses = append(s.addresses, n)
			}
		case "role":
			if hasTableRole(n) && n.DataAtom != atom.Table {
				s.tables = append(s.tables, n)
			}
		default:
			if isTimeAttribute(a.Key) {
				s.times = append(s.times, n)
			}
			mayOpenANote := isNoteAttribute(a.Key) || a.Key == "popovertarget"
			if mayOpenANote && !in.code && holdsOnlyAMarker(n) {
				s.notes = append(s.notes, n)
			}
		}
	}
}

func (s *survey) listByTag(n *html.Node, hints dom.Hint, in within) {
	if e, isEmbed := embedOf(n); isEmbed && e.address != "" && !isShownInPlace(n) {
		s.embeds = append(s.embeds, e)
	}
	switch n.DataAtom {
	case atom.Math, atom.Script:
		if !in.formula {
			s.formulas = append(s.formulas, n)
		}
	case atom.Sup:
		s.raised = append(s.raised, n)
	case atom.Button, atom.Input, atom.Select:
		s.controls = append(s.controls, n)
	case atom.Template:
		s.shadows = append(s.shadows, n)
	case atom.Table:
		s.tables = append(s.tables, n)
	default:
		if !in.code && mayBeAnchor(n, hints) {
			s.anchors = append(s.anchors, n)
		}
	}
}

func (s *survey) listByName(n *html.Node, hints dom.Hint, in within) {
	if hints&dom.Math != 0 && in.isProse() {
		s.formulas = append(s.formulas, n)
	}
	if !in.code && isNoteCandidate(n, hints) {
		s.notes = append(s.notes, n)
	}
	if hints&dom.Copy != 0 && !in.code {
		s.copiers = append(s.copiers, n)
	}
	if hints&dom.Tab != 0 {
		s.tabBars = append(s.tabBars, n)
	}
	if mayBeConsentNotice(n, hints) {
		s.notices = append(s.notices, n)
	}
}

// listByLayout lists n for the passes that write what a style or a script shows. It reports whether n is laid out as
// a block.
func (s *survey) listByLayout(n *html.Node, traits style.Trait) (isBlock bool) {
	if len(n.Attr) > 0 {
		traits |= traitsByName(n, s.lacksStyles)
		s.listScripted(n)
	}
	isBlock = dom.IsBlock(n)
	if traits&style.OwnLine != 0 && canBeBlock(n) {
		s.blocks = append(s.blocks, n)
		isBlock = true
	}
	if n.FirstChild == nil {
		return isBlock
	}
	if mayBeVariant(n) {
		s.variants = append(s.variants, n)
	}
	if mayBeFall(n) {
		s.falls = append(s.falls, n)
	}
	if traits&writtenTraits != 0 {
		s.styled = append(s.styled, styled{n, traits})
	}
	if isBlock {
		if mayBeGrid(n) {
			s.grids = append(s.grids, n)
		}
		return true
	}
	if mayNeedSpace(n, traits) {
		s.touching = append(s.touching, styled{n, traits})
	}
	if isGlyph(n) {
		s.glyphs = append(s.glyphs, n)
	}
	if isTooltip(n) {
		s.tooltips = append(s.tooltips, n)
	}
	return false
}

// listWordless lists the things that mean something without text for the eye.
func (s *survey) listWordless(n *html.Node, hints dom.Hint, look style.Look, in within) {
	if isEmoji(n) {
		s.emoji = append(s.emoji, n)
		return
	}
	decoratesALink := in.link != nil && !mayBeBadge(n)
	isCommand := !in.cell && (in.button || decoratesALink)
	if !isCommand && in.isProse() && mayBeIcon(n, hints, look) {
		s.icons = append(s.icons, n)
	}
	if mayHaveDescription(n) {
		s.pictures = append(s.pictures, n)
	}
	if mayBeEmptyLink(n) {
		s.emptyLinks = append(s.emptyLinks, n)
	}
}

// listScripted lists the elements whose text a script or a style sheet would have written.
func (s *survey) listScripted(n *html.Node) {
	if mayBeRating(n) {
		s.ratings = append(s.ratings, n)
	}
	if isBar(n) {
		s.bars = append(s.bars, n)
	}
	if isZero(n) {
		s.counters = append(s.counters, n)
	}
	if n.FirstChild == nil && dom.HasClass(n, "timeago") { // that script reads the date from the title
		s.times = append(s.times, n)
	}
}

// listCard lists a link once, however many blocks it holds.
func (s *survey) listCard(link *html.Node) {
	if last := len(s.cards) - 1; last < 0 || s.cards[last] != link {
		s.cards = append(s.cards, link)
	}
}
