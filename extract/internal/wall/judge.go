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
	// maxSloganWeight is a name and a tagline.
	maxSloganWeight = 60
	// maxPromptWeight is a sentence that asks to log in.
	maxPromptWeight = 120
	// maxLegalWeight is a line of small print. A longer one may be about copyright.
	maxLegalWeight = 160
	// maxBlurbWeight is what a login page or a shell may say to sell its site.
	maxBlurbWeight = 300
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

	if dom.Fold(text) == "" || s.isShell() {
		return true
	}
	isArticle := s.editorial && !s.challenged && weight > minArticleWeight
	if isArticle || strings.Contains(markdown, "```") {
		return false
	}
	hasWallTitle := isWallTitle(title) || (s.bare && isWallTitle(s.tab))
	if hasWallTitle || s.isLoginPrompt(title) || s.isSloganCheck() {
		return true
	}
	waitsForScript := isPlaceholder(text) && (s.scripted || weight <= maxLoneWord)
	if waitsForScript || isCookieNotice(title, text) {
		return true
	}
	return weight <= maxCheckWeight && (s.isBuiltAsACheck() || s.speaksAsACheck(title+" "+text, weight))
}

// saysAtMost reports whether the page has no more than that in its own words, and is no list of links either.
func (s Signs) saysAtMost(weight int) bool {
	return s.IsShort && s.own.weight <= weight && s.own.links <= maxBlurbWeight
}

func (s Signs) saysOnlyASlogan() bool { return s.saysAtMost(maxSloganWeight) && !s.own.statement }

// isShell recognises an app that has yet to draw anything but its name, its menu and its footer.
func (s Signs) isShell() bool {
	if !s.saysAtMost(0) {
		return false
	}
	if s.mountEmpty {
		return s.own.links <= maxStubWeight
	}
	showsMore := s.own.links > 0 || s.hasPictures || s.hasHeading
	isOnlyAFooter := s.own.hasSmallPrint && !showsMore
	return isOnlyAFooter && s.scripted && !s.editorial
}

// isLoginPrompt recognises a page that is there to be logged in to. Many others have the form in a corner.
func (s Signs) isLoginPrompt(title string) bool {
	isNamedSo := isLoginTitle(title) || isLoginTitle(s.tab)
	if isNamedSo && s.hasPassword {
		return s.IsShort && s.own.weight <= maxBlurbWeight
	}
	if isNamedSo && s.saysAtMost(0) {
		return true
	}
	hasForm := s.hasPassword || (isNamedSo && s.hasField)
	offersAWayIn := s.scripted || s.own.links > 0
	return (hasForm || (s.own.asksLogin && offersAWayIn)) && s.saysOnlyASlogan()
}

// isSloganCheck recognises a check that makes no demand: it shows a line while its script earns a cookie.
func (s Signs) isSloganCheck() bool {
	if !s.scripted || !s.bare {
		return false
	}
	return (s.isSkeletal && s.saysAtMost(maxStubWeight)) || (s.habits >= minHabits-1 && s.saysOnlyASlogan())
}

// MayBeShell reports whether a page that is no wall for certain has so little text that scripts may draw the rest.
func (s Signs) MayBeShell() bool {
	drewNoPage := s.hasMount && !s.hasHeading && !s.editorial
	if s.mountEmpty || drewNoPage {
		return s.saysAtMost(maxBlurbWeight)
	}
	return s.scripted && !s.editorial && s.saysOnlyASlogan()
}

// MayBeLogin reports whether a page that is no wall for certain asks to log in, and says little else.
func (s Signs) MayBeLogin() bool {
	asks := s.own.asksLogin || (s.hasPassword && !s.editorial)
	return asks && s.saysAtMost(maxBlurbWeight)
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
	if s.challenged || (s.bare && s.habits == minHabits-1) {
		points++
	}
	if points == 0 {
		return false
	}
	points += min(maxForSubjects, countWords(said, subjects[:]))
	return points >= perDemand+weight/weightPerSign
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
