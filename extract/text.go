package extract

import (
	"strings"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/markdown"
	"webfetch/extract/internal/meta"
)

// fromText passes plain text and markdown through, less their invisible characters.
func fromText(text string, src Source, isMarkdown bool) (Document, error) {
	body := trimBlankLines(dom.Visible(text))
	if body == "" {
		return Document{}, ErrNoContent
	}
	if !isMarkdown {
		return Document{Markdown: body}, nil
	}
	var doc Document
	// A first heading with no markup in it is the title.
	if line, rest, _ := strings.Cut(body, "\n"); strings.HasPrefix(line, "# ") && !dom.Blank(rest) {
		if title := meta.Clean(line[2:]); markdown.Escape(title) == title && title == strings.TrimSpace(line[2:]) && !strings.HasSuffix(title, "#") {
			doc.Title, body = title, trimBlankLines(rest)
		}
	}
	doc.Markdown = markdown.NewLinks(src.Asked, src.Served, "", "").ResolveIn(body)
	return doc, nil
}

// trimBlankLines keeps the indentation of the first line.
func trimBlankLines(text string) string {
	text = strings.TrimRight(text, " \t\n")
	leading := len(text) - len(strings.TrimLeft(text, " \t\n"))
	return text[strings.LastIndexByte(text[:leading], '\n')+1:]
}
