package normalise

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/hidden"
	"webfetch/extract/internal/work"
)

// iconSpeaker asks of each icon what a screen reader would say, and whether the text around it needs that.
type iconSpeaker struct {
	hidden *hidden.Set
	budget *work.Budget
	unseen unseenText

	inCells cellIcons
	items   []icon // ticks and crosses that open or close an item of a list
	last    saying
}

// saying is a text that was put into an element.
type saying struct {
	within   *html.Node
	text     string
	isSpoken bool
}

// sayIcons writes what the icons beside text mean. It returns those that are alone in a cell, since only a table of
// data needs them.
func sayIcons(nodes []*html.Node, set *hidden.Set, budget *work.Budget) cellIcons {
	const stepsPerIcon = 8
	s := iconSpeaker{hidden: set, budget: budget, inCells: cellIcons{}}
	for _, n := range nodes {
		if n.Parent == nil || isMute(n) || !budget.Spend(stepsPerIcon) {
			continue
		}
		if ic, ok := readIcon(n, set); ok {
			s.consider(ic)
		}
	}
	s.sayItems()
	return s.inCells
}

// isMute is a quick test for most icons: they stand in no cell, and have no text, no label and no sign.
func isMute(n *html.Node) bool {
	maySpeak := func(n *html.Node) bool { return isCellLike(n) || labelOf(n) != "" }
	isPlain := len(n.Attr) > 0 && isBlank(n) && n.DataAtom != atom.Input
	if !isPlain || dom.Closest(n, iconDepth+1, maySpeak) != nil {
		return false
	}
	return signOfNames(namesOf(n)) == "" && signOfName(fileOf(n)) == ""
}

func (s *iconSpeaker) consider(ic icon) {
	cell := dom.Closest(ic.outer, 1, isCellLike)
	isVerdict := ic.sign == tick || ic.sign == cross || ic.sign == dash
	switch {
	case isOnACommand(ic):
	case cell != nil && firstShownText(cell, s.hidden) == nil:
		if s.unseen.admit(ic.label) && s.budget.AddNodes(1) {
			s.inCells.add(cell, ic)
		}
	case s.namesItsRow(ic):
		s.say(ic, ic.label)
	case !ic.isSmall():
	case dom.Closest(ic.node, iconDepth, dom.Is(atom.A)) != nil && !isStateLabel(ic.label):
	case (ic.sign == rise || ic.sign == fall) && s.qualifiesFigure(ic):
		s.say(ic, string(ic.sign))
	case s.isAWord(ic):
		s.sayWord(ic)
	case isVerdict && cell != nil:
		if text, _ := dom.Label(cell); signOfName(text) != ic.sign {
			s.say(ic, string(ic.sign))
		}
	case isVerdict && s.marksAnItem(ic):
		s.items = append(s.items, ic)
	case s.isNewRating(ic):
		s.sayInPlace(ic, ic.label)
	case s.qualifiesName(ic):
		s.say(ic, bracketed(ic.label))
	}
}

func bracketed(label string) string { return "[" + strings.Trim(label, "[]()") + "]" }

// isOnACommand recognises the icon of a button, unless that only opens a note on a tick or on a denial in words.
func isOnACommand(ic icon) bool {
	if dom.Closest(ic.node, iconDepth, dom.Is(atom.Button)) == nil {
		return false
	}
	return ic.sign != tick && !dom.NameHasWord(ic.label, "no", "not", "unavailable", "unsupported")
}

// namesItsRow recognises a logo in the first cell of a row under a header, whose text does not have the name.
func (s *iconSpeaker) namesItsRow(ic icon) bool {
	cell := dom.Closest(ic.outer, iconDepth, dom.IsCell)
	if cell == nil || hasPreceding(cell) || !dom.NameHasWord(ic.label+" "+ic.file, "logo") {
		return false
	}
	table := dom.Closest(cell, maxWrappers, dom.Is(atom.Table))
	if table == nil || dom.Find(table, dom.IsCell).DataAtom != atom.Th {
		return false
	}
	text, _ := dom.Label(cell)
	return ic.label != "" && !isMostlyIn(ic.label, text)
}

// qualifiesFigure tells the arrow of a change from that of a menu or a vote: it stands by a figure that has no sign.
func (s *iconSpeaker) qualifiesFigure(ic icon) bool {
	const maxWeight = 30 // "9% since last month"
	beside := dom.Following(ic.outer)
	if beside != nil && s.hidden.IsOnlySpoken(beside) {
		beside = dom.Following(beside)
	}
	if beside == nil || firstShownText(beside, s.hidden) == nil {
		beside = dom.Preceding(ic.outer)
	}
	if beside == nil {
		return false
	}
	figure, _ := dom.Label(beside)
	if first, _, _ := strings.Cut(figure, " "); beside == ic.outer.NextSibling && isPercentage(first) {
		return true
	}
	if !dom.HasDigit(figure) || dom.Weight(figure) > maxWeight || strings.IndexAny(figure, "+-−–▲▼↑↓") == 0 {
		return false
	}
	isInCell := dom.Closest(ic.outer, 2, dom.Is(atom.Td)) != nil && !dom.HasLetter(figure)
	names := ic.label + " " + strings.Join(ic.names, " ")
	isNamed := dom.NameHasWord(names, "increase", "decrease", "trend", "trending", "rise", "fall")
	return isInCell || isNamed || strings.ContainsAny(figure, "%％")
}

