package meta

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

const (
	// maxNameWeight and maxNameWords are those of a committee's name. More is a sentence.
	maxNameWeight, maxNameWords = 60, 8
	// maxAuthors are named. A paper may have hundreds.
	maxAuthors = 8
)

// author asks each source in turn, from the most to the least trustworthy. Outside articles, the author in a meta tag
// is mostly whoever built the site.
func (s *sources) author(headline *html.Node, isArticle bool, site siteNames) string {
	join := func(names []string) string { return joinNames(names, site) }
	if stated := cmp.Or(join(s.citedAuthors()), join(s.linked.authors)); stated != "" {
		return stated
	}
	if isArticle {
		for _, name := range [...]string{"author", "article:author", "dc.creator", "parsely-author", "byl"} {
			if stated := join(s.tags.all(name)); stated != "" {
				return stated
			}
		}
	}
	if shown := join([]string{shownAuthor(headline, s.body)}); shown != "" {
		return shown
	}
	return join([]string{microdataAuthor(headline)})
}

// microdataAuthor returns the author of the question or article that the headline is in, who may sign at its end.
// The items within it, such as answers and comments, have authors of their own.
func microdataAuthor(headline *html.Node) string {
	const levels, maxNodes = 10, 5000
	isItem := func(n *html.Node) bool { return dom.Has(n, "itemscope") }
	item := dom.Closest(headline, levels, isItem)
	if item == nil || !dom.ContainsAny(dom.Attr(item, "itemtype"), "Question", "Article", "Posting") {
		return ""
	}
	n := item.FirstChild
	for i := 0; i < maxNodes && n != nil; i++ {
		switch {
		case dom.Attr(n, "itemprop") == "author" && !isOfSomethingElse(n):
			return nameOfPerson(n)
		case isItem(n):
			n = dom.After(n, item)
		default:
			n = dom.Next(n, item)
		}
	}
	return ""
}

// nameOfPerson reads a card, which may go on with a reputation and badges. Its name is marked, or is its first link.
func nameOfPerson(card *html.Node) string {
	isName := func(n *html.Node) bool { return dom.Attr(n, "itemprop") == "name" }
	isNamedLink := func(n *html.Node) bool { return n.DataAtom == atom.A && onlyText(n) != "" }
	name := cmp.Or(dom.Find(card, isName), dom.Find(card, isNamedLink), card)
	return cmp.Or(dom.Attr(name, "content"), onlyText(name))
}

// citedAuthors returns the authors of a paper, with "Example, Ada" as "Ada Example".
func (s *sources) citedAuthors() []string {
	names := s.tags.all("citation_author")
	for i, name := range names {
		if family, given, found := strings.Cut(name, ", "); found && !strings.Contains(given, ",") {
			names[i] = given + " " + family
		}
	}
	return names
}

// joinNames lists the different names, but for the site's own.
func joinNames(texts []string, site siteNames) string {
	var names []string
	for _, text := range texts {
		name := Name(text)
		if name == "" || site.match(name) || slices.Contains(names, name) {
			continue
		}
		if len(names) == maxAuthors {
			names[maxAuthors-1] += " et al."
			break
		}
		names = append(names, name)
	}
	separator := ", "
	if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, ",") }) {
		separator = "; " // "Example, Ada"
	}
	return strings.Join(names, separator)
}

// Name returns text without its "By", if it can be the name of an author, and else "".
func Name(text string) string {
	name, _ := cutAuthorLabel(Clean(text))
	name = strings.Trim(name, " ,|·•-–—/")
	isShort := dom.Weight(name) <= maxNameWeight && strings.Count(name, " ") < maxNameWords
	isAddress := dom.ContainsAny(name, "://", "www.") || strings.Index(name, "@") > 0
	hasLetters := strings.ContainsFunc(name, unicode.IsLetter)
	isMore := Day(name) != "" || strings.ContainsAny(name, "#<>{}:：。")
	if !isShort || isAddress || !hasLetters {
		return ""
	}
	if isMore || isNobody(name) {
		return ""
	}
	return name
}

