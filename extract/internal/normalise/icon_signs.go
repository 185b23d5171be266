package normalise

import (
	"cmp"
	"slices"
	"strings"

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
	var sure, last, alone sign
	var count int
	var isDenied bool
	var words iconWords
	for words.reset(name); words.next(); {
		word := string(words.Bytes())
		if namesNoIcon(word) {
			return ""
		}
		sure = cmp.Or(sure, sureSign(word))
		last, alone = signAtEnd(word), signAlone(word)
		isDenied = isDenied || denies(word)
		count++
	}
	switch found := cmp.Or(sure, last); {
	case count == 0:
		return signOfText(name)
	case count == 1:
		return cmp.Or(found, alone)
	case found == tick && isDenied:
		return cross
	default:
		return found
	}
}

func denies(word string) bool {
	switch word {
	case "not", "no", "non", "un":
		return true
	}
	return false
}

// namesNoIcon recognises a control, an effect, and a flag, since Norway's is "no".
func namesNoIcon(word string) bool {
	switch word {
	case "form", "box", "blank", "radio", "sort", "vote", "thumb", "thumbs", "spell", "fact",
		"fade", "slide", "scroll", "flag", "fi", "lang":
		return true
	}
	return false
}

// sureSign knows the words that mean a sign anywhere in a name.
func sureSign(word string) sign {
	switch word {
	case "times", "xmark", "cross", "close", "cancel", "excluded", "unsupported", "unavailable", "unchecked":
		return cross
	case "check", "checkmark", "checked", "tick", "included", "supported", "available", "gou", "duihao":
		return tick
	case "increase", "increasing", "rise":
		return rise
	case "decrease", "decreasing", "fall":
		return fall
	}
	return ""
}

// signAtEnd knows the words that mean something else ahead of another, as in "no-wrap".
func signAtEnd(word string) sign {
	switch word {
	case "yes", "true", "ok", "done":
		return tick
	case "no", "false":
		return cross
	case "minus", "dash":
		return dash
	case "up", "upward":
		return rise
	case "down", "downward":
		return fall
	}
	return ""
}

// signAlone knows the words that mean something else beside any other, as in "translate-x".
func signAlone(word string) sign {
	switch word {
	case "y":
		return tick
	case "x", "n", "remove":
		return cross
	}
	return ""
}

// iconWords cuts a name into lower-case words, without allocating. It leaves out sizes, hashes, colours, and the
// words that only give an icon's family or style.
type iconWords struct {
	dom.Words
	rest string // the parts that Words has yet to get
}

func (w *iconWords) reset(name string) { *w = iconWords{rest: opening(name)} }

// next moves to the next word and reports whether there is one.
func (w *iconWords) next() bool {
	for {
		if w.Next() {
			if word := w.Bytes(); !isIconJargon(string(word)) && !isColour(string(word)) {
				return true
			}
			continue
		}
		if w.rest == "" {
			return false
		}
		w.Reset(w.nextPart())
	}
}

// nextPart returns the next run of letters and digits, or "" if it is a size or a hash: "2x", "a3f".
func (w *iconWords) nextPart() string {
	end := 0
	isMixed := false
	for ; end < len(w.rest) && (dom.IsLetter(w.rest[end]) || dom.IsDigit(w.rest[end])); end++ {
		isLetterAfterDigit := end > 0 && dom.IsDigit(w.rest[end-1]) && !dom.IsDigit(w.rest[end])
		isMixed = isMixed || isLetterAfterDigit
	}
	part := w.rest[:end]
	w.rest = w.rest[min(end+1, len(w.rest)):]
	if isMixed {
		return ""
	}
	return part
}

// tellingWords returns those words of a name, each run of like ones once.
func tellingWords(name string) string {
	var found []string
	var words iconWords
	for words.reset(name); words.next(); {
		found = append(found, string(words.Bytes()))
	}
	return strings.Join(slices.Compact(found), " ")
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
