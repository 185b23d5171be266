package normalise

import (
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
)

// rule is one selector of a rule block. It is compiled when an element first has its key.
type rule struct {
	selector    string
	look        *look
	order       int
	compiled    bool
	parts       []selectorPart // subject first; empty if the selector is not a simple one
	specificity int
}

type selectorPart struct {
	cascadia.Sel
	key      string
	isParent bool // of the part before it, rather than any ancestor
}

// cutSelector takes the first selector off a list.
func cutSelector(list string) (selector, rest string) {
	for end, open := 0, 0; ; end++ {
		i := strings.IndexByte(list[end:], ',')
		if i < 0 {
			return strings.TrimSpace(list), ""
		}
		if part := list[end : end+i]; open > 0 || strings.IndexByte(part, '(') >= 0 {
			open += strings.Count(part, "(") - strings.Count(part, ")")
		}
		if end += i; open <= 0 {
			return strings.TrimSpace(list[:end]), list[end+1:]
		}
	}
}

// subjectKey returns a class, id, attribute or tag that every element matched by selector has.
func subjectKey(selector string) string {
	start, end, nested, named := 0, -1, 0, false
	for i := 0; i < len(selector); i++ {
		switch c := selector[i]; {
		case c == '\\':
			i++
		case c == ')' || c == ']':
			nested--
			end = firstOf(end, i)
		case nested > 0:
			if c == '(' || c == '[' {
				nested++
			} else if strings.IndexByte("=~|^$*", c) >= 0 {
				end = firstOf(end, i)
			}
		case c == ' ' || c == '>' || c == '\n':
			start, end, named = i+1, -1, false
		case !named && (c == '.' || c == '#' || c == '[' && i == start):
			start, end, named = i+1, -1, true
			if c == '[' {
				nested++
			}
		case c == '(' || c == '[':
			nested++
			end = firstOf(end, i)
		case c == '.' || c == '#' || c == ':':
			end = firstOf(end, i)
		}
	}
	return strings.ReplaceAll(selector[start:firstOf(end, len(selector))], `\`, "")
}

func firstOf(found, fallback int) int {
	if found >= 0 {
		return found
	}
	return fallback
}

func (r *rule) compile() {
	r.compiled = true
	const maxSelector = 300
	if len(r.selector) > maxSelector {
		return
	}
	fields := strings.Fields(strings.ReplaceAll(r.selector, ">", " > "))
	isParent := false
	for i := len(fields) - 1; i >= 0; i-- {
		if fields[i] == ">" {
			isParent = true
			continue
		}
		sel, err := cascadia.Parse(fields[i])
		if err != nil {
			r.parts = nil
			return
		}
		s := sel.Specificity()
		r.specificity += s[0]<<20 + s[1]<<10 + s[2]
		r.parts, isParent = append(r.parts, selectorPart{sel, subjectKey(fields[i]), isParent}), false
	}
}

// isSimple rules out selectors that depend on what the reader does, or whose cost is not bounded.
func isSimple(selector string) bool {
	for i := 0; i < len(selector); i++ {
		switch rest := selector[i:]; selector[i] {
		case '\\':
			i++
		case '+', '~':
			if !strings.HasPrefix(rest, "~=") {
				return false
			}
		case ':':
			if !strings.HasPrefix(rest, ":not(") && !strings.HasPrefix(rest, ":root") {
				return false
			}
		}
	}
	return true
}

// matches takes the nearest ancestor that fits each part. A general matcher backtracks, which a
// hostile page can make exponential.
func (r *rule) matches(n *html.Node, steps *int) bool {
	if *steps++; !r.compiled {
		*steps += 20
		r.compile()
	}
	fits := func(part selectorPart) bool {
		*steps++
		hasKey := part.key == "" || part.key == "*" || n.Data == part.key
		for _, a := range n.Attr {
			*steps += len(a.Val) / 32
			hasKey = hasKey || a.Key == part.key || (a.Key == "class" || a.Key == "id") && strings.Contains(a.Val, part.key)
		}
		return hasKey && part.Match(n)
	}
	for i, part := range r.parts {
		for n != nil && !fits(part) {
			if i == 0 || part.isParent {
				return false
			}
			n = n.Parent
		}
		if n == nil {
			return false
		}
		n = n.Parent
	}
	return len(r.parts) > 0
}
