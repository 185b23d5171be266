package normalise

import (
	"slices"
	"strings"
	"unicode"

	"webfetch/extract/internal/dom"
)

// sign is what a well-known icon stands for, as it is written.
type sign string

const (
	tick  sign = "✓"
	cross sign = "✗"
	dash  sign = "–"
	rise  sign = "▲"
	fall  sign = "▼"
)

// signOfText returns the sign that a character is, or "".
func signOfText(text string) sign {
	switch strings.TrimRight(text, "\ufe0e\ufe0f") {
	case "✓", "✔", "✅", "☑", "√":
		return tick
	case "✗", "✘", "✕", "✖", "×", "❌":
		return cross
	case "—", "–":
		return dash
	case "▲", "△", "▴", "↑", "⬆", "↗":
		return rise
	case "▼", "▽", "▾", "↓", "⬇", "↘":
		return fall
	}
	return ""
}

// signOfNames returns the sign that an icon's names agree on, or "". A denial wins: "check-icon is-disabled".
func signOfNames(names []string) (found sign) {
	for _, name := range names {
		switch s := signOfName(name); {
		case s == cross:
			return cross
		case found == "":
			found = s
		}
	}
	if found == tick && slices.ContainsFunc(names, isGreyedOut) {
		return cross
	}
	return found
}

func isGreyedOut(name string) bool {
	hasCondition := strings.Contains(name, ":") // as in "disabled:opacity-50"
	return !hasCondition && dom.NameHasWord(name, "disabled", "inactive", "off")
}

// signOfName reads one class, sprite, file name or label, such as "fa-check", "spec-no" or "Not included".
func signOfName(name string) sign {
	words := tellingWords(name)
	has := func(any ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(any, word) })
	}
	switch {
	case len(words) == 0:
		return signOfText(name)
	case has("form", "box", "blank", "sort", "vote", "thumb", "thumbs", "fade", "slide", "scroll", "spell", "fact",
		"flag", "fi", "lang", "radio"):
		return "" // a control, an effect, or Norway
	case has("times", "xmark", "cross", "close", "cancel", "excluded", "unsupported", "unavailable", "unchecked"):
		return cross
	case has("check", "checkmark", "checked", "tick", "included", "supported", "available", "gou", "duihao"):
		if has("not", "no", "non", "un") {
			return cross
		}
		return tick
	case has("increase", "increasing", "rise"):
		return rise
	case has("decrease", "decreasing", "fall"):
		return fall
	}
	return signOfLastWord(words)
}

// signOfLastWord knows the words that mean something else ahead of another, as in "no-wrap".
func signOfLastWord(words []string) sign {
	switch words[len(words)-1] {
	case "yes", "true", "ok", "done":
		if slices.Contains(words, "not") {
			return cross
		}
		return tick
	case "no", "false":
		return cross
	case "y":
		if len(words) == 1 {
			return tick
		}
	case "x", "n", "remove":
		if len(words) == 1 { // rather than "translate-x"
			return cross
		}
	case "minus", "dash":
		return dash
	case "up", "upward":
		return rise
	case "down", "downward":
		return fall
	}
	return ""
}

// tellingWords returns the lower-case words of a name, without those that only give an icon's family, size or style.
func tellingWords(name string) (words []string) {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for part := range strings.FieldsFuncSeq(opening(name), isSeparator) {
		if dom.HasDigit(strings.TrimRight(part, digits)) { // a size or a hash
			continue
		}
		var w dom.Words
		for w.Reset(part); w.Next(); {
			if !isIconJargon(string(w.Bytes())) && !isColour(string(w.Bytes())) {
				words = append(words, string(w.Bytes()))
			}
		}
	}
	return words
}

func isIconJargon(word string) bool {
	switch word {
	case "icon", "icons", "ico", "ic", "i", "svg", "img", "image", "sprite", "symbol", "glyphicon", "iconfont",
		"fa", "fas", "far", "bi", "ti", "ri", "ph", "mdi", "lucide", "feather", "octicon", "tabler", "heroicon",
		"anticon", "circle", "circled", "square", "mark", "solid", "outline", "outlined", "bold", "fill", "filled",
		"line", "o", "alt", "sm", "md", "lg", "small", "large", "px":
		return true
	}
	return false
}

func isColour(word string) bool {
	switch word {
	case "green", "emerald", "red", "rose", "yellow", "amber", "orange", "blue", "grey", "gray":
		return true
	}
	return false
}

// colourOfNames returns the first colour that the names mention, or "".
func colourOfNames(names []string) string {
	var w dom.Words
	for _, name := range names {
		for w.Reset(name); w.Next(); {
			if isColour(string(w.Bytes())) {
				return string(w.Bytes())
			}
		}
	}
	return ""
}
