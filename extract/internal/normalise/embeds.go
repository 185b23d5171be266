package normalise

import (
	"cmp"
	"math"
	"net/url"
	"path"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/work"
)

const (
	// minEmbedPixels is more than a tracker or a "like" button measures, and less than an audio player does.
	minEmbedPixels = 30
	// minFramePixels is more than a banner, a ticker or a search box measures.
	minFramePixels = 130
	// maxFrameAddress is in bytes. Longer ones carry what an advertiser knows of the visitor.
	maxFrameAddress = 300
	// maxEmbedTitle is in bytes. A title is not on the screen, so it may name the thing and no more.
	maxEmbedTitle = 100
)

// anyEmbed is the label of an embed whose kind is not known.
const anyEmbed = "Embedded content"

// embed is a frame, a player or a script that shows something from another address.
type embed struct {
	node          *html.Node
	kind, address string
}

// embedOf returns what n embeds. The address is empty if that is nothing that a reader would miss.
func embedOf(n *html.Node) (e embed, isEmbed bool) {
	e = embed{node: n, kind: anyEmbed}
	switch n.Data {
	case "iframe", "amp-iframe", "embed", "object":
		address := frameAddress(n)
		if !isAdvertOrWidget(n, address) {
			e.address = address
		}
		if dom.ContainsAny(address, "youtube", "video", "vimeo", "bilibili", "youku") {
			e.kind = "Video"
		}
	case "frame":
		e.kind, e.address = "Frame", dom.Attr(n, "src")
	case "video", "amp-video":
		e.kind, e.address = "Video", playerAddress(n)
	case "audio", "amp-audio":
		e.kind, e.address = "Audio", playerAddress(n)
	case "lite-youtube", "amp-youtube":
		id := cmp.Or(dom.Attr(n, "videoid"), dom.Attr(n, "data-videoid"))
		e.kind, e.address = "Video", "https://www.youtube.com/watch?v="+url.QueryEscape(id)
	case "script":
		e.address = embeddedByScript(dom.Attr(n, "src"))
	default:
		return e, false
	}
	if !isWebAddress(e.address) {
		e.address = ""
	}
	return e, true
}

// frameAddress prefers the address that a script moves into place when the frame comes into view, or on consent.
func frameAddress(frame *html.Node) string {
	for _, key := range [...]string{"data-src", "data-lazy-src", "data-cookieblock-src", "src", "data"} {
		if address := dom.Attr(frame, key); address != "" {
			return address
		}
	}
	return ""
}

// playerAddress returns what a video or audio element plays, or "" if that is only a backdrop.
func playerAddress(player *html.Node) string {
	loopsByItself := dom.Has(player, "autoplay") && dom.Has(player, "loop") && !dom.Has(player, "controls")
	if loopsByItself && dom.Closest(player, 2, dom.Is(atom.Figure)) == nil {
		return ""
	}
	addressOf := func(n *html.Node) string { return cmp.Or(dom.Attr(n, "src"), dom.Attr(n, "data-src")) }
	if source := dom.Find(player, dom.Is(atom.Source)); source != nil {
		return cmp.Or(addressOf(player), addressOf(source))
	}
	return addressOf(player)
}

// emptyEmbed removes what a browser shows only if it cannot play n. One that no reader would miss becomes an image.
func emptyEmbed(n *html.Node) {
	switch e, isEmbed := embedOf(n); {
	case !isEmbed || isTeXScript(n):
	case isShownInPlace(n):
		if n.DataAtom == atom.Iframe {
			dom.Rename(n, atom.Div)
		}
	case e.address == "":
		dom.SetText(n, "")
		dom.Rename(n, atom.Img)
	default:
		if holds(n, atom.Source) {
			dom.SetAttr(n, "src", e.address)
		}
		dom.SetText(n, "")
	}
}

// isWebAddress is false for about:blank, blob: and javascript:.
func isWebAddress(address string) bool {
	scheme, _, found := strings.Cut(address, ":")
	isRelative := !found || strings.ContainsAny(scheme, "/?")
	return address != "" && (isRelative || strings.HasPrefix(strings.ToLower(scheme), "http"))
}

// isAdvertOrWidget judges a frame by its size and its names. One that calls itself a player or an embed is given the
// benefit of the doubt.
func isAdvertOrWidget(frame *html.Node, address string) bool {
	place, _, _ := strings.Cut(address, "?")
	names := place + " " + dom.Attr(frame, "id") + " " + dom.Attr(frame, "class")
	width, height := pixels(frame, "width"), pixels(frame, "height")
	switch {
	case min(width, height) < minEmbedPixels || strings.HasSuffix(place, ".svg") || namesAdvertOrCheck(names):
		return true
	case dom.ContainsAny(strings.ToLower(place), "embed", "player", "video"):
		return false
	case min(width, height) < minFramePixels || isStandardAdvertSize(width, height):
		return true
	}
	return len(address) > maxFrameAddress || namesWidget(names+" "+dom.Attr(frame, "title"))
}

