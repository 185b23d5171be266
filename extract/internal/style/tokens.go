package style

import (
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"webfetch/extract/internal/dom"
)

// tokenizer reads the few pieces of CSS that turn out to matter. Its tokens are parts of its source.
type tokenizer struct {
	source string
	lexer  *css.Lexer
	kind   css.TokenType // ErrorToken at the end
	start  int
	end    int
}

func tokenize(source string) *tokenizer {
	// The spare byte is for the lexer's end mark.
	input := parse.NewInputBytes(append(make([]byte, 0, len(source)+1), source...))
	t := &tokenizer{source: source, lexer: css.NewLexer(input)}
	t.next()
	return t
}

func (t *tokenizer) next() {
	for {
		kind, text := t.lexer.Next()
		t.kind, t.start, t.end = kind, t.end, min(t.end+len(text), len(t.source))
		if kind != css.CommentToken {
			return
		}
	}
}

func (t *tokenizer) text() string { return t.source[t.start:t.end] }

// component returns the current token, with all of the group that it may open, and moves past it.
func (t *tokenizer) component() string {
	start := t.start
	for depth := 0; ; {
		switch t.kind {
		case css.FunctionToken, css.LeftParenthesisToken, css.LeftBracketToken:
			depth++
		case css.RightParenthesisToken, css.RightBracketToken:
			depth--
		}
		end := t.end
		if t.next(); depth <= 0 || t.kind == css.ErrorToken {
			return t.source[start:end]
		}
	}
}

// maxWords bounds the memory for a value. Those that matter have a handful.
const maxWords = 1024

// words cuts a value into its components, such as "0", "/" and "scale(1, 2)".
func words(value string) []string {
	if len(value) < maxWords && isPlain(value) {
		return strings.Fields(value)
	}
	found := make([]string, 0, 4)
	for t := tokenize(value); t.kind != css.ErrorToken && len(found) < maxWords; {
		switch t.kind {
		case css.WhitespaceToken:
			t.next()
		case css.IdentToken, css.DimensionToken:
			found = append(found, strings.ToLower(unescape(t.component())))
		default:
			found = append(found, t.component())
		}
	}
	return found
}

// isPlain reports whether spaces alone part the tokens of value.
func isPlain(value string) bool {
	for _, c := range []byte(value) {
		if c >= 0x80 || !isNameByte(c) && c != ' ' && c != '.' && c != '%' && c != '#' {
			return false
		}
	}
	return true
}

// lower is strings.ToLower, at a third of the cost for the usual text that has no capitals.
func lower(s string) string {
	for _, c := range []byte(s) {
		if c-'A' < 26 {
			return strings.ToLower(s)
		}
	}
	return s
}

// call takes "name(inside)" apart. The name of a bare group is "".
func call(word string) (name, inside string, ok bool) {
	name, inside, ok = strings.Cut(word, "(")
	return name, strings.TrimSuffix(inside, ")"), ok
}

// arguments returns the words inside a function, without their separators.
func arguments(inside string) []string {
	all := words(inside)
	kept := all[:0]
	for _, word := range all {
		if word != "," && word != "/" {
			kept = append(kept, word)
		}
	}
	return kept
}

// unescape resolves the escapes in a name: `md\:block`, `n\6f ne`.
func unescape(name string) string {
	var b strings.Builder
	for {
		at := strings.IndexByte(name, '\\')
		if at < 0 {
			return b.String() + name
		}
		meant, length := escapeAt(name[at:])
		b.WriteString(name[:at])
		b.WriteString(meant)
		name = name[at+length:]
	}
}

// escapeAt reads the escape that s starts with.
func escapeAt(s string) (meant string, length int) {
	const maxHexDigits = 6
	for length = 1; length < len(s) && length <= maxHexDigits && (s[length]-'0' < 10 || (s[length]|0x20)-'a' < 6); {
		length++
	}
	if length == 1 {
		length = min(2, len(s))
		return s[1:length], length
	}
	code, _ := strconv.ParseInt(s[1:length], 16, 32)
	if length < len(s) && dom.IsSpace(s[length]) {
		length++
	}
	return string(rune(code)), length
}

// dimension takes "1.5em" apart.
func dimension(word string) (number float32, unit string, ok bool) {
	end := parse.Number([]byte(word))
	if end == 0 {
		return 0, "", false
	}
	n, err := strconv.ParseFloat(word[:end], 32)
	return float32(n), word[end:], err == nil
}

// The window for which a page is judged, and the browser's own font size, in pixels.
const (
	screenWidth     = 1280
	screenHeight    = 800
	defaultFontSize = 16
)

// pixels converts a length. Percentages are of whole.
func pixels(word string, whole float32) (float32, bool) {
	n, unit, ok := dimension(word)
	switch unit {
	case "", "px":
	case "%":
		n *= whole / 100
	case "em", "rem", "pc":
		n *= defaultFontSize
	case "ex", "ch":
		n *= defaultFontSize / 2
	case "pt":
		n *= 96.0 / 72
	case "in":
		n *= 96
	case "cm":
		n *= 96 / 2.54
	case "mm":
		n *= 96 / 25.4
	case "vw", "vmax", "dvw":
		n *= screenWidth / 100.0
	case "vh", "vmin", "dvh":
		n *= screenHeight / 100.0
	default:
		return 0, false
	}
	return n, ok
}
