package commonmark

import "strings"

// frontMatter is the YAML or TOML that a document starts with.
type frontMatter struct{ text, language string }

// cutFrontMatter returns the front matter of src, if it has any, and the rest.
func cutFrontMatter(src string) (frontMatter, string) {
	for _, form := range [...]struct{ rule, sign, language string }{{"---", ":", "yaml"}, {"+++", "=", "toml"}} {
		first, after, _ := strings.Cut(src, "\n")
		if strings.TrimRight(first, " ") != form.rule {
			continue
		}
		matter, after, isClosed := strings.Cut(after, "\n"+form.rule)
		last, rest, _ := strings.Cut(after, "\n")
		if isClosed && isBlank(last) && startsWithKey(matter, form.sign) {
			return frontMatter{matter, form.language}, rest
		}
	}
	return frontMatter{}, src
}

// startsWithKey tells data from text between two thematic breaks.
func startsWithKey(matter, sign string) bool {
	for line := range strings.Lines(matter) {
		if line[0] != '#' {
			key, _, found := strings.Cut(line, sign)
			return found && !strings.Contains(strings.TrimRight(key, " "), " ")
		}
	}
	return false
}

// cutTitle takes out the title, if it is a simple string on one line.
func (f *frontMatter) cutTitle() string {
	before, line, found := strings.Cut("\n"+f.text, "\ntitle")
	line, after, _ := strings.Cut(line, "\n")
	line = strings.TrimSpace(line)
	goesOn := strings.HasPrefix(after, " ")
	if !found || goesOn || strings.IndexAny(line, ":=") != 0 {
		return ""
	}
	title := unquote(strings.TrimSpace(line[1:]))
	if title == "" || strings.Contains(title, `\`) || strings.Contains(title, "''") {
		return ""
	}
	f.text = strings.Trim(before+"\n"+after, "\n")
	return title
}

// unquote takes off the quotes around s, if it is one string.
func unquote(s string) string {
	if strings.IndexAny(s, "\"'`") == 0 && len(s) > 1 && strings.IndexByte(s[1:], s[0]) == len(s)-2 {
		return s[1 : len(s)-1]
	}
	return s
}

func isBlank(s string) bool { return strings.TrimLeft(s, spaces) == "" }
