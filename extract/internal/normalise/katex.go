package normalise

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

// This file reads the KaTeX formulas that have lost their MathML.

// strippedSource returns the TeX from MathML whose tags a sanitiser took out. The lines on which
// they stood are still there, and the annotation comes after the last of them.
func strippedSource(text string) string {
	text = strings.TrimSpace(text)
	start, at := 0, 0
	for line := range strings.Lines(text) {
		at += len(line)
		if dom.Blank(line) {
			start = at
		}
	}
	if start == 0 {
		return ""
	}
	return text[start:]
}

// renderedTeX reads a formula back from its rendering, which stacks the parts of a fraction or of
// scripts from the bottom up. It gives up on what else is stacked, such as a matrix.
func renderedTeX(n *html.Node) (tex string, ok bool) {
	if n.Type == html.TextNode {
		return n.Data, true
	}
	if dom.HasClass(n, "mfrac", "msupsub", "sqrt") {
		return stackedTeX(n)
	}
	parts, ok := renderedParts(n)
	if !ok || dom.HasClass(n, "vlist") {
		return "", false
	}
	return strings.Join(parts, ""), true
}

func renderedParts(parent *html.Node) (parts []string, ok bool) {
	for c := range parent.ChildNodes() {
		tex, ok := renderedTeX(c)
		if !ok {
			return nil, false
		}
		parts = append(parts, tex)
	}
	return parts, true
}

// stackedTeX reads a fraction, a root or scripts.
func stackedTeX(n *html.Node) (tex string, ok bool) {
	stack := dom.Find(n, func(c *html.Node) bool { return dom.HasClass(c, "vlist") })
	if stack == nil {
		return "", false
	}
	parts, ok := renderedParts(stack)
	if !ok {
		return "", false
	}
	parts = slices.DeleteFunc(parts, dom.Blank)
	for i, part := range parts {
		parts[i] = "{" + part + "}"
	}
	switch isScripts := dom.HasClass(n, "msupsub"); {
	case len(parts) == 2 && isScripts:
		return "_" + parts[0] + "^" + parts[1], true
	case len(parts) == 2:
		return `\frac` + parts[1] + parts[0], true
	case len(parts) != 1:
		return "", false
	case !isScripts:
		return `\sqrt` + parts[0], true
	case dom.HasClass(n.FirstChild, "vlist-t2"): // it reaches below the line
		return "_" + parts[0], true
	}
	return "^" + parts[0], true
}
