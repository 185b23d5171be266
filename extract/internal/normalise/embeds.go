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
		// A script moves the address into place when the frame comes into view, or the visitor consents.
		address := cmp.Or(dom.Attr(n, "data-src"), dom.Attr(n, "data-lazy-src"), dom.Attr(n, "data-cookieblock-src"), dom.Attr(n, "src"), dom.Attr(n, "data"))
		if !isAdvertOrWidget(n, address) {
			e.address = address
		}
		if dom.ContainsAny(address, "youtube", "video", "vimeo", "bilibili", "youku") {
			e.kind = "Video"
		}
	case "frame":
		e.kind, e.address = "Frame", dom.Attr(n, "src")
	case "video", "amp-video", "audio", "amp-audio":
		if e.kind = "Video"; strings.HasSuffix(n.Data, "audio") {
			e.kind = "Audio"
		}
		isBackdrop := dom.Has(n, "autoplay") && dom.Has(n, "loop") && !dom.Has(n, "controls") && dom.Closest(n, 2, dom.Is(atom.Figure)) == nil
		if source := cmp.Or(dom.Find(n, dom.Is(atom.Source)), n); !isBackdrop {
			e.address = cmp.Or(dom.Attr(n, "src"), dom.Attr(n, "data-src"), dom.Attr(source, "src"), dom.Attr(source, "data-src"))
		}
	case "lite-youtube", "amp-youtube":
		e.kind, e.address = "Video", "https://www.youtube.com/watch?v="+url.QueryEscape(cmp.Or(dom.Attr(n, "videoid"), dom.Attr(n, "data-videoid")))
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
	return address != "" && (!found || strings.ContainsAny(scheme, "/?") || strings.HasPrefix(strings.ToLower(scheme), "http"))
}

// isAdvertOrWidget judges a frame by its size and its names. One that calls itself a player or an embed is given the benefit of the doubt.
func isAdvertOrWidget(frame *html.Node, address string) bool {
	place, _, _ := strings.Cut(address, "?")
	names := place + " " + dom.Attr(frame, "id") + " " + dom.Attr(frame, "class")
	width, height := pixels(frame, "width"), pixels(frame, "height")
	switch {
	case min(width, height) < minEmbedPixels || strings.HasSuffix(place, ".svg"),
		dom.NameHasWord(names, "ad", "ads", "advert", "advertisement", "adserver", "adsystem", "pagead", "doubleclick", "googlesyndication", "safeframe",
			"googletagmanager", "captcha", "recaptcha", "hcaptcha", "challenges", "turnstile", "incapsula"):
		return true
	case dom.ContainsAny(strings.ToLower(place), "embed", "player", "video"):
		return false
	}
	return min(width, height) < minFramePixels || width <= 336 && (height == 250 || height == 280 || height == 600) || // the standard sizes of adverts
		len(address) > maxFrameAddress || dom.NameHasWord(names+" "+dom.Attr(frame, "title"), "banner", "pixel", "sync", "usync", "syncframe", "analytics", "tracking",
		"like", "likes", "button", "widget", "widgets", "consent", "login", "signin", "subscribe", "newsletter", "donate")
}

// pixels returns a side of an element, or a large number if it is not stated.
func pixels(n *html.Node, side string) int {
	if pixels, err := strconv.Atoi(strings.TrimSuffix(dom.Attr(n, side), "px")); err == nil {
		return pixels
	}
	return math.MaxInt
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
	folder, file := path.Split(strings.TrimSuffix(u.Path, "/"))
	isItem := (dom.HasDigit(file) || strings.HasPrefix(u.Host, "gist.")) && strings.Count(file, ".") <= 1 && strings.HasSuffix(file, ".js") // rather than a library
	switch {
	case isItem && (strings.HasPrefix(u.Host, "gist.") || strings.HasSuffix(folder, "/snippets/") && !dom.HasLetter(strings.TrimSuffix(file, ".js")) || strings.HasSuffix(folder, "/gists/") || folder == "/a/"):
		u.Path = strings.TrimSuffix(u.Path, ".js")
		return u.String()
	case strings.HasPrefix(u.Query().Get("target"), "https://"):
		return u.Query().Get("target")
	case strings.Contains(u.Path, "/embed") && path.Ext(file) == "" && u.Host != "":
		return src
	}
	return ""
}

// isShownInPlace reports whether an element that could embed something has content of its own instead:
// a frame with a srcdoc, or an object that only wraps.
func isShownInPlace(n *html.Node) bool {
	return n.DataAtom == atom.Iframe && n.FirstChild != nil && n.FirstChild.DataAtom == atom.Template ||
		n.DataAtom == atom.Object && !dom.Has(n, "data") && !dom.Has(n, "classid")
}

// linkEmbeds leaves a link for each embed that is still in the tree, so that it does not vanish without a trace.
func linkEmbeds(embeds []embed, body *html.Node, budget *work.Budget) {
	linked := map[string]bool{}
	for _, e := range embeds {
		n := e.node
		const nodesPerLink = 3
		if !dom.Inside(n, body) || linked[e.address] || dom.Closest(n, 4, dom.Is(atom.A, atom.Button, atom.Pre)) != nil || !budget.AddContent(nodesPerLink) {
			dom.Drop(n)
			continue
		}
		linked[e.address] = true
		label := e.kind
		if title := dom.Squeeze(dom.Visible(dom.Attr(n, "title"))); title != "" && len(title) <= maxEmbedTitle {
			label += ": " + title
		} else if name := dom.Visible(dom.Attr(n, "name")); n.DataAtom == atom.Frame && name != "" && len(name) <= maxEmbedTitle {
			label += ": " + name
		}
		link := dom.New(atom.A, dom.NewText(label))
		dom.SetAttr(link, "href", e.address)
		dom.SetMark(link, dom.Embed)
		if dom.Rename(n, atom.Span); !settingOf(n).midSentence() {
			dom.Rename(n, atom.Div)
		}
		n.AppendChild(link)
	}
}
