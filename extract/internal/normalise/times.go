package normalise

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// isTimeAttribute names the attributes from which scripts write a date, or how long ago it was.
func isTimeAttribute(key string) bool {
	switch key {
	case "datetime", "ts", "data-time", "data-timestamp", "data-datetime", "data-utcdatetime", "data-utime",
		"data-date":
		return true
	}
	return false
}

// showTime gives its date to an element that waits for a script to write it.
func showTime(n *html.Node) {
	if !waitsForADate(n) {
		return
	}
	text := readableTime(dom.Attr(n, "datetime")) // which is in the author's time zone
	for _, a := range n.Attr {
		if isTimeAttribute(a.Key) || a.Key == "title" {
			text = cmp.Or(text, readableTime(a.Val))
		}
	}
	if text == "" {
		return
	}
	// Some are only metadata, beside a date that is written out.
	year := text[:len("2006")]
	if beside, _ := dom.Label(n.Parent); !strings.Contains(beside, year) {
		dom.SetText(n, " "+text+" ")
	}
}

func waitsForADate(n *html.Node) bool {
	isTime := strings.Contains(n.Data, "time") || dom.ClassHasWord(n, "date", "time", "timestamp", "timeago", "ago")
	if !isTime || dom.Hints(n)&dom.Updated != 0 {
		return false
	}
	isMoreThanASpan := func(c *html.Node) bool { return c.DataAtom != atom.Span }
	return firstText(n) == "" && dom.Find(n, isMoreThanASpan) == nil
}

// readableTime returns an ISO date as it is written, and a Unix time as one. Anything else is "".
func readableTime(value string) string {
	if seconds, ok := unixSeconds(value); ok {
		return time.Unix(seconds, 0).UTC().Format(time.RFC3339)
	}
	_, err := time.Parse(time.DateOnly, value[:min(len(value), len(time.DateOnly))])
	if err != nil || strings.Trim(value, digits+"-:.+TZ UC") != "" {
		return ""
	}
	if whole, fraction, found := strings.Cut(value, "."); found {
		value = whole + strings.TrimLeft(fraction, digits)
	}
	return opening(value)
}

// unixSeconds reads a count of seconds or milliseconds since 1970.
func unixSeconds(value string) (seconds int64, ok bool) {
	const secondDigits, millisecondDigits = 10, 13
	if len(value) != secondDigits && len(value) != millisecondDigits {
		return 0, false
	}
	seconds, err := strconv.ParseInt(value[:secondDigits], 10, 64)
	return seconds, err == nil
}
