package extract_test

import (
	"errors"
	"strings"
	"testing"

	"webfetch/extract"
)

func TestAWallIsKnownByItsStructure(t *testing.T) {
	// The language is one that no list of phrases has.
	const text = `<title>Hetki</title><h2>Tarkistamme yhteyttä</h2><p>Tämä kestää vain hetken, ja sivu avautuu sen jälkeen itsestään.</p>`
	const noindex, reload = `<meta name=robots content=NOINDEX>`, `<script>document.cookie="a=1";location.reload()</script>`
	for markup, isWall := range map[string]bool{
		text: false,
		strings.Repeat("<div></div>", 450) + text + `<div class=h-Captcha></div>`:                                                                             true,
		text + `<script>window._cf_chl_opt={}</script>`:                                                                                                       true,
		text + `<iframe src="https://geo.captcha-delivery.com/captcha/"></iframe>`:                                                                            true,
		text + `<script src=/cdn-cgi/challenge-platform/scripts/jsd/main.js></script>`:                                                                        false,
		text + `<h3 id=captcha>Varmennus</h3>`:                                                                                                                false,
		`<article><h1>Hetki</h1>` + text + `<div class=g-recaptcha></div>` + strings.Repeat("<p>Halla on huhtikuun suurin huoli, kun omenapuut kukkivat.", 4): false,
		noindex + text + reload: true,
		text + reload:           false,
		noindex + `<h1>example.com</h1>` + text + `<p>8a1f09c2d7e34b55`:                       true,
		text + `<form><input type=email><div class=g-recaptcha></div></form>`:                 false,
		text + `<div class=g-recaptcha></div>` + strings.Repeat("<a href=/a>Etusivu</a> ", 9): false,
		`<title>Un momento…</title><h1>Tienda</h1><p>Esto tardará unos segundos.`:             true,
		`<h1>Controllo</h1><p>Conferma che non sei un robot per continuare.`:                  true,
	} {
		_, err := extract.Extract(t.Context(), extract.Source{Body: []byte(markup), Asked: "https://www.example.com/a"})
		if errors.Is(err, extract.ErrNoContent) != isWall {
			t.Errorf("%s: %v", markup[max(0, len(markup)-150):], err)
		}
	}
}
