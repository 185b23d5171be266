package literal

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// token is a token of the lexer. Its text is part of the source.
type token struct {
	kind js.TokenType
	text string
}

// tokens gives the tokens of a script without white space and comments, and with the semicolons that it leaves out.
// After the end, or a fault, it gives only js.ErrorToken: the lexer reads the whole source again to word each error.
type tokens struct {
	source  string
	input   *parse.Input
	lexer   *js.Lexer
	last    js.TokenType
	waiting token // follows a semicolon that was put in
	stopped bool
}

func newTokens(source string) tokens {
	withRoomForEnd := append(make([]byte, 0, len(source)+1), source...)
	input := parse.NewInputBytes(withRoomForEnd)
	return tokens{source: source, input: input, lexer: js.NewLexer(input)}
}

func (t *tokens) next() token {
	next := t.waiting
	t.waiting = token{}
	if next.text == "" {
		var onNewLine bool
		next, onNewLine = t.lex()
		mayEndStatement := t.last == js.CloseBraceToken || onNewLine && endsValue(t.last)
		if mayEndStatement && js.IsIdentifierName(next.kind) {
			t.waiting = next
			next = token{kind: js.SemicolonToken}
		}
	}
	t.last = next.kind
	return next
}

func (t *tokens) lex() (next token, onNewLine bool) {
	for !t.stopped {
		kind, text := t.lexer.Next()
		isSlash := kind == js.DivToken || kind == js.DivEqToken
		if isSlash && !endsValue(t.last) {
			kind, text = t.lexer.RegExp()
		}
		switch kind {
		case js.WhitespaceToken, js.CommentToken:
		case js.LineTerminatorToken, js.CommentLineTerminatorToken:
			onNewLine = true
		case js.ErrorToken:
			t.stopped = true
		default:
			end := min(t.input.Offset(), len(t.source))
			return token{kind, t.source[max(0, end-len(text)):end]}, onNewLine
		}
	}
	return token{kind: js.ErrorToken}, false
}

func (t *tokens) isAtColon() bool { return t.input.Peek(0) == ':' }

// endsValue reports whether a slash after such a token divides, where otherwise it would start a regular expression.
func endsValue(kind js.TokenType) bool {
	switch kind {
	case js.CloseParenToken, js.CloseBracketToken, js.CloseBraceToken, js.IncrToken, js.DecrToken,
		js.StringToken, js.TemplateToken, js.TemplateEndToken, js.RegExpToken,
		js.ThisToken, js.TrueToken, js.FalseToken, js.NullToken:
		return true
	}
	return js.IsIdentifier(kind) || js.IsNumeric(kind)
}

// content returns a name as it is, and a string without its quotes and escapes.
func (t token) content() string {
	isQuoted := t.kind == js.StringToken || t.kind == js.TemplateToken
	if isQuoted && len(t.text) >= len(`""`) {
		return Unescape(t.text[1 : len(t.text)-1])
	}
	return t.text
}

// Unescape decodes the escapes of a JavaScript string.
func Unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	for {
		before, after, _ := strings.Cut(s, `\`)
		b.WriteString(before)
		if after == "" {
			return b.String()
		}
		r, size := escaped(after)
		s = after[size:]
		if utf16.IsSurrogate(r) && strings.HasPrefix(s, `\u`) {
			low, size := escaped(s[1:])
			r = utf16.DecodeRune(r, low)
			s = s[1+size:]
		}
		if r != noCharacter {
			b.WriteRune(r)
		}
	}
}

// noCharacter is what an escaped line end stands for.
const noCharacter = -1

// escaped reads what follows a backslash. It returns the character that is meant, and its length in s.
func escaped(s string) (r rune, size int) {
	if i := strings.IndexByte("ntrbfv0", s[0]); i >= 0 {
		return rune("\n\t\r\b\f\v\x00"[i]), 1
	}
	var digits string
	switch {
	case s[0] == '\n':
		return noCharacter, 1
	case strings.HasPrefix(s, "u{"):
		size = 1 + strings.IndexByte(s[:min(len(s), len("u{10FFFF}"))], '}')
		digits = strings.Trim(s[:size], "u{}")
	case s[0] == 'u' && len(s) >= len("u0000"):
		size = len("u0000")
		digits = s[1:size]
	case s[0] == 'x' && len(s) >= len("x00"):
		size = len("x00")
		digits = s[1:size]
	default:
		return utf8.DecodeRuneInString(s)
	}
	code, err := strconv.ParseUint(digits, 16, 21)
	if err != nil {
		return rune(s[0]), 1
	}
	return rune(code), size
}