func namesAdvertOrCheck(names string) bool {
	return dom.NameHasWord(names, "ad", "ads", "advert", "advertisement", "adserver", "adsystem", "pagead",
		"doubleclick", "googlesyndication", "safeframe", "googletagmanager",
		"captcha", "recaptcha", "hcaptcha", "challenges", "turnstile", "incapsula")
}

func namesWidget(names string) bool {
	return dom.NameHasWord(names, "banner", "pixel", "sync", "usync", "syncframe", "analytics", "tracking",
		"like", "likes", "button", "widget", "widgets", "consent", "login", "signin", "subscribe", "newsletter",
		"donate")
}

func isStandardAdvertSize(width, height int) bool {
	switch height {
	case 250, 280, 600:
		return width <= 336
	}
	return false
}

// unknownPixels is larger than any size that is stated.
const unknownPixels = math.MaxInt

// pixels returns a side of an element, or unknownPixels.
func pixels(n *html.Node, side string) int {
	value := strings.TrimSuffix(dom.Attr(n, side), "px")
	if !endsInDigit(value) {
		return unknownPixels
	}
	pixels, err := strconv.Atoi(value)
	if err != nil {
		return unknownPixels
	}
	return pixels
}

// embeddedByScript returns the page of the gist, snippet or recording that a script writes in its own place.
func embeddedByScript(src string) string {
	if !dom.ContainsAny(src, "gist", "/snippets/", "embed", "asciinema") {
		return ""
	}
	u, err := url.Parse(src)
	if err != nil {
		return ""
	}
	target := u.Query().Get("target")
	isEmbedService := u.Host != "" && strings.Contains(u.Path, "/embed") && path.Ext(path.Base(u.Path)) == ""
	switch {
	case isScriptOfAnItem(u):
		u.Path = strings.TrimSuffix(u.Path, ".js")
		return u.String()
	case strings.HasPrefix(target, "https://"):
		return target
	case isEmbedService:
		return src
	}
	return ""
}

// isScriptOfAnItem tells the script of one gist, snippet or recording from a library.
func isScriptOfAnItem(u *url.URL) bool {
	folder, file := path.Split(strings.TrimSuffix(u.Path, "/"))
	name, isScript := strings.CutSuffix(file, ".js")
	switch {
	case !isScript || strings.Contains(name, "."):
		return false
	case strings.HasPrefix(u.Host, "gist."):
		return true
	case strings.HasSuffix(folder, "/snippets/"):
		return dom.HasDigit(name) && !dom.HasLetter(name)
	}
	return dom.HasDigit(name) && (strings.HasSuffix(folder, "/gists/") || folder == "/a/")
}

// isShownInPlace reports whether an element that could embed something has content of its own instead:
// a frame with a srcdoc, or an object that only wraps.
func isShownInPlace(n *html.Node) bool {
	if n.DataAtom == atom.Object {
		return !dom.Has(n, "data") && !dom.Has(n, "classid")
	}
	return n.DataAtom == atom.Iframe && n.FirstChild != nil && n.FirstChild.DataAtom == atom.Template
}

// linkEmbeds leaves a link for each embed that is still in the tree, so that it does not vanish without a trace.
func linkEmbeds(embeds []embed, body *html.Node, budget *work.Budget) {
	const nodesPerLink = 3
	linked := map[string]bool{}
	for _, e := range embeds {
		canHoldLink := dom.Inside(e.node, body) && dom.Closest(e.node, 4, dom.Is(atom.A, atom.Button, atom.Pre)) == nil
		if !canHoldLink || linked[e.address] || !budget.AddContent(nodesPerLink) {
			dom.Drop(e.node)
			continue
		}
		linked[e.address] = true
		e.link()
	}
}

// link writes the link into the embed's element: as a word in mid-sentence, and elsewhere as a line.
func (e embed) link() {
	link := dom.New(atom.A, dom.NewText(e.label()))
	dom.SetAttr(link, "href", e.address)
	dom.SetMark(link, dom.Embed)
	dom.Rename(e.node, atom.Span)
	if !settingOf(e.node).midSentence() {
		dom.Rename(e.node, atom.Div)
	}
	e.node.AppendChild(link)
}

func (e embed) label() string {
	fits := func(name string) bool { return name != "" && len(name) <= maxEmbedTitle }
	title := cmp.Or(dom.Attr(e.node, "title"), dom.Attr(e.node, "data-title"))
	if title := dom.Squeeze(dom.Visible(title)); fits(title) {
		return e.kind + ": " + title
	}
	if name := dom.Visible(dom.Attr(e.node, "name")); e.node.DataAtom == atom.Frame && fits(name) {
		return e.kind + ": " + name
	}
	return e.kind
}
