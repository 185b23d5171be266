package embedded

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/commonmark"
	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/literal"
)

// passage is a text from the data, as markup that has yet to be parsed and normalised like any page's.
type passage struct {
	markup, text string
	weight       int
	isBody       bool // its field is named as the thing itself, and not as a description of it
}

func newPassage(markup string) passage {
	text := textOfMarkup(markup)
	return passage{markup: markup, text: text, weight: dom.Weight(text)}
}

func (p passage) isEmpty() bool { return p.weight == 0 }

// isProse tells words from an address, a token or a key.
func (p passage) isProse() bool {
	text := strings.TrimSpace(p.text)
	return strings.ContainsAny(text, " \n") || strings.ContainsFunc(text, dom.Unspaced)
}

func (p passage) isCutOff() bool {
	return strings.HasSuffix(p.text, "...") || strings.HasSuffix(p.text, "…")
}

// minArticle is the weight of two paragraphs.
const minArticle = 500

// isArticle reports whether p is some paragraphs, and mostly that.
func (p passage) isArticle() bool {
	const minParagraph = 100
	inParagraphs := 0
	for line := range strings.Lines(p.text) {
		if weight := dom.Weight(line); weight >= minParagraph && strings.ContainsAny(line, ".。।!?！？") {
			inParagraphs += weight
		}
	}
	return inParagraphs >= minArticle && 3*inParagraphs >= p.weight
}

// passageOf reads a string in whichever format it is in, or a tree of rich text.
func (r *reader) passageOf(v *literal.Value) passage {
	if v.IsContainer() {
		r.said = map[string]bool{}
		if p := newPassage(r.rich(v, r.settingOf(v, amongData))); !p.isEmpty() || r.roles(v) != prose {
			return p
		}
	}
	if v.Kind != literal.String && !v.IsContainer() {
		return passage{}
	}
	return newPassage(r.markupOf(v.Text))
}

// markupOf returns a string of HTML, markdown or plain text as HTML.
func (r *reader) markupOf(text string) string {
	if !r.spendOnText(text) {
		return ""
	}
	text = strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))
	if !strings.Contains(text, "<") && strings.Contains(text, "&lt;/") { // HTML that was escaped once more
		text = html.UnescapeString(text)
	}
	lower := strings.ToLower(text)
	hasBlocks := dom.ContainsAny(lower, "</p>", "<p>", "</div>", "</section>", "</li>", "<br", "</h2>", "</td>")
	if hasBlocks && strings.HasPrefix(text, "<") {
		return text
	}
	if isMarkdown(text) && r.spendOnMarkdown(text) {
		if page, err := commonmark.Read(r.ctx, []byte(text), false); err == nil {
			return r.innerMarkup(page.Body)
		}
	}
	switch {
	case hasBlocks:
		return text
	case dom.ContainsAny(lower, "</a>", "</span>", "</b>", "</i>", "</em>", "</strong>"):
		return paragraphs(text)
	}
	return paragraphs(html.EscapeString(html.UnescapeString(text)))
}

// innerMarkup writes a tree out again, with its formulas as a page would have them.
func (r *reader) innerMarkup(body *html.Node) string {
	for n := range body.Descendants() {
		if n.DataAtom == atom.Math {
			dom.Rename(n, atom.Script)
			dom.SetAttr(n, "type", "math/tex; mode="+strings.Replace(dom.Attr(n, "display"), "block", "display", 1))
		}
	}
	var markup strings.Builder
	for n := range body.ChildNodes() {
		_ = html.Render(&markup, n) // it fails only on nodes that no parser makes
	}
	r.spendOnText(markup.String())
	return markup.String()
}

func isMarkdown(text string) bool {
	return strings.HasPrefix(text, "# ") || strings.Count(text, "**") >= 2 || strings.Count(text, "`") >= 2 ||
		dom.ContainsAny(text, "## ", "$$", "](http", "](/", "|--", "| --", "|:-", "\n\n- ", "\n\n* ")
}

// paragraphs keeps the lines of a text, as a page does that shows it with white-space: pre-wrap.
func paragraphs(markup string) string {
	markup = strings.ReplaceAll(markup, "\n\n", "</p><p>")
	return "<p>" + strings.ReplaceAll(markup, "\n", "<br>") + "</p>"
}

// textOfMarkup is good enough to weigh and compare by. What a visitor would see of it is decided later.
func textOfMarkup(markup string) string {
	var text strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(markup))
	isCode := false
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken && !isCode {
			text.Write(tokens.Text())
		}
		name, _ := tokens.TagName()
		tag := html.Node{DataAtom: atom.Lookup(name)}
		isCode = kind == html.StartTagToken && dom.Is(atom.Style, atom.Script)(&tag)
		if dom.IsBlock(&tag) {
			text.WriteByte('\n')
		}
	}
	return strings.TrimSpace(text.String())
}

// element returns markup inside a tag.
func element(tag, markup string) string { return "<" + tag + ">" + markup + "</" + tag + ">" }

// link returns text as a link, if it has an address.
func link(text, address string) string {
	if address == "" {
		return html.EscapeString(text)
	}
	return `<a href="` + html.EscapeString(address) + `">` + html.EscapeString(text) + "</a>"
}
