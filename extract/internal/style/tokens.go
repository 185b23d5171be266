package style

import (
	"iter"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"webfetch/extract/internal/dom"
)

// tokenizer gives the library's tokens, less comments, as parts of their source.
type tokenizer struct {
	source     string
	kind       css.TokenType // of the token in hand; ErrorToken at the end
	start, end int

	lexer   css.Lexer
	input   []byte
	awaited []uint8 // the kinds of the brackets that would close the open groups
}

func tokenize(source string) *tokenizer {
	t := &tokenizer{}
	t.reset(source)
	return t
}

// reset starts on another source.
func (t *tokenizer) reset(source string) {
	t.input = append(t.input[:0], source...)
	t.input = append(t.input, 0) // room for the lexer's end mark, for which it would copy the input again
	t.lexer = *css.NewLexer(parse.NewInputBytes(t.input[:len(source)]))
	t.source = source
	t.end = 0
	t.next()
}

func (t *tokenizer) next() {
	for {
		kind, text := t.lexer.Next()
		t.kind = kind
		t.start = t.end
		t.end = min(t.end+len(text), len(t.source))
		if kind != css.CommentToken {
			return
		}
	}
}

func (t *tokenizer) atEnd() bool  { return t.kind == css.ErrorToken }
func (t *tokenizer) text() string { return t.source[t.start:t.end] }

// since returns the source from start up to the token in hand.
func (t *tokenizer) since(start int) string { return t.source[start:t.start] }

// tokenSet is a set of kinds of token.
type tokenSet uint64

const (
	comma      tokenSet = 1 << css.CommaToken
	semicolon  tokenSet = 1 << css.SemicolonToken
	leftBrace  tokenSet = 1 << css.LeftBraceToken
	rightBrace tokenSet = 1 << css.RightBraceToken
	endOfInput tokenSet = 1 << css.ErrorToken
	openers    tokenSet = 1<<css.FunctionToken | 1<<css.LeftParenthesisToken | 1<<css.LeftBracketToken | leftBrace
)

func (t *tokenizer) isAt(kinds tokenSet) bool { return kinds&(1<<(t.kind%64)) != 0 }

func (t *tokenizer) skipSpace() {
	for t.kind == css.WhitespaceToken {
		t.next()
	}
}

// skipTo moves to the first of the stops that is outside brackets, or to the end.
func (t *tokenizer) skipTo(stops tokenSet) {
	for !t.isAt(stops | endOfInput) {
		t.component()
	}
}

// component returns the token in hand, with all of the group that it may open, and moves past it.
func (t *tokenizer) component() string {
	start := t.start
	if t.isAt(openers) {
		t.skipToCloser()
	}
	text := t.source[start:t.end]
	t.next()
	return text
}

// skipToCloser moves from an opening bracket to the one that closes it, or to the end.
func (t *tokenizer) skipToCloser() {
	t.awaited = append(t.awaited[:0], closerOf(t.kind))
	for len(t.awaited) > 0 && !t.atEnd() {
		t.next()
		if last := len(t.awaited) - 1; uint8(t.kind) == t.awaited[last] {
			t.awaited = t.awaited[:last]
		} else if t.isAt(openers) {
			t.awaited = append(t.awaited, closerOf(t.kind))
		}
	}
}

func closerOf(opener css.TokenType) uint8 {
	switch opener {
	case css.LeftBraceToken:
		return uint8(css.RightBraceToken)
	case css.LeftBracketToken:
		return uint8(css.RightBracketToken)
	}
	return uint8(css.RightParenthesisToken)
}

// maxWords bounds the memory for a value. Those that matter have a handful.
const maxWords = 1024

// appendWords moves to one of the stops, and appends the components on the way in lower case.
func (t *tokenizer) appendWords(found []string, stops tokenSet) []string {
	for !t.isAt(stops|endOfInput) && len(found) < maxWords {
		switch t.kind {
		case css.WhitespaceToken:
			t.next()
		case css.IdentToken, css.DimensionToken:
			found = append(found, strings.ToLower(unescape(t.component())))
		case css.URLToken: // it may hold a whole picture, and only its being there counts
			found = append(found, "url()")
			t.next()
		default:
			found = append(found, strings.ToLower(t.component()))
		}
	}
	t.skipTo(stops)
	return found
}

// words cuts a value into its components, such as "0", "/" and "scale(1, 2)".
func words(value string) []string { return tokenize(value).appendWords(nil, 0) }

// commaSeparated yields the items of a list, empty ones too.
func commaSeparated(list string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for t := tokenize(list); ; t.next() {
			start := t.start
			t.skipTo(comma)
			if !yield(t.since(start)) || t.atEnd() {
				return
			}
		}
	}
}

// call takes "name(inside)" apart. The name of a bare group is "".
func call(word string) (name, inside string, ok bool) {
	name, inside, ok = strings.Cut(word, "(")
	return name, strings.TrimSuffix(inside, ")"), ok
}

// arguments returns what is inside a function of numbers, without the separators.
func arguments(inside string) []string {
	isSeparator := func(r rune) bool { return r == ',' || r == '/' || r <= ' ' }
	found := make([]string, 0, 4)
	for argument := range strings.FieldsFuncSeq(inside, isSeparator) {
		if len(found) == maxWords {
			break
		}
		found = append(found, argument)
	}
	return found
}

// unescape resolves the escapes in a name: `md\:block`, `n\6f ne`.
func unescape(name string) string {
	at := strings.IndexByte(name, '\\')
	if at < 0 {
		return name
	}
	var b strings.Builder
	for at >= 0 {
		meant, length := escapeAt(name[at:])
		b.WriteString(name[:at])
		b.WriteString(meant)
		name = name[at+length:]
		at = strings.IndexByte(name, '\\')
	}
	return b.String() + name
}

// escapeAt reads the escape that s starts with.
func escapeAt(s string) (meant string, length int) {
	const maxHexDigits = 6
	digits := s[1:min(len(s), 1+maxHexDigits)]
	digits = strings.TrimSuffix(digits, strings.TrimLeft(digits, "0123456789abcdefABCDEF"))
	if digits == "" {
		length = min(2, len(s))
		return s[1:length], length
	}
	code, _ := strconv.ParseInt(digits, 16, 32)
	length = 1 + len(digits)
	if length < len(s) && dom.IsSpace(s[length]) {
		length++
	}
	return string(rune(code)), length
}
