package extract

import (
	"strings"
	"testing"

	"webfetch/extract/internal/markdown"
)

func TestTheSmallestPageHoldsTextBesideTheLargestFrame(t *testing.T) {
	long := strings.Repeat("A name that goes on. ", 50)
	page := strings.Repeat("<h2>Tides</h2><p>The gauge was read at dawn, <a href=/a>and again</a> at dusk.</p>", 40)
	for _, v := range []View{{}, {Find: "gauge"}, {Find: "absent"}} {
		doc, err := ExtractView(t.Context(), Source{Body: []byte(page), Asked: "https://example.com/"}, v)
		if err != nil {
			t.Fatal(err)
		}
		doc.header = header{title: long, site: long, author: long, date: "2024-03-05", updated: "2025-01-20"}
		doc.Partial, doc.Garbled = true, true
		for range 6 {
			doc.remark(leftOutNote())
		}
		for _, envelope := range []Envelope{{}, {JSON: true, Changed: true}} {
			a, err := doc.Page(t.Context(), 1, Limits{Envelope: envelope}, English)
			text := a.Text()
			if envelope.JSON {
				text = a.Changed(English).JSON()
			}
			if err != nil || markdown.SizeOf(text).Units > MinUnits || !strings.Contains(a.Markdown, "gauge") {
				t.Errorf("%+v, %+v: %v, %d bytes: %s", v, envelope, err, len(text), text)
			}
		}
	}
}
