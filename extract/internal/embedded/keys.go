package embedded

import (
	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/literal"
)

// role is a set of things that the words of a key suggest. Programmers everywhere name their fields in English.
type role uint32

const (
	title     role = 1 << iota
	name           // of a thing or of a person
	prose          // running text
	parts          // the pieces that rich text is made of
	author         // who made something
	account        // a user, who may be anyone
	speaker        // the side that says something in a chat
	published      // the act
	changed        // the act
	moment         // a day or a time
	address        // of a link
	identity       // an id or a slug
	listing        // a list of things
	talk           // a list of posts
	paid           // only for those who pay
	hidden         // not to be shown
	beside         // not this page's own: menus, teasers, settings, the words of the interface
	menu           // for getting about
	technical      // about a value, and not the value
	filler         // says nothing that matters here
	unknown
)

func roleOfWord(word []byte) role {
	switch string(word) {
	case "title", "headline", "subject", "heading":
		return title
	case "name", "login", "handle":
		return name
	case "body", "content", "text", "html", "markdown", "md", "description", "desc", "summary", "abstract", "caption",
		"intro", "introduction", "synopsis", "plot", "overview", "transcript", "lyrics", "cooked", "selftext",
		"readme", "detail", "excerpt", "digest",
		"shownotes", "biography", "bio", "message", "richtext":
		return prose
	case "paragraphs", "blocks", "block", "modules", "sections", "parts", "fragments", "lines":
		return prose | parts
	case "children", "nodes", "runs", "spans", "segments", "ops", "value", "word", "words", "insert", "json",
		"document", "elements", "components", "slices", "widgets", "paragraph":
		return parts
	case "author", "authors", "creator", "byline", "owner", "uploader", "writer", "artist", "artists", "poster",
		"contributor":
		return author
	case "nickname", "nick":
		return author | name
	case "user", "member", "account", "channel", "media":
		return account
	case "username", "uname":
		return account | name
	case "role", "sender", "speaker", "from":
		return speaker
	case "publish", "published", "publication", "pub", "create", "created", "creation", "posted", "upload", "taken":
		return published
	case "pubdate", "pubtime", "ctime", "publishtime", "createtime":
		return published | moment
	case "update", "updated", "modified", "modify", "edited", "edit":
		return changed
	case "date", "time", "timestamp", "datetime", "at", "on":
		return moment
	case "url", "href", "link", "permalink":
		return address
	case "id", "slug", "uuid", "shortcode", "code", "path":
		return identity
	case "items", "contents", "list", "entries", "results", "edges", "tracks", "videos", "episodes", "chapters",
		"songs", "files", "articles", "products", "books", "lessons", "jobs":
		return listing
	case "posts":
		return listing | talk
	case "comments", "comment", "replies", "answers", "answer", "messages", "conversation", "timeline", "thread",
		"turns", "mapping", "chat", "reviews", "tweets":
		return talk
	case "paid", "pay", "paywall", "paywalled", "premium", "locked", "vip", "subscriber", "subscribers", "gated":
		return paid
	case "hidden", "deleted", "draft", "private", "minimized":
		return hidden
	}
	return roleOfOtherWord(word)
}

func roleOfOtherWord(word []byte) role {
	switch string(word) {
	case "related", "recommend", "recommended", "recommendation", "recommendations", "suggestions", "similar",
		"trending", "popular", "hot", "secondary", "next", "prev", "previous", "more", "featured", "latest",
		"nav", "navbar", "menu", "menus", "footer", "sidebar", "topbar", "breadcrumb", "breadcrumbs",
		"ad", "ads", "promo", "banner", "cta", "newsletter", "subscribe", "cookie", "consent", "legal", "disclaimer",
		"modal", "dialog", "popup", "overlay", "overlays", "tooltip", "button", "buttons", "placeholder", "error",
		"config", "settings", "experiments", "flags", "translations", "locale", "locales", "languages", "countries",
		"strings", "labels", "dictionary", "intl", "accessibility", "tracking", "analytics", "prompt", "system",
		"tags", "categories", "filters", "image", "images", "thumbnail", "thumbnails", "icon", "avatar", "logo",
		"taxonomy", "keywords", "photo", "photos", "picture", "teaser", "teasers", "variant", "variants":
		return beside
	case "navigation":
		return menu
	case "type", "kind", "format", "count", "length", "size", "status", "key", "class", "style", "css", "color",
		"template", "tpl", "script", "zone", "version", "token", "alt", "label", "seo", "og", "meta":
		return technical
	case "short", "long", "full", "main", "raw", "plain", "rich", "simple", "rendered", "display", "screen", "first",
		"post", "article", "story", "video", "note", "item", "module", "page", "product", "book", "job", "msg",
		"is", "has", "only", "info", "data", "details", "news", "primary", "edge", "str", "last", "original":
		return filler
	}
	return unknown
}

// roles returns what the key of v suggests.
func (r *reader) roles(v *literal.Value) role {
	roles, isKnown := r.keys[v.Key]
	if isKnown {
		return roles
	}
	var words dom.Words
	for words.Reset(v.Key); words.Next(); {
		roles |= roleOfWord(words.Bytes())
	}
	r.keys[v.Key] = roles
	return roles
}

func (r role) has(any role) bool { return r&any != 0 }

// isOnly reports whether a key has one of the roles, and no word that adds another.
func (r role) isOnly(some role) bool { return r.has(some) && r&^(some|filler) == 0 }

func (r role) isTitle() bool {
	return r.has(title|name) && !r.has(person|technical|beside|identity|address)
}

// isProse is true of "content" and "descriptionText", and not of "contentType" or "buttonText".
func (r role) isProse() bool {
	return r.has(prose) && !r.has(title|name|person|moment|address|identity|talk|technical|offLimits)
}

const (
	person = author | account | speaker
	// offLimits is what no search goes into.
	offLimits = beside | menu | paid | hidden
)
