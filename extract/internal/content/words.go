package content

import (
	"unicode"
	"unicode/utf8"

	"webfetch/extract/internal/dom"
)

// maxWords is how many of a block's first words the linear model reads.
const maxWords = 16

// textStats counts the kinds of character and word in a block.
type textStats struct {
	stops, commas, digits, capitals, symbols, words int32

	onTopic  int32 // the weight of its words that the title or the description has
	stated   int32 // its pairs of words that the page's JSON-LD gives as the article
	echoed   int32 // its pairs of words that came earlier on the page
	hash     uint32
	ending   ending
	currency bool // it has the symbol of one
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
	last     uint32 // the last whole word
	word     uint32 // the word so far
	letters  int32  // its length
	previous rune

	// Any of these may be nil.
	topic, statedPairs hashSet
	longWords, pairs   hashSet // what has been read is added to these
}

func (w *wordReader) reset() {
	w.textStats, w.last, w.word, w.letters, w.previous = textStats{}, 0, 0, 0, 0
}

// firstWords returns the words that the block starts with.
func (w *wordReader) firstWords() []uint32 { return w.first[:min(w.words, maxWords)] }

func (w *wordReader) endWord() {
	if w.letters > 0 {
		w.add(w.word, w.letters)
		w.letters = 0
	}
}

func (w *wordReader) add(word uint32, weight int32) {
	const longWord = 5 // shorter ones say little of the topic
	if w.words < maxWords {
		w.first[w.words] = word
	}
	pair := mix(w.last*31, word)
	if w.statedPairs.has(pair) {
		w.stated++
	}
	if w.pairs.add(pair) {
		w.echoed++
	}
	if weight >= longWord {
		if w.longWords.add(word); w.topic.has(word) {
			w.onTopic += weight
		}
	}
	w.words, w.last, w.hash = w.words+1, word, mix(w.hash, word)
}

func (w *wordReader) letter(r rune) {
	if w.letters == 0 {
		w.word = mix(hashStart, wordSalt)
	}
	w.word, w.letters, w.ending = mix(w.word, uint32(r)), w.letters+1, endsInLetter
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
	const firstKana, lastIdeograph = 0x3040, 0x9FFF
	switch {
	case r >= firstKana && r <= lastIdeograph && dom.Unspaced(r):
		w.endWord()
		if w.ending == endsInLetter && w.previous >= firstKana {
			w.add(mix(mix(hashStart, uint32(w.previous)), uint32(r)), int32(2*dom.RuneWeight(r)))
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
		w.add(mix(hashStart, ':'), 0)
	case '…':
		w.ending = endsInEllipsis
	case '"', '\'', '”', '“', '’', ')', '）', '」', '«', ']', '-':
		// A closing mark leaves the ending as it was.
	default:
		w.symbols++
		w.currency = w.currency || r == '$' || r >= utf8.RuneSelf && unicode.Is(unicode.Sc, r)
		w.ending = endsInSymbol
		w.add(mix(hashStart, uint32(r)), 0)
	}
}

// readAll reads a whole text, such as a title, as it would a block.
func (w *wordReader) readAll(text string) {
	w.reset()
	w.read(text)
	w.endWord()
}

// hashSet is a Bloom filter. The nil set holds nothing and takes nothing.
type hashSet []uint64

// newHashSet makes a set for the words of a text of that many bytes, with about one false hit in twenty.
func newHashSet(textBytes int) hashSet {
	const bitsPerByte = 4
	return make(hashSet, textBytes*bitsPerByte/64+16)
}

func (s hashSet) place(hash uint32) (word int, bit uint64) {
	return int(uint64(hash*golden) * uint64(len(s)) >> 32), 1 << (hash >> 8 % 64)
}

func (s hashSet) has(hash uint32) bool {
	if s == nil {
		return false
	}
	word, bit := s.place(hash)
	return s[word]&bit != 0
}

// add reports whether the hash was there already.
func (s hashSet) add(hash uint32) bool {
	if s == nil {
		return false
	}
	word, bit := s.place(hash)
	had := s[word]&bit != 0
	s[word] |= bit
	return had
}
