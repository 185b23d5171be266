package normalise

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// maxConsentLabel is in bytes, and has room for "Alle akzeptieren und schließen".
const maxConsentLabel = 40

// mayBeConsentNotice is the survey's test.
func mayBeConsentNotice(n *html.Node, hints dom.Hint) bool {
	mayBeDialog := hints&dom.Overlay != 0 || n.DataAtom == atom.Dialog
	return hints&dom.Consent != 0 || mayBeDialog && dom.IsDialog(n)
}

// removeConsentNotice drops a cookie banner or dialog. Writing about cookies has no button to accept them.
func removeConsentNotice(n *html.Node) {
	if dom.Is(atom.Main, atom.Article)(n) || holds(n, atom.Main, atom.Article, atom.Pre) {
		return
	}
	if !dom.IsDialog(n) && holds(n, atom.H1) {
		return
	}
	const consentOverlay = dom.Consent | dom.Overlay
	if dom.Hints(n)&consentOverlay == consentOverlay || dom.Find(n, isConsentButton) != nil {
		dom.Remove(n)
	}
}

func isConsentButton(n *html.Node) bool {
	if !dom.Is(atom.Button, atom.A)(n) && dom.Attr(n, "role") != "button" {
		return false
	}
	href := dom.Attr(n, "href")
	isOrdinaryLink := strings.HasPrefix(href, "/") && !strings.Contains(href, "?") && !dom.Has(n, "class")
	if isOrdinaryLink {
		return false
	}
	label, _ := dom.Label(n)
	return len(label) < maxConsentLabel && answersConsent(strings.ToLower(label))
}

func answersConsent(label string) bool {
	return dom.Fold(label) == "ok" || dom.ContainsAny(label, "accept", "agree", "allow", "got it", "reject", "decline",
		"understand", "akzeptier", "zustimm", "einverstanden", "verstanden", "aceptar", "accett", "aceitar",
		"同意", "接受", "知道了", "принять", "동의")
}
