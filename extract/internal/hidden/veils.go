package hidden

import (
	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

// A body that waits for its script under visibility:hidden may have parts that show through: a spinner, or lines that
// were pasted in with "visibility:visible". Those must not pass for all of it.

// unveil shows n if all that hides it is the visibility of such a body.
func (s *Set) unveil(n *html.Node) {
	look := s.looks[n]
	if look.Cause == nil || look.Cause.Veiled == nil {
		return
	}
	veiled := look.Cause.Veiled
	isBody, known := s.veils[veiled]
	if !known {
		isBody = s.isVeiledBody(veiled)
		s.veils[veiled] = isBody
	}
	if isBody {
		s.looks[n] = style.Look{Traits: look.Traits &^ style.Illegible}
	}
}

// isVeiledBody reports whether n is named as the content, or holds an article that is most of the page.
func (s *Set) isVeiledBody(n *html.Node) bool {
	if dom.Hints(n)&(dom.Overlay|dom.Navigation) != 0 {
		return false
	}
	if isMadeForContent(n) {
		return true
	}
	if !s.budget.SpendOn(n) {
		return false
	}
	own := measure(n).prose
	if own < bodyWeight || !s.budget.SpendOn(s.page.Body) {
		return false
	}
	return 2*own > measure(s.page.Body).prose
}
