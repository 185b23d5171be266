// Package normalise rewrites the many ways in which the web marks something up into the one way
// that selection and rendering understand, and removes what a reader of the page would not see.
package normalise

import (
	"context"
	"slices"

	"golang.org/x/net/html"

	"webfetch/extract/internal/parse"
)

// Apply runs every pass on the tree of page. The only error is that of ctx, after which the tree is of no use.
func Apply(ctx context.Context, page *parse.Page) error {
	_, err := apply(ctx, page)
	return err
}

func apply(ctx context.Context, page *parse.Page) (*survey, error) {
	if page.Streamed {
		placeStreamedSegments(page)
	}
	s := takeSurvey(ctx, page)
	s.separateGaps()
	s.removeHiddenInFormulas()
	// Formulas, tabs and footnotes come first: they hold hidden parts that are wanted.
	s.each(s.formulas, s.normaliseFormula)
	s.each(s.tabBars, s.labelTabs)
	s.each(s.unnamedTabBars(), s.labelTabs)
	s.each(s.notes, s.gatherFootnote)
	s.each(s.notices, removeConsentNotice)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	page.Partial = page.Partial || !s.spend(0) // a formula or a tab that was skipped now goes as hidden
	s.removeHidden()
	for _, shadow := range slices.Backward(s.shadows) {
		composeShadow(shadow)
	}
	s.placeFootnotes()
	s.linkEmbeds()
	s.each(s.times, showTime)
	s.each(s.raised, lowerCents)
	s.each(s.controls, normaliseControl)
	s.each(s.copiers, removeCopyButton)
	s.each(s.code, s.normaliseCode)
	s.each(s.anchors, normaliseAnchor)
	s.each(s.cards, linkCardHeadline)
	s.each(s.tables, unwrapLayoutTable)
	s.each(s.rawTeX, s.markRawTeX)
	return s, ctx.Err()
}

// each runs a pass on those of the nodes that are still in the tree, while the budget lasts.
func (s *survey) each(nodes []*html.Node, pass func(*html.Node)) {
	for _, n := range nodes {
		if n.Parent == nil {
			continue
		}
		if !s.spendOn(n) {
			return
		}
		pass(n)
	}
}
