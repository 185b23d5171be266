package wall

import (
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/meta"
	"webfetch/extract/internal/parse"
)

const (
	// maxShellWeight is the text outside links that a wall may have, with a footer under it. A page with more is
	// not searched for signs.
	maxShellWeight = 3 * maxCheckWeight
	// maxWallLinks leaves room for the vendor's name, its terms and a help page.
	maxWallLinks = 6
)

// Signs are what the tree says of being a wall. They are read before selection prunes it.
type Signs struct {
	Preview Preview
	IsShort bool // it has so little outside its links that it may be a wall

	scripted  bool
	editorial bool // it has a date, or its headline is that of an article
	tab       string

	// The rest is known only of a short page.
	Source      Source
	own         ownText
	challenged  bool // there is the widget or the script of a bot check
	bare        bool // there is no menu, no structured content and no form to fill in
	mountEmpty  bool // there is an empty element for a script to fill
	hasMount    bool // there is such an element, empty or not
	hasHeading  bool
	hasPassword bool
	hasField    bool
	hasPictures bool

	// These are known only of a bare page.
	habits     int  // how many of the other habits of a bot check it has
	isSkeletal bool // it has no title and no link, and only a handful of elements
}

// ReadSigns reads a normalised page.
func ReadSigns(page *parse.Page, info meta.Info) Signs {
	s := Signs{
		Preview:   previewOf(page, info.Headline),
		IsShort:   !weighsMore(page.Body, maxShellWeight),
		scripted:  len(page.Scripts) > 0,
		editorial: info.Date != "" || dom.Closest(info.Headline, 3, dom.Is(atom.Article)) != nil,
		tab:       strings.ToLower(page.Title),
	}
	if !s.IsShort {
		return s
	}
	body := goquery.NewDocumentFromNode(page.Body)
	count := func(selector string) int { return body.Find(selector).Length() }
	has := func(match func(*html.Node) bool) bool { return dom.Find(page.Body, match) != nil }
	scripts := shortScripts(page)
	s.Source = findSource(page)
	s.own = readOwnText(page.Body, page.Title+info.Site+info.Description)
	if info.Offer != (meta.Offer{}) { // which is given with the text
		s.own.weight++
		s.own.statement = true
	}
	s.challenged = slices.ContainsFunc(scripts, isChallengeScript) || count(challengeWidgets) > 0
	s.hasMount = has(isNamedAsMount)
	s.mountEmpty = s.hasMount && has(isEmptyMount)
	s.hasHeading = has(dom.Is(atom.H1, atom.H2, atom.H3))
	s.hasPictures = has(dom.Is(atom.Img, atom.Video))
	s.hasField = count("input:not([type=hidden i])") > 0
	s.hasPassword = s.hasField && count("input[type=password i]") > 0
	s.bare = isBare(count)
	if s.bare {
		s.habits = countHabits(page, scripts, info)
		s.isSkeletal = dom.Blank(page.Title) && isSkeletal(count)
	}
	return s
}

// shortScripts leaves out an app's code and data, which may be megabytes, and do a little of everything.
func shortScripts(page *parse.Page) []string {
	const maxBytes = 64 << 10
	return slices.DeleteFunc(slices.Clone(page.Scripts), func(script string) bool { return len(script) > maxBytes })
}

func isBare(count func(selector string) int) bool {
	if count("a[href]") > maxWallLinks {
		return false
	}
	allowedFields := 1 // for the letters of a picture
	if count("[data-sitekey]") > 0 {
		allowedFields = 0
	}
	return count("input[type=text], input:not([type])") <= allowedFields &&
		count("pre, table, dl, input[type=password], input[type=email]") == 0
}

func isSkeletal(count func(selector string) int) bool {
	const maxElements = 4
	return count("a[href], h1, h2, p, li, pre") == 0 && count(":not(script, style, link, meta)") <= maxElements
}

// weighsMore counts the text outside links, and stops as soon as it knows.
func weighsMore(root *html.Node, limit int) bool {
	for n := root; n != nil && limit >= 0; {
		if n.Type == html.TextNode {
			limit -= dom.Weight(n.Data)
		}
		if n.DataAtom == atom.A {
			n = dom.After(n, root)
		} else {
			n = dom.Next(n, root)
		}
	}
	return limit < 0
}

// isEmptyMount recognises the element in which an app would draw the page, while it has nothing to say.
func isEmptyMount(n *html.Node) bool {
	if !isNamedAsMount(n) {
		return false
	}
	label, short := dom.Label(n)
	return short && (label == "" || isPlaceholder(strings.ToLower(label)))
}

func isNamedAsMount(n *html.Node) bool {
	if n.Type != html.ElementNode {
		return false
	}
	switch n.Data {
	case "redoc", "rapi-doc", "elements-api":
		return true
	case "div", "main", "section":
		// Dialogs and widgets have mounts of their own, such as "modal-root" and "fb-root".
		id := dom.Attr(n, "id")
		isForWidget := dom.Hints(n)&(dom.Overlay|dom.Consent) != 0 || dom.NameHasWord(id, "fb", "portal", "toast")
		return dom.NameHasWord(id, "app", "root", "next", "nuxt", "gatsby", "mount", "swagger", "redoc") && !isForWidget
	}
	return n.DataAtom == 0 && dom.NameHasWord(n.Data, "app", "root")
}
