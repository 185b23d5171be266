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
	stops, commas, colons, digits, words int32

	onTopic  int32 // the weight of its words that the title or the description has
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
	topic            hashSet
	longWords, pairs hashSet // what has been read is added to these
}

func (w *wordReader) reset() {
	w.textStats = textStats{}
	w.last = 0
	w.letters = 0
	w.previous = 0
}

// firstWords returns the words that the block starts with.
func (w *wordReader) firstWords() []uint32 { return w.first[:min(w.words, maxWords)] }

// Salts for a word in each place that counts a second time.
const asFirst, asFirstTwo, asLast = 1, 2, 3

// tokenOf returns the token of a word in lower-case ASCII.
func tokenOf(word string) uint32 { return hashOf(mix(hashStart, wordSalt), word) }

// appendTokens appends what the linear model reads of the block. How a block opens and closes says
// more than the same words would elsewhere in it, as in "Read more:", so those count a second time.
func (w *wordReader) appendTokens(tokens []uint32) []uint32 {
	words := w.firstWords()
	tokens = append(tokens, words...)
	if len(words) > 0 {
		tokens = append(tokens, mix(words[0], asFirst))
	}
	if len(words) > 1 {
		tokens = append(tokens, mix(mix(words[0], asFirstTwo), words[1]), mix(w.last, asLast))
	}
	return tokens
}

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
	if w.pairs.add(pair) {
		w.echoed++
	}
	if weight >= longWord {
		w.longWords.add(word)
		if w.topic.has(word) {
			w.onTopic += weight
		}
	}
	w.words++
	w.last = word
	w.hash = mix(w.hash, word)
}

func (w *wordReader) letter(r rune) {
	if w.letters == 0 {
		w.word = mix(hashStart, wordSalt)
	}
	w.word = mix(w.word, uint32(r))
	w.letters++
	w.ending = endsInLetter
}

// read takes in more text and returns its weight.
func (w *wordReader) read(text string) (weight int32) {
	for _, r := range text {
		switch {
		case r >= 'a' && r <= 'z':
			w.letter(r)
		case isSpace(r):
			w.endWord()
			continue
		case r >= 'A' && r <= 'Z':
			w.letter(r | 0x20)
		case r >= '0' && r <= '9':
			w.digit(r)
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

func isSpace(r rune) bool {
	const lastSpace = '\u3000'
	if r < utf8.RuneSelf {
		return r <= ' '
	}
	return r <= lastSpace && unicode.IsSpace(r)
}

// digit makes all numbers of one length the same word. The block's hash still tells them apart.
func (w *wordReader) digit(r rune) {
	w.digits++
	w.letter('0')
	w.hash = mix(w.hash, uint32(r))
	w.ending = endsInDigit
}

// other takes in a character beyond ASCII.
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

// mark takes in punctuation or a symbol.
func (w *wordReader) mark(r rune) {
	w.endWord()
	switch r {
	case '.', '。', '!', '！', '।', '؟':
		if w.previous == '.' {
			w.ending = endsInEllipsis
			return
		}
		w.stops++
		w.ending = endsInStop
	case '?', '？':
		w.stops++
		w.ending = endsInQuestion
	case ',', '，', '、', ';', '；', '،':
		w.commas++
		w.ending = endsInSymbol
	case ':', '：':
		w.colons += int32(flag(!dom.IsDigit(w.previous))) // not in a time of day
		w.ending = endsInColon
		w.add(mix(hashStart, ':'), 0)
	case '…':
		w.ending = endsInEllipsis
	case '"', '\'', '”', '“', '’', ')', '）', '」', '«', ']', '-':
		// A closing mark leaves the ending as it was.
	default:
		w.currency = w.currency || dom.IsCurrencySign(r)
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
