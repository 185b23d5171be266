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
	return hints&dom.Consent != 0 || n.DataAtom == atom.Dialog || hints&dom.Overlay != 0 && isDialog(n)
}

func isDialog(n *html.Node) bool {
	return n.DataAtom == atom.Dialog || strings.HasSuffix(dom.Attr(n, "role"), "dialog")
}

// removeConsentNotice drops a cookie banner or dialog. Writing about cookies has no button to accept them.
func removeConsentNotice(n *html.Node) {
	if n.DataAtom == atom.Main || n.DataAtom == atom.Article || dom.Find(n, dom.Is(atom.Main, atom.Article, atom.Pre)) != nil {
		return
	}
	if !isDialog(n) && dom.Find(n, dom.Is(atom.H1)) != nil {
		return
	}
	if dom.Find(n, isConsentButton) != nil || dom.Hints(n)&(dom.Consent|dom.Overlay) == dom.Consent|dom.Overlay {
		dom.Remove(n)
	}
}

func isConsentButton(n *html.Node) bool {
	if n.DataAtom != atom.Button && n.DataAtom != atom.A && dom.Attr(n, "role") != "button" {
		return false
	}
	if href := dom.Attr(n, "href"); strings.HasPrefix(href, "/") && !strings.Contains(href, "?") && !dom.Has(n, "class") {
		return false // an ordinary link
	}
	label, _ := dom.Label(n)
	label = strings.ToLower(label)
	return len(label) < maxConsentLabel && (dom.Fold(label) == "ok" || dom.ContainsAny(label, "accept", "agree", "allow", "got it", "reject", "decline",
		"understand", "akzeptier", "zustimm", "einverstanden", "verstanden", "aceptar", "accett", "aceitar", "同意", "接受", "知道了", "принять", "동의"))
}
