package extract

import (
	"context"
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/markdown"
	"webfetch/extract/internal/meta"
	"webfetch/extract/internal/wall"
)

// maxJudged is the most markdown that can be a wall.
const maxJudged = 10 * wall.MaxWeight

// isWall reports whether body is no content: a wall, a shell, or the line that goes with a redirect.
func (p htmlPage) isWall(body *markdown.Body) bool {
	if len(body.Text()) > maxJudged || dom.Weight(body.Text()) > wall.MaxWeight {
		return false
	}
	written, fits := body.Fit(body.Blocks, markdown.Size{Units: maxJudged, Bytes: maxJudged})
	if !fits {
		return false
	}
	onlyRedirects := wall.IsStub(written) && meta.Refresh(p.Page) != ""
	return onlyRedirects || p.signs.IsWall(p.info.Title, written)
}

// noContent returns the error for a page that has nothing to read.
func (p htmlPage) noContent() error {
	if target := meta.Refresh(p.Page); target != "" {
		return &RefreshError{Target: target}
	}
	return ErrNoContent
}

// pointToSource makes d a link to where a shell says that its content is, after what little the shell says itself.
// It reports whether the page is such a shell.
func (d *Document) pointToSource(ctx context.Context, page htmlPage) (bool, error) {
	source := page.signs.Source
	if source.Address == "" || page.added.isContent() || page.links.Resolve(source.Address) == "" {
		return false, nil
	}
	root := page.Body
	if page.added.isUsed() {
		root = page.added.root
	} else if err := page.dropWall(ctx, root); err != nil {
		return false, err
	}
	isShell := page.added.isUsed() || dom.Blank(dom.Text(root)) || page.signs.MayBeShell()
	if !isShell {
		return false, nil
	}
	root.AppendChild(linkTo(source))
	body, err := markdown.Gather(ctx, root, page.links, false)
	if err != nil {
		return false, err
	}
	d.body, d.blocks = body, body.Blocks
	d.remark(sourceNote(source))
	return true, nil
}

func linkTo(source wall.Source) *html.Node {
	label := "This page as markdown"
	if source.IsAPI {
		label = "API specification"
	}
	link := dom.New(atom.A, dom.NewText(label))
	dom.SetAttr(link, "href", source.Address)
	return dom.New(atom.P, link)
}

func sourceNote(source wall.Source) note {
	if source.IsAPI {
		return note{
			"this page is only a viewer, which scripts fill from the API specification linked below.",
			"该页面只是一个查看器，内容由脚本从下方链接的 API 规范文件载入。",
		}
	}
	return note{
		"scripts draw this page's content, so it is not here. Ask for the markdown version linked below.",
		"该页面的正文由脚本生成，此处没有。请改为请求下方链接的 markdown 版本。",
	}
}

// remarkOnLanding says if a redirect led to something other than the page, though never to which address.
func (d *Document) remarkOnLanding(src Source, signs wall.Signs) {
	landing := wall.LandingOf(src.Asked, src.Served)
	switch {
	case landing == wall.AtFrontPage:
		d.remark(note{
			"the address led to a site's front page, which is what follows. The page asked for may be gone.",
			"该网址被转到了网站首页，以下是首页的内容。所请求的页面可能已不存在。",
		})
	case landing == wall.AtLogin && signs.IsShort: // a manual may have a long page of that name
		d.remark(note{
			"the address led to a login page, which is what follows. The page asked for was not given.",
			"该网址被转到了登录页，以下是登录页的内容。未能取得所请求的页面。",
		})
	}
}

// remarkOnWalls says what may stand between the text that is given and the page's content.
func (d *Document) remarkOnWalls(page htmlPage) {
	switch {
	case page.signs.Preview != wall.NoPreview && !page.added.isContent():
		d.remark(note{
			"the page keeps its full text for subscribers or those who log in, so this may be only a free preview.",
			"该页面的全文需付费、订阅或登录后才能阅读，以下可能只是免费的试读部分。",
		})
	case page.added.isUsed(): // which has a note of its own
	case slices.Contains(d.remarks, picturesNote()): // which says why there is little text
	case page.signs.MayBeLogin():
		d.remark(note{
			"the page asks visitors to log in and shows little else, so its content may be missing.",
			"该页面要求登录，此外几乎没有文字，正文可能缺失。",
		})
	case page.signs.MayBeShell():
		d.remark(note{
			"the page shows next to no text without its scripts, which are not run, so its content may be missing.",
			"该页面不运行脚本时几乎没有文字，而脚本并未运行，正文可能缺失。",
		})
	}
}
