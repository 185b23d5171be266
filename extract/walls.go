package extract

import (
	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/markdown"
	"webfetch/extract/internal/meta"
	"webfetch/extract/internal/wall"
)

// verdict is what the text that a page shows amounts to. The zero value is content.
type verdict struct {
	isEmpty bool // a wall, a shell, or the line that goes with a redirect
}

// maxJudged is the most markdown that can be a wall or a stub.
const maxJudged = 10 * wall.MaxWeight

func (p htmlPage) judge(body *markdown.Body) verdict {
	if len(body.Text()) > maxJudged || dom.Weight(body.Text()) > wall.MaxWeight {
		return verdict{}
	}
	written, fits := body.Fit(body.Blocks, markdown.Size{Units: maxJudged, Bytes: maxJudged})
	if !fits {
		return verdict{}
	}
	isStub := wall.IsStub(written)
	onlyRedirects := isStub && meta.Refresh(p.Page) != ""
	return verdict{
		isEmpty: onlyRedirects || p.signs.IsWall(p.info.Title, written),
	}
}

// noContent returns the error for a page that has nothing to read.
func (p htmlPage) noContent() error {
	if target := meta.Refresh(p.Page); target != "" {
		return &RefreshError{Target: target}
	}
	return ErrNoContent
}
