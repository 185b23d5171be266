// Package targets decides which links keep their addresses, since text comes before addresses.
//
// Any plain answer leaves out the targets that say nothing: [WithoutIdle]. A result that needs several answers also
// leaves out those that a reader seldom follows: [OnlyNeeded]. The words of a link always stay.
package targets

import (
	"strings"
	"unicode/utf8"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/markdown"
)

const (
	// maxLength, in characters, is past any address but one that tracks the visitor.
	maxLength = 300
	// nearby is how far back, in bytes of text, a link counts as the one just before.
	nearby = 600
)

// WithoutIdle returns body without the targets that are very long, that only search the site for the link's own
// words, or that repeat the link just before. lost reports whether that takes an address which the reader might miss.
func WithoutIdle(body *markdown.Body, blocks []markdown.Block) (_ *markdown.Body, lost bool) {
	return choose(body, blocks, false)
}

// OnlyNeeded is WithoutIdle, and also leaves out links within the page, and links to the same site in running text.
func OnlyNeeded(body *markdown.Body, blocks []markdown.Block) (_ *markdown.Body, lost bool) {
	return choose(body, blocks, true)
}

func choose(body *markdown.Body, blocks []markdown.Block, isThrifty bool) (_ *markdown.Body, lost bool) {
	if len(blocks) == 0 {
		return body, false
	}
	c := chooser{
		body:      body,
		page:      body.Address(),
		host:      hostOf(body.Address()),
		lastBlock: blocks[len(blocks)-1],
		isThrifty: isThrifty,
	}
	body = body.WithTargets(blocks, c.keeps)
	return body, c.lost
}

// chooser is asked about each link in turn.
type chooser struct {
	body      *markdown.Body
	page      string // its address
	host      string
	lastBlock markdown.Block
	isThrifty bool

	lastTarget string // of the last link that was kept
	lastEnd    int
	subject    markdown.Link // of the last row that was asked about
	lost       bool
}

func (c *chooser) keeps(link markdown.Link) bool {
	target := link.Target()
	if target == "" || c.repeats(link, target) || searchesSiteFor(link.Words(), target, c.host) {
		return false
	}
	if utf8.RuneCountInString(target) > maxLength || c.isThrifty && !c.isNeeded(link, target) {
		c.lost = true
		return false
	}
	c.lastTarget, c.lastEnd = target, link.To
	return true
}

func (c *chooser) repeats(link markdown.Link, target string) bool {
	// A result that goes on at another address ends with that link, even just after a pager.
	endsResult := link.From == c.lastBlock.From && link.To == c.lastBlock.To
	return target == c.lastTarget && link.From-c.lastEnd < nearby && !endsResult
}

func (c *chooser) isNeeded(link markdown.Link, target string) bool {
	address, _, hasFragment := strings.Cut(target, "#")
	if address == c.page && hasFragment {
		return false
	}
	if !dom.SameSite(hostOf(address), c.host) {
		return true
	}
	return isAttachment(address) || c.standsAlone(link)
}