// isAWord recognises an icon that a sentence speaks of: "Press ⚙ to go on".
func (s *iconSpeaker) isAWord(ic icon) bool {
	const maxBytes = 24
	isDrawn := ic.node.FirstChild == nil
	isAName := dom.HasLetter(ic.label) && len(ic.label) <= maxBytes && !dom.NameHasWord(ic.label, "logo")
	if !isDrawn || !isAName {
		return false
	}
	if !dom.IsText(ic.outer.PrevSibling) || !dom.IsText(ic.outer.NextSibling) {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(ic.outer.PrevSibling.Data))
	return unicode.IsLetter(last)
}

func (s *iconSpeaker) sayWord(ic icon) {
	if s.unseen.admit(ic.label) {
		ic.outer.PrevSibling.Data += bracketed(ic.label)
	}
}

// isNewRating recognises a rating that is not written beside its stars, nor one of the choices of a form.
func (s *iconSpeaker) isNewRating(ic icon) bool {
	if !isRatingLabel(ic.label) {
		return false
	}
	for _, other := range [...]*html.Node{dom.Preceding(ic.node), dom.Following(ic.node)} {
		if other != nil && isRatingLabel(labelOf(other)) {
			return false
		}
	}
	score := strings.TrimRight(firstFigure(ic.label), ".,")
	written := firstShownText(ic.outer.Parent, s.hidden)
	if written == nil {
		return true
	}
	return !strings.Contains(dom.OwnText(written), score) && !isRatingLabel(dom.OwnText(written))
}

// qualifiesName recognises a badge: a state beside anything, or any label after a term or a name in code.
func (s *iconSpeaker) qualifiesName(ic icon) bool {
	const maxBytes = 24
	if !dom.HasLetter(ic.label) || len(ic.label) > maxBytes || dom.IsBlock(ic.outer) {
		return false
	}
	line, _ := dom.Label(ic.outer.Parent)
	own, _ := dom.Label(ic.outer)
	isRepeat := strings.Contains(dom.Fold(strings.Replace(line, own, "", 1)), dom.Fold(ic.label))
	switch {
	case isRepeat:
		return false
	case isStateLabel(ic.label):
		return true
	case ic.node.DataAtom == atom.Input || isCopyLabel(ic.label) || isWidgetWord(ic.label):
		return false
	}
	return followsCode(ic.outer) && !settingOf(ic.outer).after
}

// followsCode reports whether a name in code stands before n, perhaps with other badges between them.
func followsCode(n *html.Node) bool {
	const maxBadges = 6
	for range maxBadges {
		n = dom.Preceding(n)
		if !isInline(n) {
			return false
		}
		isLinkedCode := n.DataAtom == atom.A && n.FirstChild != nil && n.FirstChild.DataAtom == atom.Code
		if n.DataAtom == atom.Code || isLinkedCode {
			return true
		}
	}
	return false
}

// say puts text where the icon is. If a block would part it from the words that it belongs to, it joins those.
func (s *iconSpeaker) say(ic icon, text string) {
	node := s.newText(ic, text)
	if node == nil {
		return
	}
	before, after := textBefore(ic.outer), dom.Following(ic.outer)
	first := firstShownText(ic.outer.Parent, s.hidden)
	opens := first != nil && first.Type == html.TextNode && !s.followsText(ic.outer)
	switch {
	case ic.outer.DataAtom == atom.Dd:
		ic.outer.AppendChild(node)
	case opens && (dom.IsBlock(ic.outer) || !isInline(after)):
		first.Parent.InsertBefore(node, first)
	case before != nil && holdsALine(before) && !s.hidden.Conceals(before):
		before.AppendChild(node)
	default:
		ic.outer.Parent.InsertBefore(node, ic.outer)
	}
}

// sayInPlace is say for a text that can stand alone.
func (s *iconSpeaker) sayInPlace(ic icon, text string) {
	if node := s.newText(ic, text); node != nil {
		ic.outer.Parent.InsertBefore(node, ic.outer)
	}
}

// newText returns nil if there is no room for text, or if the icon's twin for screen readers has just said it.
func (s *iconSpeaker) newText(ic icon, text string) *html.Node {
	twin := saying{ic.item(), text, !ic.isSpoken}
	isRepeatedStar := len(text) > len(tick) && text == s.last.text && s.last.within == ic.item()
	if twin == s.last || isRepeatedStar {
		return nil
	}
	if !s.unseen.admit(text) || !s.budget.AddNodes(1) {
		return nil
	}
	if isGlyph(ic.node) {
		ic.node.FirstChild.Data = ""
	}
	s.last = saying{ic.item(), text, ic.isSpoken}
	return dom.NewText(" " + text + " ")
}

// followsText reports whether a sibling shortly before n shows text.
func (s *iconSpeaker) followsText(n *html.Node) bool {
	for range iconDepth {
		n = dom.Preceding(n)
		if n == nil {
			return false
		}
		if !s.hidden.Conceals(n) && firstShownText(n, s.hidden) != nil {
			return true
		}
	}
	return true
}

// holdsALine recognises a block that text can be added to.
func holdsALine(n *html.Node) bool { return dom.IsHeading(n) || dom.Is(atom.P, atom.Div)(n) }
