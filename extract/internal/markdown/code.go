package markdown

import "strings"

func (w *writer) fence(b Block) {
	text := w.text[b.From:b.To]
	ticks := strings.Repeat("`", max(3, longestRun(text, '`')+1))
	// An indented fence holds the same code, and none of its lines starts as a note does.
	if len(w.prefix) == 0 && holdsNoteLine(text) {
		w.write(" ")
		w.prefix = append(w.prefix, ' ')
	}
	w.write(ticks)
	w.write(safeLanguage(w.body.languages[b.detail]))
	lineEnd := b.From - 1
	for line := range strings.SplitSeq(text, "\n") {
		if line == "" {
			w.blankLine()
		} else {
			w.newLine()
			w.write(withoutImages(line))
		}
		lineEnd += len(line) + 1
		if w.givesUpAt(lineEnd) {
			return
		}
	}
	w.newLine()
	w.write(ticks)
}

func safeLanguage(name string) string {
	const maxLanguage = 24
	if len(name) > maxLanguage {
		return ""
	}
	for i := range len(name) {
		if !isWordByte(name[i]) && strings.IndexByte("+#._-", name[i]) < 0 {
			return ""
		}
	}
	return name
}

// withoutImages escapes each "![" that has "](" after it in a line of code. That would be an image to
// a reader who misjudged where the code ends. Nothing else in code is ever changed.
func withoutImages(line string) string {
	if !strings.Contains(line, "![") {
		return line
	}
	closer := max(0, strings.LastIndex(line, "]("))
	return escapeImages(line[:closer]) + line[closer:]
}

func escapeImages(code string) string { return strings.ReplaceAll(code, "![", `!\[`) }

func (w *writer) codeSpan(p piece) {
	ticks := strings.Repeat("`", longestRun(p.text, '`')+1)
	pad := ""
	if strings.HasPrefix(p.text, "`") || strings.HasSuffix(p.text, "`") {
		pad = " "
	}
	if w.before() == '`' { // two runs of backticks would become one
		w.write(" ")
	}
	code := p.text
	if w.inRow {
		code = strings.ReplaceAll(code, "|", `\|`)
	}
	if closerFollows := w.lastCloser >= p.end; closerFollows {
		code = escapeImages(code)
	} else {
		code = withoutImages(code)
	}
	for _, part := range [...]string{ticks, pad, code, pad, ticks} {
		w.write(part)
	}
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
		case startsWithTrigger(rest), rest == `\`: // a last backslash would escape the closing dollar
			w.write(rest[:1])
			w.write(" ")
		default:
			w.write(rest[:1])
		}
	}
	w.write(dollars)
}

func longestRun(s string, c byte) int {
	longest := 0
	for {
		start := strings.IndexByte(s, c)
		if start < 0 {
			return longest
		}
		rest := strings.TrimLeft(s[start:], string(c))
		longest = max(longest, len(s)-start-len(rest))
		s = rest
	}
}
