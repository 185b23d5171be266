package markdown

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// numbering returns how an item is counted, as a value of the type attribute or "一", or "" for a bullet.
func numbering(item *html.Node) string {
	for _, n := range [...]*html.Node{item, item.Parent} {
		if system, isStated := statedNumbering(n, item); isStated {
			return system
		}
	}
	if item.Parent.DataAtom == atom.Ol {
		return "1"
	}
	return ""
}

// statedNumbering returns what n, an item or its list, says of how the item is counted.
func statedNumbering(n, item *html.Node) (system string, isStated bool) {
	_, declared, _ := strings.Cut(dom.Attr(n, "style"), "list-style")
	declared, _, _ = strings.Cut(declared, ";")
	system = dom.Attr(n, "type")
	if declared == "" && system == "" && n.DataAtom == atom.Ol {
		declared = dom.Attr(n, "class") // generators name it after the style that it has
	}
	switch {
	case dom.Attr(n, "data-list") == "bullet":
		return "", true
	case strings.Contains(declared, "none") && hasOwnLabel(item):
		return "", true
	case dom.ContainsAny(declared, "lower-alpha", "lower-latin", "loweralpha"):
		return "a", true
	case dom.ContainsAny(declared, "upper-alpha", "upper-latin", "upperalpha"):
		return "A", true
	case dom.ContainsAny(declared, "lower-roman", "lowerroman"):
		return "i", true
	case dom.ContainsAny(declared, "upper-roman", "upperroman"):
		return "I", true
	case dom.ContainsAny(declared, "cjk-ideographic", "chinese-informal"):
		return "一", true
	case strings.Contains(declared, "decimal"):
		return "1", true
	}
	return system, len(system) == 1 && strings.ContainsAny(system, "1aAiI")
}

// hasOwnLabel reports whether the text of an item opens with one such as "(4)" or "b.".
func hasOwnLabel(item *html.Node) bool {
	const maxLabel = len("(viii)")
	for n := range item.Descendants() {
		if n.Type == html.TextNode && !dom.Blank(n.Data) {
			label, _, _ := strings.Cut(strings.TrimSpace(n.Data), " ")
			endsAsLabel := strings.HasSuffix(label, ")") || strings.HasSuffix(label, ".")
			return len(label) <= maxLabel && endsAsLabel
		}
	}
	return false
}

// numeral spells a number as browsers do, in digits where the system has no way to.
func numeral(number int, system string) string {
	const maxRoman, maxChinese = 3999, 99
	var text string
	switch lower := strings.ToLower(system); {
	case number <= 0:
		return strconv.Itoa(number)
	case lower == "a":
		text = alphabetic(number)
	case lower == "i" && number <= maxRoman:
		text = roman(number)
	case lower == "一" && number <= maxChinese:
		return chinese(number)
	default:
		return strconv.Itoa(number)
	}
	if system == "A" || system == "I" {
		return strings.ToUpper(text)
	}
	return text
}

func alphabetic(number int) string {
	text := ""
	for ; number > 0; number = (number - 1) / 26 {
		text = string(rune('a'+(number-1)%26)) + text
	}
	return text
}

func roman(number int) string {
	values := [...]int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1}
	letters := [...]string{"m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"}
	text := ""
	for i, value := range values {
		text += strings.Repeat(letters[i], number/value)
		number %= value
	}
	return text
}

func chinese(number int) string {
	digits := [...]string{"", "一", "二", "三", "四", "五", "六", "七", "八", "九"}
	tens, ones := digits[number/10], digits[number%10]
	if tens == "" {
		return ones
	}
	return strings.TrimPrefix(tens, "一") + "十" + ones
}
