// Package normalise rewrites the many ways in which the web marks something up into the one way
// that selection and rendering understand, and removes what a reader of the page would not see.
package normalise

import (
	"time"

	"golang.org/x/net/html"

	"webfetch/extract/internal/parse"
)

// maxTime bounds the passes that only improve form. No real page comes near it; hidden text is
// removed however late it is.
const maxTime = 400 * time.Millisecond

// Page runs every pass on the tree of page.
func Page(page *parse.Page) {
	if page.Streamed {
		placeStreamedSegments(page.Body)
	}
	s := takeSurvey(page, time.Now().Add(maxTime))
	// Formulas and tabs come first: they hold hidden parts that are wanted.
	s.each(s.formulas, s.normaliseFormula)
	s.each(s.tabBars, s.labelTabs)
	s.each(s.notices, removeConsentNotice)
	s.removeHidden()
	s.each(s.controls, normaliseControl)
	s.each(s.copiers, removeCopyButton)
	s.each(s.code, normaliseCode)
	s.each(s.rawTeX, markRawTeX)
	s.each(s.anchors, normaliseAnchor)
	s.each(s.cards, linkCardHeadline)
	s.each(s.tables, unwrapLayoutTable)
}

func (s *survey) each(nodes []*html.Node, pass func(*html.Node)) {
	for i, n := range nodes {
		if i%16 == 15 && s.late() {
			return
		}
		if n.Parent != nil {
			pass(n)
		}
	}
}

// late reports whether the time is up, in which case the page is marked as not read in full.
func (s *survey) late() bool {
	late := time.Until(s.deadline) < 0
	s.page.Partial = s.page.Partial || late
	return late
}
