package meta

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/literal"
	"webfetch/extract/internal/parse"
)

// metaTags are a page's meta elements, in order.
type metaTags []parse.Meta

// first returns the content of the first of the names that the page has.
func (tags metaTags) first(names ...string) string {
	for _, name := range names {
		for _, tag := range tags {
			if tag.Name != name {
				continue
			}
			if content := Clean(decoded(tag.Content)); content != "" {
				return content
			}
		}
	}
	return ""
}

// all returns the content of each tag of that name, as it is written but for its entities.
func (tags metaTags) all(name string) []string {
	var contents []string
	for _, tag := range tags {
		if tag.Name == name {
			contents = append(contents, html.UnescapeString(tag.Content))
		}
	}
	return contents
}

// longest returns the longest content that a tag of one of the names has.
func (tags metaTags) longest(names ...string) string {
	longest := ""
	for _, tag := range tags {
		if len(tag.Content) > len(longest) && slices.Contains(names, tag.Name) {
			longest = tag.Content
		}
	}
	return strings.TrimSpace(decoded(longest))
}

// decoded returns a tag's content as it was meant. Some templates escape it as if it were a string in a script.
func decoded(content string) string {
	if strings.Contains(content, `\`) && dom.ContainsAny(content, `\x0a`, `\x26`, `\n\n`, `。\n`, `！\n`) {
		content = html.UnescapeString(literal.Unescape(content))
	}
	return html.UnescapeString(content)
}

// dated returns the content of the first tag whose name fits and that holds a date.
func (tags metaTags) dated(fits func(name string) bool) string {
	const maxBytes = 60 // a date with its weekday, time and zone
	for _, tag := range tags {
		if len(tag.Content) < maxBytes && fits(tag.Name) && firstDate(tag.Content) != "" {
			return tag.Content
		}
	}
	return ""
}

// Refresh returns the target of an immediate meta refresh, or "".
func Refresh(page *parse.Page) string {
	for _, tag := range page.Meta {
		if tag.Name != "refresh" {
			continue
		}
		content := strings.TrimSpace(strings.ReplaceAll(tag.Content, "&amp;", "&"))
		rest := strings.TrimLeft(content, "0123456789.")
		if isImmediate(strings.TrimSuffix(content, rest)) {
			return refreshTarget(rest)
		}
	}
	return ""
}

// isImmediate takes a second's delay for a stand-in for none. A longer one leaves time to read the page.
func isImmediate(delay string) bool {
	seconds, _, _ := strings.Cut(delay, ".")
	return delay != "" && len(seconds) <= 1 && seconds <= "1"
}

// refreshTarget reads what follows the delay, such as "; url='/next'".
func refreshTarget(rest string) string {
	target := strings.TrimLeft(rest, ";, \t\n")
	key, value, found := strings.Cut(target, "=")
	if found && strings.EqualFold(strings.TrimSpace(key), "url") {
		target = value
	}
	return strings.Trim(strings.ReplaceAll(target, "&#39;", "'"), "'\" \t\n")
}
