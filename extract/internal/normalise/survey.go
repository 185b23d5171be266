package normalise

import (
	"cmp"
	"context"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/parse"
	"webfetch/extract/internal/style"
)

// maxDepth is the parser's own limit on open elements, with room for what streaming moves.
// Anything deeper becomes text, so that later stages may recurse.
const maxDepth = 600

// survey is the one walk over the whole tree. It drops what is never text, and lists the nodes
// that each pass has to look at.
type survey struct {
	page *parse.Page
	visibility
	budget

	shadows, formulas, tabBars, notices, controls, copiers, code, rawTeX, anchors, cards, tables []*html.Node

	notes, times, raised []*html.Node
	embeds               []embed
	footnotes            []footnote
	gathered             map[*html.Node]bool // the markers and texts of those footnotes
	lastCode             *html.Node

	ids map[string]*html.Node
}

// inherited is what an element passes on to its descendants.
type inherited struct {
	depth         int
	inCode, inTeX bool
	link          *html.Node
}

func takeSurvey(ctx context.Context, page *parse.Page) *survey {
	s := &survey{page: page, budget: newBudget(ctx), gathered: map[*html.Node]bool{}, visibility: newVisibility(page)}
	// Styles that hide the whole body wait for a script, so the walk starts below it.
	s.children(page.Body, inherited{})
	return s
}

func (s *survey) children(parent *html.Node, from inherited) {
	var next *html.Node
	for n := parent.FirstChild; n != nil; n = next {
		next = n.NextSibling
		switch {
		case n.Type == html.TextNode:
			s.text(n, from)
		case n.Type != html.ElementNode || isNeverText(n):
			parent.RemoveChild(n)
		case n.DataAtom == atom.Svg:
			reduceDrawing(n)
		default:
			if from.depth >= maxDepth {
				dom.SetText(n, dom.Text(n))
			}
			s.element(n, from)
		}
	}
}

func (s *survey) text(n *html.Node, from inherited) {
	if dom.Blank(n.Data) && !from.inCode {
		if dom.IsBlock(cmp.Or(n.PrevSibling, n.Parent)) && dom.IsBlock(cmp.Or(n.NextSibling, n.Parent)) {
			dom.Remove(n)
		}
		return
	}
	if !from.inTeX || !isInvisibleOperator(n.Data) {
		n.Data = dom.Visible(n.Data)
	}
	if !from.inCode && !from.inTeX && (strings.IndexByte(n.Data, '$') >= 0 || strings.IndexByte(n.Data, '\\') >= 0) {
		s.rawTeX = append(s.rawTeX, n)
	}
}

func isNeverText(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Template:
		return !dom.Has(n, "shadowrootmode")
	case atom.Script:
		return !isTeXScript(n) && embeddedByScript(dom.Attr(n, "src")) == ""
	case atom.Textarea:
		return !isListing(n)
	case atom.Style, atom.Title, atom.Noembed, atom.Noframes, atom.Base, atom.Source, atom.Track, atom.Wbr, atom.Param:
		return true
	case atom.Link, atom.Meta:
		return !dom.Has(n, "itemprop")
	case atom.Select:
		return !settingOf(n).midSentence() && !listsVariants(n)
	case atom.Datalist, atom.Rt, atom.Rp, atom.Rtc,
		atom.Canvas, atom.Map, atom.Progress, atom.Meter:
		return true
	}
	return false
}

// isListing recognises a box to copy text from, rather than to type it in.
func isListing(textarea *html.Node) bool {
	return dom.Has(textarea, "readonly") && !dom.Blank(dom.Text(textarea))
}

// simplify gives a rare element the form of a common one.
func (s *survey) simplify(n *html.Node) {
	switch n.DataAtom {
	case atom.Div, atom.Span, atom.A, atom.Li, atom.P: // most of a page
	case atom.Textarea:
		dom.SetMark(n, copyBox)
		dom.Rename(n, atom.Pre)
	case atom.Xmp, atom.Plaintext:
		dom.Rename(n, atom.Pre)
	case atom.Frameset:
		dom.Rename(n, atom.Div)
	default:
		switch e, isEmbed := embedOf(n); {
		case !isEmbed || isTeXScript(n):
		case isShownInPlace(n):
			if n.DataAtom == atom.Iframe {
				dom.Rename(n, atom.Div)
			}
		case e.address == "":
			dom.SetText(n, "") // what a browser shows if it cannot play it
			dom.Rename(n, atom.Img)
		default:
			dom.SetText(n, "")
			s.embeds = append(s.embeds, e)
		}
	}
}

