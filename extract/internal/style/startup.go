package style

import (
	"slices"

	"webfetch/extract/internal/dom"
)

// awaitsScript reports whether a selector holds only until the page's scripts have started. It knows that by a name
// that they take away, as in "[x-cloak]" and ".no-js .tabs", or by the lack of one that they add: ":not(.hydrated)".
func (s *selector) awaitsScript() bool {
	for i, c := range s.compounds {
		isSubject := i == len(s.compounds)-1
		if slices.ContainsFunc(c.tests, func(t test) bool { return t.awaitsScript(isSubject) }) {
			return true
		}
	}
	return false
}

func (t test) awaitsScript(onSubject bool) bool {
	switch t.kind {
	case isClass, isSimple:
		// On the subject, "loading" is the spinner and "no-js" is the plea for scripts.
		return namesCloak(t.name) || (!onSubject && namesUnstarted(t.name))
	case isNoneOf:
		return slices.ContainsFunc(t.list, needsStarted)
	}
	return false
}

func namesCloak(name string) bool { return dom.NameHasWord(name, "cloak", "ssr") }

func namesUnstarted(name string) bool {
	switch name {
	case "no-js", "nojs", "no_js", "client-nojs", "preload", "is-preload", "loading", "is-loading", "page-loading",
		"wf-loading", "fonts-loading":
		return true
	}
	return false
}

func needsStarted(s *selector) bool {
	return slices.ContainsFunc(s.compounds[len(s.compounds)-1].tests, func(t test) bool {
		return t.name == "js" || dom.NameHasWord(t.name, "hydrated", "initialized", "mounted", "loaded", "ready")
	})
}
