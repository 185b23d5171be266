package commonmark

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// moduleParser reads the import and export statements of MDX.
type moduleParser struct{ markupParser }

func (moduleParser) Trigger() []byte             { return []byte("ie") }
func (moduleParser) CanInterruptParagraph() bool { return false }

func (p moduleParser) Open(parent ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, start := p.line(reader)
	size := 0
	switch {
	case parent.Parent() != nil:
	case isImport(line):
		size = p.importSize(p.text[start:])
	case isExport(line):
		size = p.exportSize(p.text[start:])
	}
	if size == 0 {
		return nil, parser.NoChildren
	}
	p.mdxEnd = len(p.text)
	return p.open(&markupBlock{end: start + size, isModule: true}, reader)
}

func isImport(line string) bool { return strings.HasPrefix(line, "import ") }

func isExport(line string) bool {
	rest, found := strings.CutPrefix(line, "export ")
	switch wordAt(rest, "") {
	case "const", "let", "var", "function", "async", "default":
		return found && strings.ContainsAny(rest, "=({")
	}
	return false
}

// importSize returns the size of the statement that s starts with, or 0 if it is a sentence.
func (m *meter) importSize(s string) int {
	const maxImport = 2000
	head := s[:min(len(s), maxImport)]
	m.spend(0, len(head))
	quote := strings.IndexAny(head, `"'`)
	if quote < 0 {
		return 0
	}
	names := strings.TrimSpace(head[:quote])
	endsInFrom := names == "import" || strings.HasSuffix(names, " from")
	if !endsInFrom || strings.Contains(names, "\n\n") {
		return 0
	}
	path, _, _ := strings.Cut(head[quote:], "\n")
	if bare := strings.TrimRight(path, "; "); unquote(bare) == bare {
		return 0
	}
	return quote + len(path)
}

// exportSize returns the size of s up to a blank line outside braces and strings, or 0 if a brace stays open.
func (m *meter) exportSize(s string) int {
	at := 0
	for at < len(s) && !strings.HasPrefix(s[at:], "\n\n") {
		size, ok := 1, true
		switch s[at] {
		case '{':
			size, ok = skipBrackets(s[at:])
		case '"', '\'', '`':
			size = stringSize(s[at:])
		}
		m.spend(0, size)
		if !ok {
			return 0
		}
		at += size
	}
	return at
}
