//go:build trafilatura

package engine

import (
	"context"

	"github.com/markusmobius/go-trafilatura"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/content"
	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/meta"
)

func defaultEngine() Engine { return Trafilatura{} }

// Trafilatura is the baseline. It is given the parsed tree, never a URL to download.
type Trafilatura struct {
	Comments bool // on many forums they are the posts
	Focus    trafilatura.ExtractionFocus
}

// Select implements [Engine].
func (t Trafilatura) Select(_ context.Context, body *html.Node, info meta.Info) content.Selection {
	result, err := trafilatura.ExtractDocument(body.Parent.Parent, trafilatura.Options{
		EnableFallback: true, IncludeLinks: true, HtmlDateMode: trafilatura.Disabled,
		ExcludeComments: !t.Comments, Focus: t.Focus,
	})
	if err != nil || result.ContentNode == nil {
		return content.Selection{Root: dom.New(atom.Body)}
	}
	if result.CommentsNode != nil {
		dom.MoveChildren(result.CommentsNode, result.ContentNode, nil)
	}
	// It renames elements without their atoms, which the renderer goes by.
	dom.Walk(result.ContentNode, func(n *html.Node) bool {
		if n.Type == html.ElementNode {
			n.DataAtom = atom.Lookup([]byte(n.Data))
		}
		if dom.IsHeading(n) {
			if label, _ := dom.Label(n); label == info.Title {
				dom.Remove(n)
				return false
			}
		}
		return true
	})
	return content.Selection{Root: result.ContentNode}
}