func (s *survey) element(n *html.Node, from inherited) {
	s.simplify(n)
	var hints dom.Hint
	look := s.looks[n]
	if len(n.Attr) > 0 {
		hints = dom.Hints(n)
		s.attributes(n, from)
	}
	s.noteHidden(n, hints, look, from.inTeX)
	s.enlist(n, hints, look, &from)
	if !from.inCode && !from.inTeX {
		s.markBlock(n, &look)
	}
	if from.link != nil && dom.IsBlock(n) {
		if last := len(s.cards) - 1; last < 0 || s.cards[last] != from.link {
			s.cards = append(s.cards, from.link)
		}
	}
	from.depth++
	s.children(n, from)
	if !from.inCode && !from.inTeX {
		s.applyLayout(n, look.Traits)
	}
}

func (s *survey) attributes(n *html.Node, from inherited) {
	attrs := n.Attr
	for i := range attrs {
		switch a := &attrs[i]; a.Key {
		case "aria-controls", "data-target", "data-bs-target":
			s.controlled[strings.TrimPrefix(a.Val, "#")] = true
		case "data-math", "data-tex", "data-latex", "data-formula", "alt":
			if !from.inTeX && !from.inCode {
				s.formulas = append(s.formulas, n)
			}
		case "pdfsrc", "data-embed-url": // from which a script makes a frame
			if n.FirstChild == nil && isWebAddress(a.Val) {
				s.embeds = append(s.embeds, embed{node: n, kind: "Embedded content", address: a.Val})
			}
		case "data-cfemail":
			restoreProtectedText(n, a.Val)
		case "href":
			if strings.Contains(a.Val, protectedPath) {
				restoreProtectedLink(n, a.Val)
			}
		case "class", "id", "style":
		case "role":
			if level := dom.Attr(n, "aria-level"); a.Val == "heading" && !dom.IsHeading(n) {
				dom.Rename(n, headingTag(level))
			} else if hasTableRole(n) && n.DataAtom != atom.Table {
				s.tables = append(s.tables, n)
			}
		default:
			if isTimeAttribute(a.Key) {
				s.times = append(s.times, n)
			} else if (isNoteAttribute(a.Key) || a.Key == "popovertarget") && !from.inCode && holdsOnlyAMarker(n) {
				s.notes = append(s.notes, n)
			}
		}
	}
}

func headingTag(level string) atom.Atom {
	if len(level) == 1 && level[0] >= '1' && level[0] <= '6' {
		return atom.Lookup([]byte("h" + level))
	}
	return atom.H2
}

// enlist adds n to the lists of the passes that it concerns.
func (s *survey) enlist(n *html.Node, hints dom.Hint, look style.Look, from *inherited) {
	switch n.DataAtom {
	case atom.Math, atom.Script:
		if !from.inTeX {
			s.formulas = append(s.formulas, n)
		}
		from.inTeX = true
	case atom.Sup:
		s.raised = append(s.raised, n)
	case atom.Button, atom.Input, atom.Select:
		s.controls = append(s.controls, n)
	case atom.Template:
		s.shadows = append(s.shadows, n)
	case atom.Table:
		s.tables = append(s.tables, n)
	case atom.A:
		if !from.inCode {
			from.link = n
		}
		if !from.inCode && (hints&(dom.Permalink|dom.Footnote) != 0 || strings.Contains(dom.Attr(n, "href"), "#")) {
			s.anchors = append(s.anchors, n)
		}
	default:
		if hints&dom.Permalink != 0 && !from.inCode {
			s.anchors = append(s.anchors, n)
		}
	}
	if !from.inCode && isCodeBlock(n, hints, look) {
		s.code = append(s.code, n)
		s.showFileView(n)
		from.inCode = true
	}
	from.inCode = from.inCode || n.DataAtom == atom.Code || n.DataAtom == atom.Kbd || n.DataAtom == atom.Samp || n.DataAtom == atom.Tt
	if hints&dom.Math != 0 && !from.inTeX && !from.inCode {
		s.formulas = append(s.formulas, n)
	}
	if !from.inCode && isNoteCandidate(n, hints) {
		s.notes = append(s.notes, n)
	}
	if hints&dom.Copy != 0 && !from.inCode {
		s.copiers = append(s.copiers, n)
	}
	if hints&dom.Tab != 0 {
		s.tabBars = append(s.tabBars, n)
	}
	if hints&dom.Consent != 0 || hints&dom.Overlay != 0 && strings.HasSuffix(dom.Attr(n, "role"), "dialog") || n.DataAtom == atom.Dialog {
		s.notices = append(s.notices, n)
	}
}

// byID returns the first element with the id, or nil.
func (s *survey) byID(id string) *html.Node {
	if s.ids == nil {
		s.ids = indexIDs(s.page.Body)
	}
	return s.ids[id]
}

func indexIDs(root *html.Node) map[string]*html.Node {
	ids := map[string]*html.Node{}
	dom.Walk(root, func(n *html.Node) bool {
		if id := dom.Attr(n, "id"); id != "" && ids[id] == nil {
			ids[id] = n
		}
		return true
	})
	return ids
}
