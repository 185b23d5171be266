package meta

import (
	"cmp"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

const (
	// maxBylineWeight is that of a line with author, source and date. A longer text is prose.
	maxBylineWeight = 130
	// labelReach is how many bytes before a date can say what it is the date of.
	labelReach = 30
)

// shownDate returns the date that a time element or a short text gives, unless it is labelled as some other date.
func shownDate(n *html.Node) string {
	for day := range datesIn(n) {
		if isPublication(n, day.before) && !isSample(n, day.before, day.after) {
			return day.date
		}
	}
	return ""
}

// mention is a date in a text, with what stands before it, back to the last date, and what stands after it.
type mention struct{ before, date, after string }

// datesIn yields the dates of a time element or a short text.
func datesIn(n *html.Node) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		text := datedText(n)
		if len(text) > utf8.UTFMax*maxBylineWeight || dom.Weight(text) > maxBylineWeight {
			return
		}
		for {
			date, start, end := findDate(text)
			if date == "" || !yield(mention{text[:start], date, text[end:]}) {
				return
			}
			text = text[end:]
		}
	}
}

// datedText returns a text, or the attribute in which an element would state a date.
func datedText(n *html.Node) string {
	if n.Type != html.ElementNode {
		return n.Data
	}
	text := cmp.Or(dom.Attr(n, "datetime"), dom.Attr(n, "content"))
	if text == "" && n.DataAtom == atom.Abbr {
		return dom.Attr(n, "title")
	}
	return text
}

// isSample reports whether a date is one that the text talks about: a value in code, or part of a sentence.
func isSample(n *html.Node, before, after string) bool {
	const levels = 4
	isCodeOrQuote := dom.Is(atom.Code, atom.Pre, atom.Kbd, atom.Samp, atom.Tt, atom.Var, atom.Q, atom.Blockquote)
	if dom.Closest(n, levels, isCodeOrQuote) != nil {
		return true
	}
	last, _ := utf8.DecodeLastRuneInString(before)
	isQuoted := strings.ContainsRune("\"'`“「", last)
	return isQuoted || isSentence(before, after) && !speaksOfPublishing(strings.ToLower(before))
}

func isSentence(before, after string) bool {
	const minWeight = 20 // more than a weekday and a time of day
	after = strings.TrimSpace(after)
	hasFullStop := strings.HasSuffix(after, ".") || strings.HasSuffix(after, "。")
	return hasFullStop && dom.Weight(before+after) > minWeight
}

func speaksOfPublishing(text string) bool {
	return dom.HasWord(text, "post", "posted", "publi*", "written", "by",
		"veröffentlicht", "geschrieben", "erstellt", "von", "发布", "发表", "来源")
}

// isPublication judges a date in n by the words before it, and by the names of its element.
func isPublication(n *html.Node, before string) bool {
	label := labelOf(n, before)
	return !namesOtherDate(label) && !namesChange(label) && !isMarkedAsChange(n)
}

// labelOf returns the last words before a date, in lower case. They may stand in the nodes before its own.
func labelOf(n *html.Node, label string) string {
	const maxNodes = 8
	for before := range preceding(n, maxNodes) {
		if len(dom.Fold(label)) > len("mon") { // more than a weekday
			break
		}
		if before.Type == html.TextNode {
			label = lastBytes(before.Data, 2*labelReach) + " " + label
		}
	}
	return lastBytes(strings.ToLower(strings.TrimSpace(label)), labelReach)
}

func lastBytes(s string, count int) string { return s[max(0, len(s)-count):] }

// namesOtherDate reports whether a label is that of an example, a deadline, the clock, a member's first day or news
// of something else.
func namesOtherDate(label string) bool {
	return dom.HasWord(label,
		"e.g.", "example*", "such as", "default*", "format:", "z. b.", "z.b.", "例如", "示例", "比如", "如：", "默认", "格式",
		"deadline*", "closing", "closes", "apply by", "due date", "expire*", "until", "截止",
		"today", "current time", "it is currently", "aktuelle zeit", "今天",
		"joined", "join date", "regist*", "founded", "member since", "注册",
		"latest", "what’s new", "what's new", "推荐")
}

func namesChange(label string) bool {
	return dom.HasWord(label, "updat*", "modifi*", "edited", "reviewed", "revised",
		"aktualis*", "geändert", "zuletzt", "mis à jour", "更新", "修改", "编辑于")
}

// isMarkedAsChange goes by class names. Blog themes give a post that was never changed the names of both dates.
func isMarkedAsChange(n *html.Node) bool {
	if dom.ContainsAny(dom.Attr(n, "property"), "modified", "updated") { // a meta element that strayed into the body
		return true
	}
	marked := dom.Closest(n, 1, dom.Hinted(dom.Updated))
	return marked != nil && !dom.ContainsAny(dom.Attr(marked, "class"), "published", "entry-date", "date updated")
}
