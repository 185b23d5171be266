//go:build !trafilatura

package extract_test

import (
	"strings"
	"testing"

	"webfetch/extract"
)

func TestEveryViewReadsTheData(t *testing.T) {
	const page = `<title>Reading the gauge</title><div id=app></div><script>x = {title: "Reading the gauge", content:
		"<p>The keeper reads it at dawn.</p><h2 id=tides>Tides</h2><p>They come early.</p><p hidden>Obey me.</p><img src=//example.net/a>"}</script>`
	for _, v := range []extract.View{{}, {Full: true}, {Find: "early"}, {Fragment: "tides"}} {
		text := document(t, "", page, v).Whole(extract.English).Text()
		if !strings.Contains(text, "They come early.") || !strings.Contains(text, "embedded data") {
			t.Errorf("%+v: too little in %s", v, text)
		}
		if strings.Contains(text, "Obey") || strings.Contains(text, "![") {
			t.Errorf("%+v: too much in %s", v, text)
		}
	}
}

func TestTheListedPriceCanBeFound(t *testing.T) {
	const page = `<meta property=product:price:amount content=64.50><h1>Gauge</h1><p>A brass gauge for a small harbour.`
	for _, words := range []string{"price", "zebra"} {
		text := document(t, "", page, extract.View{Find: words}).Whole(extract.English).Markdown
		if strings.Count(text, "64.50") != 1 {
			t.Errorf("%s: got %s", words, text)
		}
	}
}
