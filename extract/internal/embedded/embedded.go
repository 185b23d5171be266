package embedded

import (
	"context"
	"slices"
	"strings"
	"time"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/literal"
	"webfetch/extract/internal/meta"
	"webfetch/extract/internal/parse"
)

// Found is what a page's data adds to what its markup shows.
type Found struct {
	meta.Byline
	Markup        string // untrusted HTML, or ""
	IsDescription bool   // the markup is only what the page says of itself to search engines
	IsArticle     bool   // the markup is an article, on a page that shows none
	HasProse      bool   // the page shows running text of its own
	HasWidgets    bool   // a formula or a quoted post was put into the tree
	Partial       bool   // a budget ran out
}

// reader reads the data of one page.
type reader struct {
	budget
	ctx         context.Context
	page        *parse.Page
	info        meta.Info
	isGated     bool
	shown       shown
	description string
	ties        ties
	zone        time.Duration
	keys        map[string]role
	said        map[string]bool // the sentences of the passage that is being written
	speakers    map[string]int

	roots     []*literal.Value
	records   []record
	tied      []*literal.Value        // the roots that hold them
	searched  map[*literal.Value]bool // for an article
	known     *known
	isPartial bool
}

// Read returns what the data of a normalised page adds to it, and fills the widgets in its tree.
// isGated says that the markup asks for payment where its text stops.
func Read(ctx context.Context, page *parse.Page, info meta.Info, isGated bool) Found {
	r := &reader{ctx: ctx, page: page, info: info, isGated: isGated, keys: map[string]role{}}
	var found Found
	found.HasWidgets = len(page.Data) > 0 && r.fillWidgets(page.Body)
	r.shown = measure(page.Body, info.Types)
	mayHaveContent := r.shown.isThin() || r.isThread()
	if !mayHaveContent && !info.LacksDate && !r.isWork() {
		return found
	}
	r.speakers = map[string]int{}
	r.searched = map[*literal.Value]bool{}
	r.description = info.WholeDescription
	r.ties = tiesOf(info, r.description)
	r.zone = zoneOf(info.Title + r.description)
	r.readRecords(mayHaveContent || info.LacksDate)

	var passages []passage
	if mayHaveContent || r.isWork() {
		passages, found.IsDescription = r.content()
	}
	isOfARecord := !found.IsDescription || r.lacksArticle() && r.hasDatedRecord()
	if info.LacksDate || len(passages) > 0 && isOfARecord {
		found.Byline = r.byline()
	}
	found.HasProse = r.shown.prose >= maxNotices
	found.IsArticle = r.lacksArticle() && slices.ContainsFunc(passages, passage.isArticle)
	var markup strings.Builder
	for _, p := range passages {
		markup.WriteString(element("div", p.markup))
	}
	found.Markup = markup.String()[:min(markup.Len(), maxMarkup)]
	found.Partial = found.Markup != "" && (r.isPartial || r.isSpent() || markup.Len() > maxMarkup)
	return found
}

// lacksArticle reports whether the page shows nothing, and is no product's, whose few words are its facts.
func (r *reader) lacksArticle() bool { return r.shown.isShell() && r.info.Offer.Price == "" }

// isThread reports whether the page says that it is a discussion, whose later posts may lie in its data.
func (r *reader) isThread() bool {
	return dom.ContainsAny(r.info.Types, "discussionforum", "qapage") ||
		dom.ContainsAny(r.info.URL, "/issues/", "/discussions/", "/question/", "/questions/", "/thread/", "/topic/")
}

// isWork reports whether the page says that it is about something with facts that are worth stating.
func (r *reader) isWork() bool {
	return len(r.page.LinkedData) > 0 &&
		dom.HasWord(r.info.Types, "recipe", "howto", "book", "movie", "tvseries", "jobposting")
}

func (r *reader) readRecords(withScripts bool) {
	sources := linkedSources(r.page)
	if withScripts {
		sources = append(sources, r.scripts()...)
	}
	roots, whole := literal.Read(sources)
	r.roots, r.isPartial = roots, !whole
	for _, root := range roots {
		before := len(r.records)
		r.findRecords(root, nil)
		if len(r.records) > before {
			r.tied = append(r.tied, root)
		}
	}
}
