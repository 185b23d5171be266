package view

import (
	"slices"
	"strings"

	"webfetch/extract/internal/markdown"
)

const (
	// maxLeader is the longest caption or first row that is repeated above a part of a table, in bytes.
	maxLeader = 400
	// maxLeaders is how many stand above one passage.
	maxLeaders = 4
	// maxGroupRows is how many rows a row of one cell is taken to name.
	maxGroupRows = 12
)

// leadersOf returns for each block the earlier one that says what it is about, or none. Headings are left to the trail.
//
//	a row          the row that names its group, else the first row, else the caption
//	a list's item  the item that it is under, else the line that introduces the list
//	code, text     the first line of its item; the sentence before code; a label before text
func leadersOf(p *Structure) []int32 {
	leaders := make([]int32, len(p.blocks))
	var table tableLeaders
	var list listLeaders
	for i, b := range p.blocks {
		leader := list.next(p, i)
		switch {
		case b.Kind == markdown.Row:
			leader = table.next(p, i)
		case isSection(b):
			leader = none
		case i > 0 && leader == none && p.introducesNext(i-1):
			leader = i - 1
		}
		leaders[i] = int32(leader)
	}
	return leaders
}

// introducesNext reports whether block i is a line that leads into the block after it.
func (p *Structure) introducesNext(i int) bool {
	b := p.blocks[i]
	if b.Kind != markdown.Paragraph || isSection(b) {
		return false
	}
	if _, to, isItem := p.body.Item(b); isItem && to <= p.blocks[i+1].From {
		return false
	}
	text := p.body.TextOf(b)
	switch next := p.blocks[i+1]; {
	case next.Rank > 0:
		return false
	case b.Rank == markdown.LabelRank || introduces(text) || next.Kind == markdown.Code:
		return true
	case next.Kind == markdown.Row:
		return len(text) <= maxLeader
	}
	endsSentence := strings.HasSuffix(text, ".") || strings.HasSuffix(text, "。")
	isLabel := len(text) <= shortLine && !endsSentence && p.body.Linked(b) == 0
	_, _, opensList := p.body.Item(p.blocks[i+1])
	return isLabel && (opensList || p.blocks[i+1].To-p.blocks[i+1].From > shortLine)
}

// tableLeaders follows the table that is being passed.
type tableLeaders struct {
	top   int // the first row if it has to stand in for a header, else the caption, or none
	group int // the last row of one cell, or none
}

func (t *tableLeaders) next(p *Structure, i int) (leader int) {
	b := p.blocks[i]
	if i == 0 || !p.body.SameTable(p.blocks[i-1], b) {
		caption := none
		if i > 0 && p.introducesNext(i-1) {
			caption = i - 1
		}
		*t = tableLeaders{top: caption, group: none}
		if len(p.body.HeaderOf(b)) == 0 && b.To-b.From <= maxLeader {
			t.top = i
		}
		return caption
	}
	if b.To-b.From <= shortLine && !strings.Contains(p.body.TextOf(b), "\t") {
		t.group = i
		return t.top
	}
	if t.group != none && i-t.group <= maxGroupRows {
		return t.group
	}
	return t.top
}

// listLeaders follows the list items that are open.
type listLeaders struct {
	open  []openItem // outermost first
	intro int        // of the outermost list
}

type openItem struct{ first, from, to int }

func (l *listLeaders) next(p *Structure, i int) (leader int) {
	b := p.blocks[i]
	wasInList := len(l.open) > 0
	l.open = slices.DeleteFunc(l.open, func(item openItem) bool { return item.to <= b.From })
	from, to, isItem := p.body.Item(b)
	if !isItem {
		return none
	}
	if !wasInList {
		l.intro = none
		if i > 0 && p.introducesNext(i-1) {
			l.intro = i - 1
		}
	}
	leader = l.intro
	if len(l.open) > 0 {
		leader = l.open[len(l.open)-1].first
	}
	if from == b.From {
		l.open = append(l.open, openItem{i, from, to})
	}
	return leader
}

// leadersOfPiece returns the pieces that must stand above piece i, nearest first.
func (s *search) leadersOfPiece(i int) (pieces []int) {
	block := s.pieces[i].block
	if !s.startsBlock(i) && (s.blocks[block].Kind == markdown.Row || s.isItem(i)) {
		pieces = append(pieces, int(s.firstPieces[block]))
	}
	for leader := s.leaders[block]; leader != none && len(pieces) < maxLeaders; leader = s.leaders[leader] {
		pieces = append(pieces, s.leadingPiece(int(leader)))
	}
	return append(pieces, s.signature(i)...)
}

// leadingPiece returns the piece of a leader that leads: the start of an item, or else the last sentence.
func (s *search) leadingPiece(leader int) int {
	if first := int(s.firstPieces[leader]); s.isItem(first) {
		return first
	}
	return int(s.firstPieces[leader+1]) - 1
}

// signature returns the first lines of the post or the card that piece i is in, which say whose it is.
func (s *search) signature(i int) (pieces []int) {
	block := int(s.pieces[i].block)
	first := s.card(block, smallPost).start
	if post, ok := s.post(block); ok {
		first = s.pieceAt(post.From)
	} else if s.home(first) != s.home(i) || s.opensSection(first) || s.inSameTable(first, i) {
		return nil // the trail or the table's header says it
	}
	for line := first; line < min(i, first+maxLeadIn) && s.pieces[line].size() <= shortLine; line++ {
		pieces = append(pieces, line)
	}
	return pieces
}
