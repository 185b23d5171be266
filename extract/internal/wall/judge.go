// Package wall tells a page from what stands between a visitor and it: a bot check, a cookie notice, an app's shell.
//
// [ReadSigns] notes what the tree says of that, in any language, before selection prunes it. [Signs.IsWall]
// then judges the selected text, first by those signs and then by its words. A wall is always short, so an
// article about bot checks is content.
package wall

import (
	"strings"

	"webfetch/extract/internal/dom"
)

const (
	// MaxWeight is the most text that can be a wall. Anything longer is content, even if it is about walls.
	MaxWeight = 2 * maxCheckWeight
	// maxCheckWeight is the most that a bot check says. Only a cookie notice says more.
	maxCheckWeight = 700
	// maxStubWeight is about two sentences.
	maxStubWeight = 150
	// minArticleWeight is one short sentence. Less than that under a date or a headline may still be a placeholder.
	minArticleWeight = 50
	// maxLoneWord is a placeholder that needs no script beside it to be one.
	maxLoneWord = 19
	// weightPerSign is about a paragraph: each further one has to keep to the subject.
	weightPerSign = 160
	// minHabits of a bot check, on a bare page, are no accident.
	minHabits = 3
)

// IsStub reports whether markdown is too short to be more than a pointer to something else.
func IsStub(markdown string) bool {
	return len(markdown) < 10*maxStubWeight && dom.Weight(withoutTargets(markdown)) < maxStubWeight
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

// IsWall reports whether the selected markdown is only what stands between a visitor and the page.
func (s Signs) IsWall(title, markdown string) bool {
	text := withoutTargets(markdown)
	weight := dom.Weight(text)
	if weight > MaxWeight {
		return false
	}
	title = strings.ToLower(title)
	text = strings.ReplaceAll(strings.ToLower(dom.Squeeze(text)), "’", "'")

	isShell := s.mountEmpty && IsStub(markdown) && isOnlyChrome(markdown)
	if dom.Fold(text) == "" || isShell {
		return true
	}
	isArticle := s.editorial && !s.challenged && weight > minArticleWeight
	if isArticle || strings.Contains(markdown, "```") {
		return false
	}
	if isWallTitle(title) || s.bare && isWallTitle(s.tab) {
		return true
	}
	waitsForScript := isPlaceholder(text) && (s.scripted || weight <= maxLoneWord)
	if waitsForScript || isCookieNotice(title, text) {
		return true
	}
	return weight <= maxCheckWeight && (s.isBuiltAsACheck() || s.speaksAsACheck(title+" "+text, weight))
}

func (s Signs) isBuiltAsACheck() bool {
	if !s.bare || s.editorial {
		return false
	}
	return s.challenged || s.habits >= minHabits
}

// speaksAsACheck reports whether text makes demands of the visitor and keeps to that subject. An article quotes them.
func (s Signs) speaksAsACheck(text string, weight int) bool {
	const perDemand, maxForSubjects = 2, 3
	said := withoutQuotations(text)
	points := perDemand * countPhrases(said, demands[:])
	if s.challenged || s.bare && s.habits == minHabits-1 {
		points++
	}
	if points == 0 {
		return false
	}
	points += min(maxForSubjects, countPhrases(said, subjects[:]))
	return points >= perDemand+weight/weightPerSign
}

// isOnlyChrome reports whether every line is links, a copyright notice or a placeholder.
func isOnlyChrome(markdown string) bool {
	for line := range strings.Lines(strings.ToLower(markdown)) {
		line = strings.Trim(line, "-#* \n")
		isLinks := strings.HasPrefix(line, "[") && strings.HasSuffix(line, ")")
		isLegal := dom.ContainsAny(line, "©", "copyright", "rights reserved", "版权", "icp备")
		isChrome := isLinks || isLegal || isPlaceholder(line)
		if line != "" && !isChrome {
			return false
		}
	}
	return true
}

func withoutQuotations(text string) string {
	var said strings.Builder
	isQuoted := false
	for _, r := range text {
		if strings.ContainsRune("\"“”「」«»", r) {
			isQuoted = !isQuoted
		}
		if !isQuoted {
			said.WriteRune(r)
		}
	}
	return said.String()
}
