package targets

import (
	"strings"
	"unicode"

	"webfetch/extract/internal/markdown"
)

// standsAlone reports whether a link is what its line is there for, and so is no part of running text.
func (c *chooser) standsAlone(link markdown.Link) bool {
	block := link.Block
	if block.Kind == markdown.Heading {
		return true
	}
	text := c.body.Text()
	before, after := lineAround(text[block.From:link.From], text[link.To:block.To])
	isMostOfLine := length(link) >= len(before)+len(after)
	if block.Kind == markdown.Row {
		return isMostOfLine && c.isSubjectOfRow(link)
	}
	itemStart, _, isInItem := c.body.Item(block)
	isFirstInItem := isInItem && itemStart == block.From
	return isMostOfLine || isFirstInItem && !strings.ContainsFunc(before, unicode.IsLetter)
}

func length(link markdown.Link) int { return link.To - link.From }

// lineAround narrows the text on both sides of a link to its line or cell.
func lineAround(before, after string) (string, string) {
	const farEnough = 500 // bytes; it keeps the work on a long line in proportion
	before = before[max(0, len(before)-farEnough):]
	after = after[:min(len(after), farEnough)]
	before = before[strings.LastIndexAny(before, "\n\t")+1:]
	if end := strings.IndexAny(after, "\n\t"); end >= 0 {
		after = after[:end]
	}
	return before, after
}

// isSubjectOfRow reports whether a link is the longest of its row, as a topic is beside its author.
func (c *chooser) isSubjectOfRow(link markdown.Link) bool {
	if c.subject.Block != link.Block {
		c.subject = markdown.Link{}
		for other := range c.body.LinksOf(link.Block) {
			if length(other) > length(c.subject) {
				c.subject = other
			}
		}
	}
	return c.subject.From == link.From
}
