package markdown

import (
	"strings"
	"unicode/utf8"
)

// Part narrows a block to a stretch of it.
func (b *Body) Part(block Block, from, to int) Block {
	if block.Kind == Row {
		block.column += int32(strings.Count(b.Text()[block.From:from], "\t"))
	}
	block.Ruled = block.Ruled && from == block.From
	block.From, block.To = from, to
	return block
}

// BreakBefore returns the best place to cut a block that is not far before limit: between cells or
// lines, else after a sentence, a record or a word, and outside links and code if it can.
func (b *Body) BreakBefore(block Block, limit int) int {
	if limit >= block.To {
		return block.To
	}
	text := b.Text()
	for limit > block.From && !utf8.RuneStart(text[limit]) {
		limit--
	}
	near := limit - (limit-block.From)/4
	if block.Kind == Code {
		lineEnd := block.From + strings.LastIndexByte(text[block.From:limit+1], '\n')
		if lineEnd > block.From && (lineEnd >= near || b.lineEndsSoon(block, limit)) {
			return lineEnd
		}
	}
	if at, ok := b.lastStop(near, limit); ok {
		return at
	}
	const longestWord = 40
	from := max(block.From, min(near, limit-longestWord))
	if i := strings.LastIndexAny(text[from:limit], " \t"); i >= 0 {
		return from + i + 1
	}
	return limit
}

// stops are the places to cut, best first, each with how many of its bytes stay before the cut.
var stops = [...]struct {
	text string
	kept int
}{
	{"\t", 1}, {"\n", 0}, // a cell, a line
	{". ", 2}, {"。", 3}, // a sentence
	{"},", 2}, {"><", 1}, // a record of JSON, an element
	{" ", 1}, {"，", 3}, {",", 1},
}

// lastStop returns the last of the best stops between two offsets that is in plain prose.
func (b *Body) lastStop(from, to int) (offset int, ok bool) {
	for _, stop := range stops {
		text := b.Text()[from:to]
		for i := strings.LastIndex(text, stop.text); i > 0; i = strings.LastIndex(text[:i], stop.text) {
			if b.spans[b.spanAt(from+i)].isPlain() {
				return from + i + stop.kept, true
			}
		}
	}
	return 0, false
}

// lineEndsSoon reports whether the line that holds offset at is of ordinary length, and so is not to be parted.
func (b *Body) lineEndsSoon(block Block, at int) bool {
	const ordinaryLine = 500
	return block.To-at < ordinaryLine || strings.IndexByte(b.Text()[at:at+ordinaryLine], '\n') >= 0
}

func (s style) isPlain() bool { return s.link == 0 && s.form == prose }