// isNobody recognises what a template has in the place of a name.
func isNobody(name string) bool {
	switch dom.Fold(name) {
	case "by", "von", "publisher", "team", "unknown", "null", "undefined", "none", "作者", "佚名":
		return true
	}
	return dom.HasWord(strings.ToLower(name), "admin", "administrator", "author", "authors")
}

// cutAuthorLabel takes "By" or the like off the start of a text.
func cutAuthorLabel(text string) (rest string, found bool) {
	labels := [...]string{
		"by ", "by:", "written by ", "written by:", "posted by ", "words by ", "author:", "authors:",
		"von ", "autor:", "par ", "por ", "作者：", "作者:", "作者丨", "作者|", "文/", "文｜", "文丨",
	}
	for _, label := range labels {
		if len(text) >= len(label) && strings.EqualFold(text[:len(label)], label) {
			return strings.TrimSpace(text[len(label):]), true
		}
	}
	return text, false
}

// shownAuthor returns the name in the byline: an element that is marked as the author's, or what follows "By".
func shownAuthor(headline, body *html.Node) string {
	if headline == nil {
		return ""
	}
	for n, distance := range under(headline, body) {
		if distance > maxStandfirstWeight+closeBy {
			break
		}
		name := authorIn(n)
		if name == "" {
			continue
		}
		if isOfSomethingElse(n) || isInAnswer(n) || isOfAnEntry(n, headline) {
			return ""
		}
		return name
	}
	return ""
}

func isInAnswer(n *html.Node) bool {
	const levels = 10
	return dom.Closest(n, levels, func(n *html.Node) bool {
		return strings.HasSuffix(dom.Attr(n, "itemtype"), "/Answer")
	}) != nil
}

func authorIn(n *html.Node) string {
	if n.Type == html.TextNode {
		return labelledAuthor(n)
	}
	names := dom.Attr(n, "class") + " " + dom.Attr(n, "itemprop") + " " + dom.Attr(n, "rel")
	if !dom.ContainsAny(names, "author", "Author", "byline", "nickName") {
		return ""
	}
	// One that holds several texts is the whole byline, whose parts come next.
	if name := Name(onlyText(n)); looksLikeName(name) {
		return name
	}
	return ""
}

// labelledAuthor reads "By Ada Example", also where the name is in the next element.
func labelledAuthor(text *html.Node) string {
	const maxBytes = 200
	if len(text.Data) > maxBytes || dom.Blank(text.Data) {
		return ""
	}
	name, isLabelled := cutAuthorLabel(dom.Squeeze(text.Data) + " ")
	if !isLabelled {
		return ""
	}
	first, _ := utf8.DecodeRuneInString(name)
	if unicode.IsLower(first) || strings.HasSuffix(name, ".") { // the end of a sentence: "by hand."
		return ""
	}
	if next := cmp.Or(dom.Following(text), dom.Following(text.Parent)); name == "" && next != nil {
		name = onlyText(next)
	}
	if end := strings.IndexAny(name, "|·•"); end >= 0 {
		name = name[:end]
	}
	if name = Name(name); looksLikeName(name) {
		return name
	}
	return ""
}

// looksLikeName tells a name from the other words of a byline, and from a sentence that starts with "By".
func looksLikeName(text string) bool {
	words := strings.Fields(text)
	isControl := dom.HasWord(strings.ToLower(text), "follow", "share", "posted", "published", "updated", "关注")
	if len(words) == 0 || isControl {
		return false
	}
	startsLower := func(word string) bool { return unicode.IsLower([]rune(word)[0]) || dom.IsDigit(rune(word[0])) }
	return len(words) == 1 || !startsLower(words[0]) && !startsLower(words[len(words)-1])
}

// onlyText returns the text under a small element, if it is all in one place and is no button's.
func onlyText(root *html.Node) string {
	const maxNodes = 30
	only := ""
	for n := range following(root, root, maxNodes) {
		switch {
		case n.DataAtom == atom.Button || n.DataAtom == atom.Time:
			return ""
		case n.Type != html.TextNode || dom.Blank(n.Data):
		case only != "":
			return ""
		default:
			only = n.Data
		}
	}
	return only
}
