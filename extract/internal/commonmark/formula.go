package commonmark

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// formulaAttribute marks a code span as TeX. Its value is the type of the script element that holds such TeX in HTML.
const formulaAttribute = "formula"

// formulaParser reads TeX between dollars, which as prose would lose its backslashes, and its "_" and "*" to emphasis.
type formulaParser struct{}

func (formulaParser) Trigger() []byte { return []byte("$") }

func (formulaParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	var tex []byte
	kind := "math/tex"
	if bytes.HasPrefix(line, []byte("$$")) {
		tex, kind = displayed(block), "math/tex; mode=display"
	} else if size := inlineLength(line); size > 0 {
		tex = line[1 : size-1]
		block.Advance(size)
	}
	if len(tex) == 0 || bytes.ContainsRune(tex, '`') || bytes.Contains(tex, []byte("</")) || bytes.Contains(tex, []byte("<!")) {
		return nil
	}
	node := ast.NewCodeSpan(text.NewMultiLineValueFromString(string(tex), text.IdentityDecoder))
	node.SetAttribute(formulaAttribute, text.NewMultiLineValueFromString(kind, text.IdentityDecoder))
	return node
}

// inlineLength returns the length of the formula that line starts with, or 0. Prices are told from it as
// pandoc does: no space inside either dollar, and no digit after the second.
func inlineLength(line []byte) int {
	end := 1 + bytes.IndexByte(line[1:], '$')
	if end < 2 || line[1] == ' ' || line[end-1] == ' ' || line[end-1] == '\\' || end+1 < len(line) && line[end+1]-'0' < 10 ||
		!bytes.ContainsAny(line[:end], `\^_*`) || bytes.Contains(line[:end], []byte("](")) {
		return 0
	}
	return end + 1
}

// displayed reads up to the closing "$$", over as many lines of the paragraph as it takes.
func displayed(block text.Reader) (tex []byte) {
	for block.Advance(2); ; block.AdvanceLine() {
		line, _ := block.PeekLine()
		if len(line) == 0 {
			return nil
		}
		last, _, closed := bytes.Cut(line, []byte("$$"))
		if tex = append(tex, last...); closed {
			block.Advance(len(last) + 2)
			return tex
		}
	}
}
