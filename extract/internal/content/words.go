package content

import (
	"unicode"
	"unicode/utf8"

	"webfetch/extract/internal/dom"
)

// maxWords is how many of a block's first words the linear model reads.
const maxWords = 16

// textStats counts the kinds of character in a block.
type textStats struct {
	stops, commas, digits, capitals, symbols, words int32
	hash                                            uint32
	ending                                          ending
}

// ending is the kind of a block's last character.
type ending uint8

const (
	endsInLetter ending = iota
	endsInDigit
	endsInSymbol
	endsInEllipsis
	endsInColon
	endsInQuestion
	endsInStop
)

// wordReader measures the text of one block. Where there are no spaces, a word is a pair of characters.
type wordReader struct {
	textStats
	first    [maxWords]uint32
	kept     int
	word     uint32
	previous rune
}

func (w *wordReader) reset() { w.textStats, w.kept, w.word, w.previous = textStats{}, 0, 0, 0 }

func (w *wordReader) endWord() {
	if w.word != 0 {
		w.add(w.word)
		w.word = 0
	}
}

func (w *wordReader) add(token uint32) {
	w.words++
	w.hash = mix(w.hash, token)
	if w.kept < maxWords {
		w.first[w.kept] = token
		w.kept++
	}
}

func (w *wordReader) letter(r rune) {
	if w.word == 0 {
		w.word = mix(hashStart, wordSalt)
	}
	w.word, w.ending = mix(w.word, uint32(r)), endsInLetter
}

// read takes in more text and returns its weight.
func (w *wordReader) read(text string) (weight int32) {
	for _, r := range text {
		switch {
		case r >= 'a' && r <= 'z':
			w.letter(r)
		case r <= ' ' || r >= utf8.RuneSelf && r <= 0x3000 && unicode.IsSpace(r):
			w.endWord()
			continue
		case r >= 'A' && r <= 'Z':
			w.capitals++
			w.letter(r | 0x20)
		case r >= '0' && r <= '9':
			w.digits++
			w.letter('0')
			w.hash, w.ending = mix(w.hash, uint32(r)), endsInDigit
		case r < utf8.RuneSelf:
			w.mark(r)
		default:
			weight += int32(dom.RuneWeight(r)) - 1
			w.other(r)
		}
		w.previous = r
		weight++
	}
	return weight
}

func (w *wordReader) other(r rune) {
	switch {
	case r >= 0x3040 && r <= 0x9FFF && dom.Unspaced(r):
		w.endWord()
		if w.ending == endsInLetter && w.previous >= 0x3040 {
			w.add(mix(mix(hashStart, uint32(w.previous)), uint32(r)))
		}
		w.ending = endsInLetter
	case unicode.IsLetter(r) || unicode.IsMark(r):
		w.letter(unicode.ToLower(r))
	default:
		w.mark(r)
	}
}

func (w *wordReader) mark(r rune) {
	w.endWord()
	switch r {
	case '.', '。', '!', '！', '।', '؟':
		if w.ending = endsInStop; w.previous == '.' {
			w.ending = endsInEllipsis
		} else {
			w.stops++
		}
	case '?', '？':
		w.stops++
		w.ending = endsInQuestion
	case ',', '，', '、', ';', '；', '،':
		w.commas++
		w.ending = endsInSymbol
	case ':', '：':
		w.ending = endsInColon
		w.add(mix(hashStart, ':'))
	case '…':
		w.ending = endsInEllipsis
	case '"', '\'', '”', '“', '’', ')', '）', '」', '«', ']', '-':
		// A closing mark leaves the ending as it was.
	default:
		w.symbols++
		w.ending = endsInSymbol
		w.add(mix(hashStart, uint32(r)))
	}
}

// wordsOf returns the first words of a text, hashed as those of a block are.
func wordsOf(text string) ([]uint32, uint32) {
	var w wordReader
	w.read(text)
	w.endWord()
	return w.first[:w.kept], w.hash
}
