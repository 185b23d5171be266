package markdown

import (
	"strings"

	"webfetch/extract/internal/dom"
)

func (w *writer) fence(b Block) {
	text := w.text[b.From:b.To]
	marks := strings.Repeat("`", max(3, longestRun(text, '`')+1))
	// An indented fence holds the same code, and none of its lines starts as a note does.
	if len(w.prefix) == 0 && holdsNoteLine(text) {
		w.write(" ")
		w.prefix = append(w.prefix, ' ')
	}
	w.write(marks)
	w.write(safeLanguage(w.body.languages[b.detail]))
	at := b.From
	for line := range strings.SplitSeq(text, "\n") {
		if line == "" {
			w.blankLine()
		} else {
			w.newLine()
			w.exact(line, strings.Contains(line, "!["), false)
		}
		if at += len(line) + 1; w.over(at - 1) {
			return
		}
	}
	w.newLine()
	w.write(marks)
}

func safeLanguage(name string) string {
	const maxLanguage = 24
	if len(name) > maxLanguage || strings.ContainsFunc(name, func(r rune) bool { return r > '~' || !isWordByte(byte(r)) && !strings.ContainsRune("+#._-", r) }) {
		return ""
	}
	return name
}

// exact writes code on one line. It changes only a "![" that has "](" after it, here or later on
// the line, which would be an image to a reader who misjudged where code ends.
func (w *writer) exact(code string, mayHoldImage, closerFollows bool) {
	if mayHoldImage {
		end := len(code)
		if !closerFollows {
			end = max(0, strings.LastIndex(code, "]("))
		}
		code = strings.ReplaceAll(code[:end], "![", `!\[`) + code[end:]
	}
	w.write(code)
}

func (w *writer) codeSpan(p piece) {
	ticks, pad := "`", ""
	if strings.IndexByte(p.text, '`') >= 0 {
		ticks = strings.Repeat("`", longestRun(p.text, '`')+1)
		if p.text[0] == '`' || p.text[len(p.text)-1] == '`' {
			pad = " "
		}
	}
	if w.before() == '`' { // two runs of backticks would become one
		w.write(" ")
	}
	code := p.text
	if w.inRow {
		code = strings.ReplaceAll(code, "|", `\|`)
	}
	w.write(ticks)
	w.write(pad)
	w.exact(code, w.guarded, w.lastCloser >= p.end)
	w.write(pad)
	w.write(ticks)
}

// formula breaks up what markdown would read as a tag, a link or code, by spaces and synonyms that TeX ignores.
func (w *writer) formula(p piece) {
	dollars := "$"
	if p.form == displayFormula {
		dollars = "$$"
	}
	w.write(dollars)
	for i := 0; i < len(p.text); i++ {
		switch rest := p.text[i:]; {
		case rest[0] == '`':
			w.write("‘")
		case w.inRow && strings.HasPrefix(rest, `\|`):
			w.write(`\Vert `)
			i++
		case w.inRow && rest[0] == '|':
			w.write(`\|`)
		default:
			if w.write(rest[:1]); startsWithTrigger(rest) || rest == `\` {
				w.write(" ")
			}
		}
	}
	w.write(dollars)
}

// mustBeProse reports whether renderers disagree on where code or a formula would end in this place.
func (w *writer) mustBeProse(p piece) bool {
	if p.form != codeSpan {
		return p.target != "" && strings.ContainsAny(p.text, "[]")
	}
	return w.noCode && isLive(p.text) || w.inRow && strings.Contains(p.text, `\|`) || p.target != "" && dom.ContainsAny(p.text, "`", "]:")
}

func longestRun(s string, c byte) int {
	longest := 0
	for {
		i := strings.IndexByte(s, c)
		if i < 0 {
			return longest
		}
		rest := strings.TrimLeft(s[i:], string(c))
		longest, s = max(longest, len(s)-i-len(rest)), rest
	}
}
