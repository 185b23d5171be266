package extract

import (
	"strings"

	"webfetch/extract/internal/dom"
)

const (
	// A wall says little. Anything longer is content, even if it is about walls.
	maxWallWeight = 700
	// maxStubWeight is about two sentences.
	maxStubWeight = 150
	// minArticleWeight is one short sentence. Less than that under a date or a headline may still be a placeholder.
	minArticleWeight = 50
	// weightPerSign is about a paragraph: each further one has to keep to the subject.
	weightPerSign = 160
	// minHabits of a bot check, on a bare page, are no accident.
	minHabits = 3
)

// isStub reports whether a body is too short to be more than a pointer to something else.
func isStub(body string) bool {
	return len(body) < 10*maxStubWeight && dom.Weight(withoutTargets(body)) < maxStubWeight
}

func withoutTargets(markdown string) string {
	var b strings.Builder
	for markdown != "" {
		before, after, _ := strings.Cut(markdown, "](")
		b.WriteString(before)
		_, markdown, _ = strings.Cut(after, ")")
	}
	return b.String()
}

// isWall reports whether the selected text is only what stands between a visitor and the page.
func (w wallSigns) isWall(title, body string) bool {
	text := withoutTargets(body)
	weight := dom.Weight(text)
	if weight > 2*maxWallWeight {
		return false
	}
	title, text = strings.ToLower(title), strings.ReplaceAll(strings.ToLower(dom.Squeeze(text)), "’", "'")
	switch {
	case dom.Fold(text) == "" || w.mountEmpty && isStub(body) && isOnlyChrome(body):
		return true
	case w.editorial && !w.challenged && weight > minArticleWeight || strings.Contains(body, "```"):
		return false
	case w.bare && !w.editorial && weight <= maxWallWeight && (w.challenged || w.habits >= minHabits):
		return true
	case isWallTitle(title) || w.bare && isWallTitle(w.tab) || isCookieNotice(title, text) || isPlaceholder(text) && (w.scripted || weight < 20):
		return true
	}
	// A wall speaks to the visitor and keeps to the subject; an article quotes it.
	said := withoutQuotations(title + " " + text)
	signs := 2 * countPhrases(said, demands[:])
	if w.challenged || w.bare && w.habits == minHabits-1 {
		signs++
	}
	return signs > 0 && weight <= maxWallWeight && signs+min(3, countPhrases(said, subjects[:])) >= 2+weight/weightPerSign
}

// isOnlyChrome reports whether every line is links, a copyright notice or a placeholder.
func isOnlyChrome(body string) bool {
	for line := range strings.Lines(strings.ToLower(body)) {
		line = strings.Trim(line, "-#* \n")
		isLinks := strings.HasPrefix(line, "[") && strings.HasSuffix(line, ")")
		if line != "" && !isLinks && !dom.ContainsAny(line, "©", "copyright", "rights reserved", "版权", "icp备") && !isPlaceholder(line) {
			return false
		}
	}
	return true
}

func withoutQuotations(text string) string {
	quoted := false
	return strings.Map(func(r rune) rune {
		if quoted != strings.ContainsRune("\"“”「」«»", r) {
			quoted = true
			return -1
		}
		quoted = false
		return r
	}, text)
}
