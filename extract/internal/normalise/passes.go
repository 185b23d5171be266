package normalise

import (
	"golang.org/x/net/html"

	"webfetch/extract/internal/hidden"
)

// pass is one step of normalising. Its run function only hands the step what it needs of the job.
type pass struct {
	name string
	run  func(j *job)
}

// passes are the steps in their order. The comment on each gives the reason for its place.
var passes = [...]pass{
	// First, since selectors match the tree that the page's scripts leave.
	{"streaming", func(j *job) { placeStreamedSegments(j.page) }},
	// Before anything is removed or renamed, since selectors name tags and count siblings.
	{"styles", func(j *job) { j.hidden = hidden.NewSet(j.page, j.budget) }},
	// Before the survey, so that no pass meets a script, a comment or a rare tag, and each may recurse.
	{"prune", func(j *job) { prune(j.page.Body, 0, false) }},
	// The one walk that finds work for the passes below.
	{"survey", func(j *job) { j.found = takeSurvey(j.page, j.hidden) }},

	// These three give elements their text, so they come before icons, which have none.
	{"addresses", func(j *job) { all(j.found.addresses, restoreAddress) }},
	{"emoji", func(j *job) { all(j.found.emoji, spellEmoji) }},
	{"ratings", func(j *job) { all(j.found.ratings, showRating) }},
	// Before icons, which are read otherwise in a cell.
	{"grids", func(j *job) {
		g := grids{hidden: j.hidden, budget: j.budget}
		all(j.found.grids, g.convert)
		j.found.tables = append(j.found.tables, g.tables...)
	}},
	// While drawings, and the words for screen readers, are still in the tree.
	{"icons", func(j *job) { j.cellIcons = sayIcons(j.found.icons, j.hidden, j.budget) }},
	// After icons, one of which may have said it.
	{"falls", func(j *job) { all(j.found.falls, showFall) }},
	// As soon as they are read, so that no later pass finds one beside a node.
	{"drawings", func(j *job) { all(j.found.drawings, func(svg *html.Node) { reduceDrawing(svg, j.hidden) }) }},
	// Before any pass asks where a line ends.
	{"blocks", func(j *job) { all(j.found.blocks, makeBlock) }},
	// For the same reason.
	{"bars", func(j *job) { all(j.found.bars, flattenBar) }},
	// After blocks, between which it lies.
	{"indentation", func(j *job) { all(j.found.blanks, removeIndentation) }},
	// These three change the text of elements, so they come before spacing, which reads it.
	{"variants", func(j *job) { all(j.found.variants, keepOneVariant) }},
	{"counters", func(j *job) { all(j.found.counters, showCount) }},
	{"glyphs", func(j *job) { all(j.found.glyphs, reduceGlyph) }},
	// Before spacing, which leaves an exponent on its base.
	{"exponents", func(j *job) { shiftOffTheLine(j.found.styled) }},
	// Before spacing, since the bracket brings its own space.
	{"tooltips", func(j *job) { all(j.found.tooltips, bracketTooltip) }},
	// While elements still have the parents and siblings that their styles were written for.
	{"spacing", func(j *job) { spaceOut(j.found.touching, j.page.LinksStylesheet) }},
	// Before strikes move the text into another element. A new line may hold TeX.
	{"line ends", func(j *job) { j.found.rawTeX = append(j.found.rawTeX, breakLines(j.found.styled, j.budget)...) }},
	// Anywhere: it only sets an attribute.
	{"list markers", func(j *job) { setListTypes(j.found.styled) }},
	// After spacing, since it gives nodes a new parent.
	{"strikes", func(j *job) { strikeThrough(j.found.styled) }},

	// Before hidden text goes, since the source of a formula is hidden. What is hidden within it goes first.
	{"formulas", func(j *job) {
		j.hidden.RemoveFromFormulas()
		j.each(j.found.formulas, formulas{j.hidden, j.budget}.normalise)
	}},
	// Before hidden text goes, since all panels but one are hidden. Bars that have a name take their panels first.
	{"tabs", func(j *job) {
		t := tabs{j.hidden, j.ids}
		j.each(j.found.tabBars, t.label)
		j.each(t.unnamedBars(), t.label)
	}},
	// Before hidden text goes, since a note may be hidden until its marker is clicked.
	{"footnote texts", func(j *job) {
		g := newNoteGatherer(j.hidden, j.ids, j.budget)
		j.each(j.found.notes, g.gather)
		j.footnotes = g.footnotes
	}},
	// Before hidden text is weighed against what shows, where a banner would count as the page's own prose.
	{"consent", func(j *job) { j.each(j.found.notices, removeConsentNotice) }},
	// After every pass that wants a hidden part. If one of those was cut short, its parts now go as hidden.
	{"hidden text", func(j *job) {
		j.page.Partial = j.page.Partial || j.budget.Spent()
		j.hidden.Remove()
	}},

	// After hidden text, so that a hidden child fills no slot.
	{"shadow roots", func(j *job) { composeShadows(j.found.shadows) }},
	// After hidden text and shadow roots, so that only a marker that shows gets its note.
	{"footnotes", func(j *job) { placeFootnotes(j.footnotes) }},
	// For the same reason: only an embed that shows gets a link.
	{"embeds", func(j *job) { linkEmbeds(j.found.embeds, j.page.Body, j.budget) }},
	// After hidden text, since a date is left out where one shows beside it.
	{"times", func(j *job) { j.each(j.found.times, showTime) }},
	// Before controls, which read the price on a button.
	{"cents", func(j *job) { j.each(j.found.raised, lowerCents) }},
	// After hidden text, which may hold the whole figure, and after cents, which a unit follows.
	{"pieces", func(j *job) { all(j.found.pieces, joinPiece) }},
	// After tabs and footnotes, whose labels and markers are often buttons.
	{"controls", func(j *job) { j.each(j.found.controls, normaliseControl) }},
	// Before code, which looks for its gutter and its language right beside it.
	{"copy buttons", func(j *job) { j.each(j.found.copiers, removeCopyButton) }},
	// Before tables, since a table may be code.
	{"code", func(j *job) { j.each(j.found.code, (&listings{body: j.page.Body}).normalise) }},
	// After footnotes, which follow a marker's link, and before cards, which make new links.
	{"anchors", func(j *job) { j.each(j.found.anchors, normaliseAnchor) }},
	// After controls and anchors, so that the link moves to a headline and not to a widget.
	{"cards", func(j *job) { j.each(j.found.cards, linkCardHeadline) }},
	// After cards, which have text, and before pictures, since a link may take a picture's description as its text.
	{"empty links", func(j *job) { j.each(j.found.emptyLinks, new(emptyLinks).rescue) }},
	// After all that removes text, since a description is given only beside text that shows.
	{"pictures", func(j *job) {
		p := pictures{body: j.page.Body, title: j.page.Title}
		all(j.found.pictures, p.describe)
	}},
	// After all that changes a cell, since the cells tell data from layout.
	{"tables", func(j *job) { j.each(j.found.tables, tables{j.cellIcons}.normalise) }},
	// Last, since it cuts up text that other passes read whole.
	{"raw TeX", func(j *job) { j.each(j.found.rawTeX, rawTeX{j.budget}.mark) }},
}
