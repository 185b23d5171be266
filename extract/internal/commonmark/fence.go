package commonmark

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

func (b *builder) codeBlock(n *ast.CodeBlock) {
	language, caption := readInfo(n.Info.Value(b.src))
	if caption != "" {
		b.add(dom.New(atom.P, dom.New(atom.Code, dom.NewText(caption))))
	}
	b.fence(strings.TrimSuffix(n.Value.Str(b.src), "\n"), language)
}

func (b *builder) fence(code, language string) {
	if isBlank(code) {
		return
	}
	pre := dom.New(atom.Pre, dom.NewText(code))
	dom.SetAttr(pre, "data-lang", language)
	b.fences++
	b.add(pre)
	b.exact = append(b.exact, pre)
}

// readInfo returns the language after a fence's opening, and the name of the file or tab that it gives, as in
// `js title="a.js"`, `js{4} [a.js]` and `js a.js theme={null}`.
func readInfo(info string) (language, caption string) {
	const maxInfo = 500
	info = strings.TrimLeft(info[:min(len(info), maxInfo)], "{. ")
	language = wordAt(info, "+#._-")
	rest := info[len(language):]
	if strings.HasPrefix(rest, "=") { // it has attributes alone
		language, rest = "", info
	}
	if _, named, found := strings.Cut(rest, " ["); found {
		caption, _, _ = strings.Cut(named, "]")
		return language, caption
	}
	if path, found := strings.CutPrefix(rest, ":"); found && strings.Contains(path, ".") {
		rest = " " + path
	} else if language != "" { // options that touch the language, as in "js:line-numbers" and "rust,ignore"
		_, rest, _ = strings.Cut(rest, " ")
	}
	return language, captionOf(rest)
}

// captionOf returns the attributes that name a block of code, or else its words that are not switches.
func captionOf(options string) string {
	var words []string
	for options = strings.TrimSpace(options); options != ""; options = strings.TrimSpace(options) {
		word, rest, _ := strings.Cut(options, " ")
		if strings.Contains(word, "=") {
			a, after, ok := scanAttribute(options)
			if ok && namesCode(a.key) {
				return a.value
			}
			if ok {
				rest = after
			}
		} else if !isSwitch(word) {
			words = append(words, word)
		}
		options = rest
	}
	return strings.Join(words, " ")
}

func namesCode(key string) bool {
	switch strings.ToLower(key) {
	case "title", "filename", "file", "name", "label", "tab", "package":
		return true
	}
	return false
}

func isSwitch(word string) bool {
	switch word {
	case "showLineNumbers", "lineNumbers", "lines", "copy", "wrap", "expandable", "switcher", "twoslash", "live",
		"noInline", "npm2yarn", "terminal":
		return true
	}
	return strings.ContainsAny(word[:1], "{}:") || strings.HasSuffix(word, "}")
}
