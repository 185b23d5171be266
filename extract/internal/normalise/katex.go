package normalise

import (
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

// maxStacks is how deeply fractions, roots and scripts may nest, since each copies what is in it.
const maxStacks = 12

// renderedTeX reads a formula back from its rendering, which stacks the parts of a fraction or of scripts from the
// bottom up. It gives up on what else is stacked, such as a matrix. stacks is how many lie around root.
func renderedTeX(root *html.Node, stacks int) (tex string, ok bool) {
	var b strings.Builder
	for n := root; n != nil; {
		if dom.HasClass(n, "vlist") {
			return "", false
		}
		if !dom.HasClass(n, "mfrac", "msupsub", "sqrt") {
			b.WriteString(dom.OwnText(n))
			n = dom.Next(n, root)
			continue
		}
		stacked, ok := stackedTeX(n, stacks+1)
		if !ok {
			return "", false
		}
		b.WriteString(stacked)
		n = dom.After(n, root)
	}
	return b.String(), true
}

// stackedTeX reads a fraction, a root or scripts.
func stackedTeX(n *html.Node, stacks int) (tex string, ok bool) {
	stack := dom.Find(n, func(c *html.Node) bool { return dom.HasClass(c, "vlist") })
	if stack == nil || stacks > maxStacks {
		return "", false
	}
	var parts []string
	for c := range stack.ChildNodes() {
		part, ok := renderedTeX(c, stacks)
		if !ok {
			return "", false
		}
		if !dom.Blank(part) {
			parts = append(parts, "{"+part+"}")
		}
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
