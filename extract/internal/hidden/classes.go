package hidden

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

// Linked style sheets are not fetched. This file knows the classes by which the common frameworks hide instead.

// hidingByClass returns how the classes of n hide it, and which one does.
func hidingByClass(n *html.Node, look style.Look) (how style.Hiding, by string) {
	classes := dom.Classes(n)
	for class := range strings.FieldsSeq(classes) {
		switch class {
		case "hidden", "d-none", "hide", "is-hidden", "u-hidden":
			if !look.Is(style.Displayed) {
				how, by = style.SwitchedOff, class
			}
		case "invisible":
			how, by = style.Faded, class
		case "sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "screen-reader-only",
			"u-visually-hidden", "element-invisible", "offscreen", "a-offscreen", "assistive-text", "show-for-sr",
			"is-sr-only":
			how, by = style.Unreadable, class
		}
	}
	if how == style.Shown || slices.ContainsFunc(strings.Fields(classes), showsOnWideScreens) {
		return style.Shown, ""
	}
	return how, by
}

// showsOnWideScreens knows classes such as "md:block" and "d-lg-flex".
func showsOnWideScreens(class string) bool {
	screen, display, _ := strings.Cut(class, ":")
	if rest, isBootstrap := strings.CutPrefix(class, "d-"); isBootstrap {
		screen, display, _ = strings.Cut(rest, "-")
	}
	if !isWideScreen(strings.TrimPrefix(screen, "@")) {
		return false
	}
	display = strings.Trim(display, "!")
	if display == "flex" || display == "grid" {
		return true
	}
	return dom.ContainsAny(display, "block", "inline", "visible", "not-sr-only", "table", "contents", "line-clamp")
}

func isWideScreen(name string) bool {
	switch name {
	case "xs", "sm", "md", "lg", "xl", "tablet", "laptop", "desktop":
		return true
	}
	return strings.HasPrefix(name, "min-")
}
