package extract_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"webfetch/extract"
)

const (
	smallMarkdown = "# Gauges\n\n<Tip>Read [it](/a).</Tip>\n\n## Limits\n\nAt most 9.\n\n## Fees\n\nNone."
	smallFeed     = "<rss><channel><title>Gauges</title><item><title>Limits</title><description>At most 9." +
		"</description></item><item><title>Fees</title><description>None.</description></item></channel></rss>"
)

func wholeText(t *testing.T, src extract.Source, v extract.View) string {
	t.Helper()
	doc, err := extract.ExtractView(t.Context(), src, v)
	if err != nil {
		t.Fatal(err)
	}
	return doc.Whole(extract.English).Text()
}

func TestMarkdownAndFeedsHaveSectionsAndFullIsTheirSource(t *testing.T) {
	for _, c := range []struct{ body, kind, asked, served string }{
		{smallMarkdown, "text/markdown", site, ""},
		{smallMarkdown, "text/plain", site + "README.MD?raw=1", ""},
		{smallMarkdown, "text/plain", site + "a.mdx", ""},
		{smallMarkdown, "text/plain", site + "docs", site + "llms-full.txt"},
		{smallFeed, "application/rss+xml", site, ""},
		{smallFeed, "text/xml", site, ""},
		{smallFeed, "text/html", site, ""},
	} {
		src := extract.Source{Body: []byte(c.body), ContentType: c.kind, Asked: c.asked, Served: c.served}
		for _, v := range []extract.View{{Fragment: "limits"}, {Fragment: "limits", Full: true}} {
			if got := wholeText(t, src, v); !strings.HasSuffix(got, "## Limits\n\nAt most 9.\n") {
				t.Errorf("%+v, %+v: %q", c, v, got)
			}
		}
		for _, v := range []extract.View{{Full: true}, {Fragment: "nothing", Full: true}} {
			if got := wholeText(t, src, v); !strings.HasPrefix(got, "```") || !strings.HasSuffix(got, "\n"+c.body+"\n```\n") {
				t.Errorf("%+v, %+v: %q", c, v, got)
			}
		}
	}
}

func TestWhatOnlyLooksLikeMarkdownOrAFeedIsExact(t *testing.T) {
	for _, c := range []struct{ body, kind, asked string }{
		{smallMarkdown, "text/plain", site + "notes.txt?from=a.md"},
		{smallMarkdown, "text/plain", "https://example.md"},
		{smallFeed, "text/plain", site},
		{"<feed><grain>oats</grain></feed>", "application/xml", site},
	} {
		src := extract.Source{Body: []byte(c.body), ContentType: c.kind, Asked: c.asked}
		if got := wholeText(t, src, extract.View{}); !strings.Contains(got, c.body) {
			t.Errorf("%+v: %q", c, got)
		}
	}
}

func TestAFeedIsDecodedAsItDeclares(t *testing.T) {
	source := `<?xml version="1.0" encoding="GB2312"?><rss><item><title>潮位</title><description>` +
		`<![CDATA[<p>水位很高</p><meta charset="utf-8">]]></description></item></rss>`
	body, _ := simplifiedchinese.GBK.NewEncoder().Bytes([]byte(source))
	got := wholeText(t, extract.Source{Body: body, ContentType: "text/xml"}, extract.View{})
	if !strings.HasSuffix(got, "## 潮位\n\n水位很高\n") {
		t.Errorf("got %q", got)
	}
}
