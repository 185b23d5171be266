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
	block.From, block.To, block.Ruled = from, to, block.Ruled && from == block.From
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
		if i := strings.LastIndexByte(text[block.From:limit+1], '\n'); i > 0 && (block.From+i >= near || b.lineEndsSoon(block, limit)) {
			return block.From + i
		}
	}
	for _, stop := range [...]struct {
		text string
		kept int
	}{{"\t", 1}, {"\n", 0}, {". ", 2}, {"。", 3}, {"},", 2}, {"><", 1}, {" ", 1}, {"，", 3}, {",", 1}} {
		for i := strings.LastIndex(text[near:limit], stop.text); i > 0; i = strings.LastIndex(text[near:near+i], stop.text) {
			if b.spans[b.spanAt(near+i)].isPlain() {
				return near + i + stop.kept
			}
		}
	}
	const longestWord = 40
	from := max(block.From, min(near, limit-longestWord))
	if i := strings.LastIndexAny(text[from:limit], " \t"); i >= 0 {
		return from + i + 1
	}
	return limit
}

// lineEndsSoon reports whether the line that holds offset at is of ordinary length, and so is not to be parted.
func (b *Body) lineEndsSoon(block Block, at int) bool {
	const ordinaryLine = 500
	return block.To-at < ordinaryLine || strings.IndexByte(b.Text()[at:at+ordinaryLine], '\n') >= 0
}

func (s style) isPlain() bool { return s.link == 0 && s.form == prose }
