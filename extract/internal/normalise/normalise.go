package normalise

import (
	"context"

	"golang.org/x/net/html"

	"webfetch/extract/internal/hidden"
	"webfetch/extract/internal/parse"
	"webfetch/extract/internal/work"
)

// Apply runs every pass on the tree of page. The only error is that of ctx, after which the tree is of no use.
func Apply(ctx context.Context, page *parse.Page) error {
	_, err := apply(ctx, page, passes[:])
	return err
}

// ListHidden is Apply for those who want to know what it drops as hidden.
func ListHidden(ctx context.Context, page *parse.Page) ([]hidden.Dropped, error) {
	j, err := apply(ctx, page, passes[:])
	if err != nil {
		return nil, err
	}
	return j.hidden.Dropped(), nil
}

func apply(ctx context.Context, page *parse.Page, passes []pass) (*job, error) {
	j := &job{page: page, budget: work.NewBudget(ctx), ids: &elementsByID{root: page.Body}}
	for _, p := range passes {
		p.run(j)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	if j.budget.LostContent() {
		page.Partial = true
	}
	return j, nil
}

// job is the state of one call. Only the table of passes sees it, and gives each pass the parts that it needs.
type job struct {
	page      *parse.Page
	budget    *work.Budget
	ids       *elementsByID
	hidden    *hidden.Set
	found     found
	footnotes []footnote // gathered, and yet to be placed
	cellIcons cellIcons  // read, and yet to be written
}

// each visits those of the nodes that still have a parent, while the budget lasts. It pays for a look at all that is
// in each, so visit may take one.
func (j *job) each(nodes []*html.Node, visit func(*html.Node)) {
	for _, n := range nodes {
		if n.Parent == nil {
			continue
		}
		if !j.budget.SpendOn(n) {
			return
		}
		visit(n)
	}
}

// all is each for a visit that looks at a bounded number of nodes, and so need not be paid for.
func all(nodes []*html.Node, visit func(*html.Node)) {
	for _, n := range nodes {
		if n.Parent != nil {
			visit(n)
		}
	}
}
