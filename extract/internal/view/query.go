package view

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"webfetch/extract/internal/dom"
)

// maxTerms bounds the work of a search, since each term reads the whole page.
const maxTerms = 96

// termKind is what a term is of the query.
type termKind uint8

const (
	aWord      termKind = iota // or a pair of characters, in writing without spaces
	aPhrase                    // several words as they were asked, or a name with its punctuation
	aCharacter                 // one ideograph of a longer word, which is no match by itself
)

// query is what was asked, in the spelling that a page is searched in.
type query struct {
	text  string
	words []string // those that say something; a run of writing without spaces is one
	terms []term
}

// term is something to look for, in lower case.
type term struct {
	word string
	stem string // the start that its other forms share
	kind termKind
	from int // the index among the query's words, for aWord
}

func parseQuery(asked string) query {
	q := query{text: trimPunctuation(dom.Squeeze(withoutAccents(dom.Visible(asked))))}
	lower := lowerCase(q.text)
	all := wordsOf(withoutAsking(lower))
	telling := slices.DeleteFunc(slices.Clone(all), isSlight)
	if len(telling) == 0 {
		telling = all
	}
	for _, word := range telling {
		q.addWord(word)
	}
	if len(all) == 0 {
		q.addWord(lower) // an operator, or a sign
	}
	q.addPhrases(lower, all)
	for _, r := range strings.Join(q.words, "") {
		if unicode.Is(unicode.Han, r) && !isSlight(string(r)) {
			q.addExact(string(r), aCharacter)
		}
	}
	return q
}

// addWord adds a word, or the pairs of characters in a run of writing without spaces.
func (q *query) addWord(word string) {
	known := len(q.terms)
	switch runes := []rune(word); {
	case len(runes) > 1 && isPaired(runes[0]):
		for i := 1; i < len(runes); i++ {
			pair := string(runes[i-1 : i+1])
			q.add(term{word: pair, stem: pair, from: len(q.words)})
		}
	case word != "":
		q.add(term{word: word, stem: stemOf(word), from: len(q.words)})
	}
	if len(q.terms) > known {
		q.words = append(q.words, word)
	}
}

// addPhrases adds the whole query, its names such as "os.path", and each two of its words that stand side by side.
func (q *query) addPhrases(whole string, words []string) {
	q.addExact(whole, aPhrase)
	for field := range strings.FieldsSeq(whole) {
		if name := trimPunctuation(field); !isSlight(name) {
			q.addExact(name, aPhrase)
		}
	}
	for _, unspaced := range q.words {
		q.addExact(unspaced, aPhrase) // any other word is known already
	}
	for i := 1; i < len(words); i++ {
		if !isSlight(words[i-1]) && !isSlight(words[i]) {
			q.addExact(words[i-1]+" "+words[i], aPhrase)
		}
	}
}

func (q *query) addExact(text string, kind termKind) { q.add(term{word: text, stem: text, kind: kind}) }

func (q *query) add(t term) {
	isKnown := slices.ContainsFunc(q.terms, func(known term) bool { return known.word == t.word })
	if t.word != "" && !isKnown && len(q.terms) < maxTerms {
		q.terms = append(q.terms, t)
	}
}

// trimPunctuation removes what belongs to the sentence and not to a name, unless that is all there is.
func trimPunctuation(s string) string {
	trimmed := strings.TrimSuffix(s, "()")
	trimmed = strings.TrimLeft(trimmed, "\"'`“‘「")
	trimmed = strings.TrimRight(trimmed, "\"'`”」?？.。,，:：;")
	if trimmed == "" {
		return s
	}
	return trimmed
}

// withoutAsking blanks the words that make a Chinese sentence a question, unless they are all of it.
func withoutAsking(text string) string {
	// In simplified and traditional characters. Each stands before any that it holds.
	const asking = `请问 請問 为什么 為什麼 為甚麼 什么时候 什麼時候 是什么 是什麼 什么 什麼 甚麼 怎么样 怎麼樣 怎么 怎麼
		怎样 怎樣 如何 为何 為何 何时 何時 多少 哪一个 哪一個 哪一 哪个 哪個 哪些 哪里 哪裡 哪裏 是谁 是誰 谁 誰 是否 吗 嗎 呢`
	for word := range strings.FieldsSeq(asking) {
		if without := strings.ReplaceAll(text, word, " "); !dom.Blank(without) {
			text = without
		}
	}
	return text
}

// wordsOf cuts text at all but letters and digits, and where writing without spaces starts or ends.
func wordsOf(text string) (words []string) {
	parts := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) }
	for rest := range strings.FieldsFuncSeq(text, parts) {
		for rest != "" {
			first, _ := utf8.DecodeRuneInString(rest)
			end := strings.IndexFunc(rest, func(r rune) bool { return isPaired(r) != isPaired(first) })
			if end < 0 {
				end = len(rest)
			}
			words = append(words, rest[:end])
			rest = rest[end:]
		}
	}
	return words
}

// isSlight reports whether a word only holds a question together. How common a word is on the page
// does not tell: a manual seldom says "how" or "I".
func isSlight(word string) bool {
	switch word {
	case "a", "an", "the", "this", "that", "these", "those", "there", "any", "some", "much", "many",
		"is", "are", "was", "were", "be", "been", "am", "do", "does", "did", "has", "have", "had",
		"can", "could", "should", "will", "would",
		"how", "what", "which", "who", "whom", "whose", "when", "where", "why",
		"i", "me", "my", "we", "our", "you", "your", "it", "its", "they", "their", "s", "t",
		"to", "of", "in", "on", "at", "for", "by", "from", "as", "with", "about", "and", "or", "if",
		"的", "了", "是", "在", "和", "我":
		return true
	}
	return false
}
