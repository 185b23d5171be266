package commonmark

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	gfm "github.com/yuin/goldmark/v2/extension/ast"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// The HTML may be this many times the size of its source, and this much more. Escaping and link definitions
// that are used many times could make it far larger.
const (
	maxGrowth  = 2
	spareBytes = 1 << 20
)

type htmlWriter struct {
	src, out []byte
	limit    int // of out
	isFull   bool
	escaper  *strings.Replacer
}

// Write and WriteString are the only places where the HTML grows.
func (w *htmlWriter) Write(p []byte) (int, error) { return w.WriteString(string(p)) }

func (w *htmlWriter) WriteString(s string) (int, error) {
	if w.isFull || len(w.out)+len(s) > w.limit {
		w.isFull = true
		return 0, ErrTooIntricate
	}
	w.out = append(w.out, s...)
	return len(s), nil
}

func (w *htmlWriter) raw(s string) { _, _ = w.WriteString(s) }

func (w *htmlWriter) text(s string) { _, _ = w.escaper.WriteString(w, s) }

func (w *htmlWriter) children(n ast.Node) {
	for c := n.FirstChild(); c != nil && !w.isFull; c = c.NextSibling() {
		w.node(c)
	}
}

func (w *htmlWriter) open(tag, key, value string) {
	w.raw("<" + tag)
	if value != "" {
		w.raw(" " + key + `="`)
		w.text(value)
		w.raw(`"`)
	}
	w.raw(">")
}

func (w *htmlWriter) element(tag, key, value string, n ast.Node) {
	w.open(tag, key, value)
	w.children(n)
	w.raw("</" + tag + ">")
}

func (w *htmlWriter) textElement(tag, key, value, text string) {
	w.open(tag, key, value)
	w.text(text)
	w.raw("</" + tag + ">")
}

// frontMatter writes the YAML that src may start with as code, and returns the rest.
func (w *htmlWriter) frontMatter(src []byte) []byte {
	rest, opened := bytes.CutPrefix(src, []byte("---\n"))
	matter, rest, closed := bytes.Cut(rest, []byte("\n---\n"))
	if key, _, found := bytes.Cut(matter, []byte(":")); !opened || !closed || !found || bytes.ContainsAny(bytes.TrimRight(key, " "), " \n") {
		return src
	}
	w.textElement("pre", "data-lang", "yaml", string(matter))
	return rest
}

func (w *htmlWriter) node(n ast.Node) {
	switch n := n.(type) {
	case *ast.Text:
		if w.text(n.Value.Value(w.src)); n.HardLineBreak() {
			w.raw("<br>")
		} else if n.SoftLineBreak() {
			w.raw("\n")
		}
	case *ast.Heading:
		w.heading(n)
	case *ast.CodeBlock:
		language, _ := n.Language(w.src)
		w.textElement("pre", "data-lang", language, "\n"+strings.TrimSuffix(n.Value.Str(w.src), "\n")) // the parser drops a first line end
	case *ast.CodeSpan:
		if kind, isFormula := n.Attribute(formulaAttribute); isFormula {
			w.raw(`<script type="` + kind.Str(nil) + `">` + n.Value.Str(nil) + "</script>")
		} else {
			w.textElement("code", "", "", n.Value.Value(w.src))
		}
	case *ast.List:
		if n.IsOrdered() {
			w.element("ol", "start", strconv.Itoa(n.Start), n)
		} else {
			w.element("ul", "", "", n)
		}
	case *ast.Link:
		w.element("a", "href", n.Destination.Value(w.src), n)
	case *ast.AutoLink:
		w.text(n.Label.Value(w.src)) // a bare address says the same once
	case *ast.ThematicBreak:
		w.raw("<hr>")
	case *ast.HTMLBlock:
		w.markup(n.Value.Str(w.src))
	case *ast.RawHTML:
		w.markup(n.Value.Str(w.src))
	case *gfm.TableHeader:
		w.element("thead", "", "", n)
	default:
		if tag := tagOf(n); tag != "" {
			w.element(tag, "", "", n)
		} else {
			w.children(n) // of an image, its description
		}
	}
}

func tagOf(n ast.Node) string {
	switch n.(type) {
	case *ast.Paragraph:
		return "p"
	case *ast.Blockquote:
		return "blockquote"
	case *ast.ListItem:
		return "li"
	case *ast.Emphasis:
		return "em"
	case *ast.Strong:
		return "strong"
	case *gfm.Strikethrough:
		return "del"
	case *gfm.Table:
		return "table"
	case *gfm.TableRow:
		return "tr"
	case *gfm.TableCell:
		return "td"
	}
	return ""
}

// heading takes a "{#name}" at its end for its id.
func (w *htmlWriter) heading(n *ast.Heading) {
	tag := "h" + strconv.Itoa(n.Level)
	w.open(tag, "", "")
	from := len(w.out)
	w.children(n)
	if at := bytes.LastIndex(w.out[from:], []byte("{#")); at > 0 && bytes.HasSuffix(w.out, []byte("}")) && !bytes.ContainsAny(w.out[from+at:], "< ") {
		id := string(w.out[from+at+2 : len(w.out)-1])
		w.out = append(w.out[:from+at], `<span id="`+id+`"></span>`...)
	}
	w.raw("</" + tag + ">")
}

// markup passes on the tags that documents use for layout. Any other is more likely a placeholder,
// a type's parameter or a component that holds a fact, and is kept as text.
func (w *htmlWriter) markup(source string) {
	for tokens := html.NewTokenizer(strings.NewReader(source)); ; {
		kind := tokens.Next()
		raw := string(tokens.Raw())
		name, _ := tokens.TagName()
		switch tag := atom.Lookup(name); {
		case kind == html.ErrorToken:
			w.text(raw)
			return
		case kind == html.TextToken:
			w.text(html.UnescapeString(raw))
		case kind == html.CommentToken:
		case kind == html.StartTagToken && (tag == atom.Script || tag == atom.Style) && strings.Contains(source, "</"):
			tokens.Next()
			tokens.Next()
		case isLayoutTag(tag) && (len(name) > 1 || strings.Contains(raw[:min(3, len(raw))], string(name))): // <B> is a type
			w.raw(raw)
		default:
			w.text(raw)
			tokens.NextIsNotRawText()
		}
	}
}

func isLayoutTag(tag atom.Atom) bool {
	switch tag {
	case atom.A, atom.B, atom.Strong, atom.I, atom.Em, atom.U, atom.S, atom.Del, atom.Ins, atom.Strike, atom.Mark, atom.Small, atom.Span, atom.Font,
		atom.Code, atom.Kbd, atom.Samp, atom.Tt, atom.Var, atom.Sub, atom.Sup, atom.Q, atom.Abbr, atom.Cite, atom.Ruby, atom.Rt, atom.Rp,
		atom.Br, atom.Wbr, atom.Img, atom.Picture:
		return true
	case atom.Body, atom.Address, atom.Form, atom.Dir, atom.Menu, atom.Dialog, atom.Header, atom.Main:
		return false
	}
	return dom.IsBlock(&html.Node{DataAtom: tag})
}
