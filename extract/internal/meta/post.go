package meta

import (
	"strings"
	"unicode/utf8"

	"webfetch/extract/internal/dom"
)

// isWholePost reports whether a title is the text of a post that has none: long, and of several lines or sentences.
func isWholePost(title string) bool {
	const maxTitleWeight = 200
	title = strings.TrimSpace(title)
	_, last := utf8.DecodeLastRuneInString(title)
	hasSeveral := dom.ContainsAny(title[:len(title)-last], "\n\n", "。", "！")
	return hasSeveral && dom.Weight(title) > maxTitleWeight
}

// openingOf returns the first words of a post, to serve as its title.
func openingOf(post string) string {
	const maxWeight = 90
	for _, end := range [...]string{"\n", "。"} {
		post, _, _ = strings.Cut(strings.TrimSpace(post), end)
	}
	post = Clean(post)
	weight := 0
	for i, r := range post {
		weight += dom.RuneWeight(r)
		if weight <= maxWeight {
			continue
		}
		if pause := strings.LastIndexAny(post[:i], " ，"); pause > i/2 {
			i = pause
		}
		return post[:i] + "…"
	}
	return post
}
