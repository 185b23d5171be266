package commonmark

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// formula is TeX.
type formula struct {
	*ast.RawHTML
	tex         string
	isDisplayed bool
}

// formulaParser reads TeX between dollars, which as prose would lose its backslashes, and its "_" and "*" to emphasis.
type formulaParser struct{}

func (formulaParser) Trigger() []byte { return []byte("$") }

func (formulaParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	isDisplayed := bytes.HasPrefix(line, []byte("$$"))
	var tex []byte
	if isDisplayed {
		tex = displayed(block)
	} else {
		tex = inline(block)
	}
	if len(tex) == 0 || bytes.ContainsRune(tex, '`') || bytes.Contains(tex, []byte("</")) {
		return nil
	}
	return &formula{ast.NewRawHTML(text.MultiLineValue{}), string(tex), isDisplayed}
}

// inline reads the TeX between single dollars, if any. Prices are told from it as pandoc does:
// no space inside either dollar, and no digit after the second.
func inline(block text.Reader) []byte {
	line, _ := block.PeekLine()
	tex, after, isClosed := bytes.Cut(line[1:], []byte("$"))
	if !isClosed || len(tex) == 0 {
		return nil
	}
	last := tex[len(tex)-1]
	isTight := tex[0] != ' ' && last != ' ' && last != '\\'
	startsPrice := len(after) > 0 && after[0]-'0' < 10
	needsCare := bytes.ContainsAny(tex, `\^_*`) && !bytes.Contains(tex, []byte("]("))
	if !isTight || startsPrice || !needsCare {
		return nil
	}
	block.Advance(len(line) - len(after))
	return tex
}

// displayed reads up to the closing "$$", over as many lines of the paragraph as it takes.
func displayed(block text.Reader) (tex []byte) {
	for block.Advance(2); ; block.AdvanceLine() {
		line, _ := block.PeekLine()
		if len(line) == 0 {
			return nil
		}
		last, _, closed := bytes.Cut(line, []byte("$$"))
		tex = append(tex, last...)
		if closed {
			block.Advance(len(last) + 2)
			return tex
		}
	}
}
