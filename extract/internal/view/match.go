package view

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// fold makes the text that is searched, and notes where each piece starts in it.
func (s *search) fold() {
	folded := make([]byte, 0, len(s.text)+len(s.pieces))
	s.foldedStarts = make([]int32, len(s.pieces)+1)
	for i := range s.pieces {
		folded = append(appendWithoutAccents(folded, s.textOf(i)), '\n')
		s.foldedStarts[i+1] = int32(len(folded))
	}
	s.folded = string(folded)
	s.lower = lowerCase(s.folded)
}

func (s *search) foldedText(i int) string {
	return s.folded[s.foldedStarts[i] : s.foldedStarts[i+1]-1]
}

// occurrences is how a term occurs in a piece.
type occurrences struct {
	quality float32 // of the best
	count   float32
}

// locate records how a term, in any of its forms, occurs in each piece.
func (s *search) locate(t term, found []occurrences) {
	clear(found)
	s.locateStem(t, wholeWord, found)
	if t.kind != aWord {
		return
	}
	for _, other := range kindredOf(t) {
		s.locateStem(term{word: other, stem: stemOf(other)}, kindredWord, found)
	}
	if asksPrice(t.word) {
		s.locateAmounts(found)
	}
}

func (s *search) locateStem(t term, share float32, found []occurrences) {
	piece := 0
	for at := range offsetsOf(s.lower, t.stem) {
		for int(s.foldedStarts[piece+1]) <= at {
			piece++
		}
		if quality := t.quality(s.folded, s.lower, at); quality > 0 {
			found[piece].quality = max(found[piece].quality, share*quality)
			found[piece].count++
		}
	}
}

// offsetsOf yields where text has a word. It looks for the word from the last byte of its first character: in any
// script but Latin, most characters start with the same few bytes, and each would stop the search.
func offsetsOf(text, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		_, firstSize := utf8.DecodeRuneInString(word)
		skipped := firstSize - 1
		for at := 0; at+len(word) <= len(text); at++ {
			i := strings.Index(text[at+skipped:], word[skipped:])
			if i < 0 {
				return
			}
			at += i
			if !strings.HasPrefix(text[at:], word) {
				continue
			}
			if !yield(at) {
				return
			}
			at += len(word) - 1
		}
	}
}

// locateAmounts adds the short pieces that state an amount of money: a shop seldom calls its price one.
func (s *search) locateAmounts(found []occurrences) {
	for i, p := range s.pieces {
		if p.size() <= shortLine && holdsAmount(s.textOf(i)) {
			found[i] = occurrences{quality: wholeWord, count: found[i].count + 2}
		}
	}
}
