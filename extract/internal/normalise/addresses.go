package normalise

import (
	"encoding/hex"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

// protectedPath is where Cloudflare points the links whose address it has scrambled.
const protectedPath = "/cdn-cgi/l/email-protection#"

// restoreAddress undoes Cloudflare's protection of anything with an at sign, in the link or the text of n.
func restoreAddress(n *html.Node) {
	_, scrambled, _ := strings.Cut(dom.Attr(n, "href"), protectedPath)
	if address, ok := unscramble(scrambled); ok {
		dom.SetAttr(n, "href", "mailto:"+address)
		if n.FirstChild != nil && n.FirstChild.Data == "[email\u00a0protected]" {
			n.FirstChild.Data = dom.Visible(address)
		}
	}
	if text, ok := unscramble(dom.Attr(n, "data-cfemail")); ok {
		showText(n, text)
	}
}

// unscramble reads hex whose first byte is a key to the rest.
func unscramble(scrambled string) (text string, ok bool) {
	data, err := hex.DecodeString(scrambled)
	if err != nil || len(data) < 2 {
		return "", false
	}
	for i := 1; i < len(data); i++ {
		data[i] ^= data[0]
	}
	return html.UnescapeString(strings.ToValidUTF8(string(data[1:]), "\ufffd")), true
}
