package output

import "strings"

// fence is the code fence that is open at some line, if any. Paging needs it to know where a blank
// line ends a block; safety does not rest on it.
type fence struct {
	indent string // of the lines within it
	marks  string
	info   string
}

func (f fence) isOpen() bool { return f.marks != "" }

// after returns the fence that is open once line has been read.
func (f fence) after(line string) fence {
	if f.isOpen() {
		rest := strings.TrimLeft(strings.TrimPrefix(line, f.indent), " ")
		if strings.HasPrefix(rest, f.marks) && len(line)-len(rest) <= len(f.indent)+3 && strings.TrimSpace(strings.TrimLeft(rest, f.marks[:1])) == "" {
			return fence{}
		}
		return f
	}
	rest := strings.TrimLeft(line, " \t>-+*.)0123456789")
	if !strings.HasPrefix(rest, "```") && !strings.HasPrefix(rest, "~~~") {
		return f
	}
	lead, info := line[:len(line)-len(rest)], strings.TrimLeft(rest, rest[:1])
	if rest[0] == '`' && strings.Contains(info, "`") || lead != "" && !strings.ContainsAny(lead[len(lead)-1:], " \t>") {
		return f
	}
	return fence{indent: continuation(lead), marks: rest[:len(rest)-len(info)], info: strings.TrimSpace(info)}
}

// continuation turns the list markers that start a line into the indentation of the lines under it.
func continuation(lead string) string {
	return strings.Map(func(r rune) rune {
		if r == '>' || r == '\t' {
			return r
		}
		return ' '
	}, lead)
}

func (f fence) opening() string { return f.indent + f.marks + f.info + "\n" }
func (f fence) closing() string { return f.indent + f.marks + "\n" }
