package dom

import "golang.org/x/net/html"

// Hint is a set of roles that an element's class, id, role or itemprop names suggest.
type Hint uint32

// The roles that the stages ask about.
const (
	Animated Hint = 1 << iota
	Author
	Callout
	Caption
	Code
	Comment
	Consent
	Content
	Copy
	Date
	Foldable
	Footer
	Footnote
	Hiding
	Logo
	Math
	Navigation
	Overlay
	Permalink
	Price
	Promotion
	Quote
	Sidebar
	State
	Tab
	Title
	Updated
)

// Hints returns the roles that the names of n suggest.
func Hints(n *html.Node) Hint {
	var hints Hint
	var words Words
	for i := range n.Attr {
		if IsName(n.Attr[i].Key) {
			for words.Reset(n.Attr[i].Val); words.Next(); {
				hints |= words.Hint()
			}
		}
	}
	return hints
}

// Hinted returns a matcher for elements that have any of the hints.
func Hinted(hints Hint) func(*html.Node) bool {
	return func(n *html.Node) bool { return Hints(n)&hints != 0 }
}

// IsName reports whether an attribute says what its element is for.
func IsName(key string) bool {
	switch key {
	case "class", "id", "role", "itemprop":
		return true
	}
	return false
}

// Words cuts names such as "postBody is-open" into lower-case words, without allocating.
type Words struct {
	rest string
	word [24]byte
	size int
}

// Reset starts on a new list of names. Only its start is read, since an ancestor is asked about many times.
func (w *Words) Reset(names string) {
	const maxBytes = 1024
	w.rest = names[:min(len(names), maxBytes)]
}

// Next moves to the next word and reports whether there is one.
func (w *Words) Next() bool {
	s := w.rest
	i, size := 0, 0
	for i < len(s) && !IsLetter(s[i]) {
		i++
	}
	// A word is its capitals, and then its small letters.
	for ; i < len(s) && 'A' <= s[i] && s[i] <= 'Z'; i++ {
		size = w.put(size, s[i]|lowerCaseBit)
	}
	for ; i < len(s) && 'a' <= s[i] && s[i] <= 'z'; i++ {
		size = w.put(size, s[i])
	}
	w.rest = s[i:]
	w.size = size
	return size > 0
}

// put adds a letter to a word of that size, if there is room, and returns the new size.
func (w *Words) put(size int, letter byte) int {
	if size >= len(w.word) {
		return size
	}
	w.word[size] = letter
	return size + 1
}

// Bytes returns the current word. Next overwrites it.
func (w *Words) Bytes() []byte { return w.word[:w.size] }

// Hint returns the roles that the current word suggests.
func (w *Words) Hint() Hint {
	switch string(w.Bytes()) {
	case "animated", "animate", "animation", "fade", "reveal", "wow", "aos":
		return Animated
	case "author", "authi", "creator", "username", "poster", "byline", "nickname", "nick", "uname", "user", "member",
		"postauthor":
		return Author
	case "admonition", "callout", "alert", "note", "warning", "tip", "caution", "notecard", "important", "danger":
		return Callout
	case "caption", "credit", "credits", "figcaption":
		return Caption
	case "code", "codeblock", "highlight", "highlighter", "syntaxhighlighter", "hljs", "prettyprint", "codehilite",
		"highlighttable", "gist", "crayon", "syntax", "chroma", "shiki", "blockcode", "enlighter":
		return Code
	case "comment", "comments", "reply", "replies", "respond", "commentlist", "disqus":
		return Comment
	case "cookie", "cookies", "consent", "gdpr", "onetrust", "cookiebot", "didomi", "cookieconsent", "cookiebanner",
		"cookienotice", "usercentrics", "truste", "cmplz", "cky", "cmpbox":
		return Consent
	case "content", "article", "main", "body", "entry", "post", "story":
		return Content
	case "copy", "clipboard", "copybtn":
		return Copy
	case "date", "time", "published", "pubdate", "pubtime", "publish", "posted", "dateline", "timestamp", "datum",
		"created", "postdate":
		return Date
	case "accordion", "collapse", "collapsible", "collapsed", "faq", "faqs", "spoiler", "expandable", "toggle",
		"answer", "accordian", "expander", "carousel", "slide", "slider", "disclosure", "readmore", "more", "expand",
		"expanded", "transcript":
		return Foldable
	case "footer", "contentinfo", "copyright", "colophon", "foot":
		return Footer
	case "footnote", "footnotes", "endnotes", "endnote", "noteref", "fnref", "backlink", "backref", "reversefootnote",
		"sidenote", "marginnote", "refbody", "references":
		return Footnote
	case "hidden", "hide", "none", "sr", "invisible", "visuallyhidden", "reader", "screenreader", "offscreen",
		"assistive":
		return Hiding
	case "logo", "brand", "branding":
		return Logo
	case "math", "katex", "jax", "mathjax", "latex", "tex", "equation", "formula", "ztext", "mathtex":
		return Math
	case "nav", "navbar", "navigation", "menu", "menubar", "breadcrumb", "breadcrumbs", "submenu", "topbar",
		"pagination":
		return Navigation
	case "modal", "dialog", "alertdialog", "popup", "overlay", "lightbox", "tooltip", "drawer", "dropdown":
		return Overlay
	case "headerlink", "permalink", "anchor", "anchorjs", "editsection", "hash", "edit":
		return Permalink
	case "related", "share", "sharing", "social", "newsletter", "subscribe", "ad", "ads", "advertisement", "advert",
		"promo", "sponsored", "recommended", "recommend", "teaser", "cta":
		return Promotion
	case "quote", "quoted", "quotation", "quotecontent", "quoteheader", "blockquote":
		return Quote
	case "price", "prices", "preis", "prix", "precio", "prezzo":
		return Price
	case "score", "points", "vote", "votes", "upvote", "rating", "state", "status", "stock", "availability",
		"accepted", "solution", "solved", "sku":
		return State
	case "sidebar", "aside", "complementary":
		return Sidebar
	case "tab", "tabs", "tabbed", "tabpanel", "tablist", "tabpane", "tabcontent", "tabset":
		return Tab
	case "title", "headline", "heading", "subject", "tit", "bt":
		return Title
	case "updated", "modified", "update", "lastmod", "edited":
		return Updated
	}
	return 0
}
