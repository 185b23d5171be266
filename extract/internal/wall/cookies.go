package wall

import (
	"strings"

	"webfetch/extract/internal/dom"
)

// isCookieNotice recognises text that does nothing but ask for consent. A cookie policy says so in its title.
func isCookieNotice(title, text string) bool {
	isPolicy := dom.ContainsAny(title, "policy", "政策", "richtlinie")
	if isPolicy || !dom.ContainsAny(text, "cookie", "we and our partners") {
		return false
	}
	return opensAsNotice(text) && keepsToConsent(text)
}

func opensAsNotice(text string) bool {
	const firstSentence = 200 // bytes
	opening := text[:min(len(text), firstSentence)]
	isQuoted := strings.ContainsAny(opening, "\"“")
	return !isQuoted && dom.ContainsAny(opening, "we use", "site uses", "site stores", "we and our partners",
		"we value your privacy", "verwende", "nutzen", "utilisons", "使用cookie", "使用 cookie")
}

// keepsToConsent reports whether two sentences in three are on that subject.
func keepsToConsent(text string) bool {
	var sentences, onSubject int
	for sentence := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '.' || r == '。' }) {
		sentences++
		if dom.HasWord(sentence, "cookie*", "consent*", "accept*", "privacy", "partners", "personali*", "choice*",
			"collect*", "settings", "prefer*", "agree*", "同意", "隐私", "einwillig*", "zustimm*") {
			onSubject++
		}
	}
	return onSubject*3 >= sentences*2
}
