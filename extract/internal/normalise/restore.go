package normalise

import (
	"cmp"
	"encoding/hex"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// This file restores small texts that a script or a style sheet would have completed.

// protectedPath is where Cloudflare points the links whose address it has scrambled.
const protectedPath = "/cdn-cgi/l/email-protection#"

// unscramble undoes Cloudflare's protection of anything with an at sign: hex, whose first byte is a key to the rest.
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

func restoreProtectedText(n *html.Node, scrambled string) {
	if text, ok := unscramble(scrambled); ok {
		showText(n, text)
	}
}

func restoreProtectedLink(link *html.Node, href string) {
	_, scrambled, _ := strings.Cut(href, protectedPath)
	if address, ok := unscramble(scrambled); ok {
		dom.SetAttr(link, "href", "mailto:"+address)
		if link.FirstChild != nil && link.FirstChild.Data == "[email\u00a0protected]" {
			link.FirstChild.Data = address
		}
	}
}

// isTimeAttribute names the attributes from which scripts write a date, or how long ago it was.
func isTimeAttribute(key string) bool {
	switch key {
	case "datetime", "ts", "data-time", "data-timestamp", "data-datetime", "data-utcdatetime", "data-utime", "data-date":
		return true
	}
	return false
}

// showTime gives its date to an element that waits for a script to write it.
func showTime(n *html.Node) {
	isTime := strings.Contains(n.Data, "time") || classHasWord(n, "date", "time", "timestamp", "timeago", "ago")
	if !isTime || firstText(n) != "" || dom.Find(n, func(c *html.Node) bool { return c.DataAtom != atom.Span }) != nil || dom.Hints(n)&dom.Updated != 0 {
		return
	}
	text := readableTime(dom.Attr(n, "datetime")) // which is in the author's time zone
	for _, a := range n.Attr {
		if isTimeAttribute(a.Key) || a.Key == "title" {
			text = cmp.Or(text, readableTime(a.Val))
		}
	}
	// Some are only metadata, beside a date that is written out.
	if beside, _ := dom.Label(n.Parent); text != "" && !strings.Contains(beside, text[:len("2006")]) {
		dom.SetText(n, " "+text+" ")
	}
}

// readableTime returns an ISO date as it is written, and seconds or milliseconds since 1970 as one. Anything else is "".
func readableTime(value string) string {
	const secondDigits, millisecondDigits = 10, 13
	if seconds, err := strconv.ParseInt(value[:min(len(value), secondDigits)], 10, 64); err == nil && (len(value) == secondDigits || len(value) == millisecondDigits) {
		return time.Unix(seconds, 0).UTC().Format(time.RFC3339)
	}
	if _, err := time.Parse(time.DateOnly, value[:min(len(value), len(time.DateOnly))]); err != nil || strings.Trim(value, "0123456789-:.+TZ UC") != "" {
		return ""
	}
	if whole, fraction, found := strings.Cut(value, "."); found {
		value = whole + strings.TrimLeft(fraction, "0123456789")
	}
	return opening(value)
}

// showCount gives its final value to a figure that a script counts up from zero.
func showCount(n *html.Node) {
	if zero := n.FirstChild; zero == n.LastChild && zero.Type == html.TextNode && zero.Data == "0" {
		for _, key := range [...]string{"data-to-value", "data-to", "data-count", "data-target", "data-end", "data-stop", "data-purecounter-end"} {
			if value := dom.Attr(n, key); hasDigit(value) && isFigure(value) {
				zero.Data = opening(value)
			}
		}
	}
}

// lowerCents writes a price's raised cents after a point. As a power, 63⁰⁷ would be another number.
func lowerCents(sup *html.Node) {
	cents, whole := dom.Text(sup), dom.Preceding(sup)
	cents = strings.TrimPrefix(cents, ".")
	if len(cents) != 2 || strings.Trim(cents, "0123456789") != "" || whole == nil ||
		dom.Closest(sup, 3, func(n *html.Node) bool { return classHasWord(n, "price", "cents", "amount") }) == nil {
		return
	}
	switch before, _ := dom.Label(whole); {
	case strings.HasSuffix(before, ".") || strings.HasSuffix(before, ","):
		showText(sup, cents)
	case before == "" || !hasDigit(before[len(before)-1:]):
	case strings.Contains(before, "."): // it groups the thousands
		showText(sup, ","+cents)
	default:
		showText(sup, "."+cents)
	}
}
