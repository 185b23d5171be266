package feed

import (
	"runtime"
	"strings"
	"testing"

	"webfetch/extract/internal/markdown"
	"webfetch/internal/awkward"
)

func written(t *testing.T, source string) string {
	t.Helper()
	page, err := Read(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	links := markdown.NewLinks("https://a.example/feed/", "", "", "")
	body, err := markdown.Gather(t.Context(), page.Body, links, false)
	if err != nil {
		t.Fatal(err)
	}
	return strings.NewReplacer("\n\n", "¶", "&lt;", "<").Replace(body.Write(body.Blocks...))
}

func check(t *testing.T, around string, cases map[string]string) {
	t.Helper()
	for inner, want := range cases {
		if got := written(t, strings.Replace(around, "@", inner, 1)); got != want {
			t.Errorf("%s\n got %q\nwant %q", inner, got, want)
		}
	}
}

func TestAFeedIsKnownByItsRoot(t *testing.T) {
	for text, want := range map[string]bool{
		"\n<?xml version='1.0'?><?xml-stylesheet href='a'?><!-- b --><rss>": true,
		`<a:feed xmlns:a="http://www.w3.org/2005/Atom">`:                    true,
		`<rdf:RDF xmlns="http://purl.org/rss/1.0/">`:                        true,
		`<rdf:RDF xmlns="http://xmlns.com/foaf/0.1/">`:                      false,
		"<html><rss>": false,
		"<feedback>":  false,
	} {
		if Is([]byte(text)) != want {
			t.Errorf("%s: not %v", text, want)
		}
	}
}

func TestFields(t *testing.T) {
	check(t, "<rss><channel><item><title>T</title>@</item></channel></rss>", map[string]string{
		"<link>https://b.example/?a=1&copy=2&amp;c</link>":                       "## [T](https://b.example/?a=1&copy=2&c)",
		"<guid>https://b.example/1</guid>":                                       "## [T](https://b.example/1)",
		"<guid isPermaLink='false'>https://b.example/1</guid>":                   "## T",
		"<pubDate>1 May</pubDate><dc:creator>A</dc:creator><x:pay>9":             "## T¶1 May · A · pay: 9",
		"<category>A</category><category>A</category><w:air hot='3'/>":           "## T¶A · air: hot=3",
		"<enclosure url='/a.mp3' type='audio/mpeg'/>":                            "## T¶[audio/mpeg](https://a.example/a.mp3)",
		"<enclosure url='/a' type='image/png'/><media:content url='/b'/>":        "## T",
		"<media:group><media:description>a\nb</media:description></media:group>": "## T¶a  \nb",
	})
}

func TestTitlesKeepTheirWords(t *testing.T) {
	check(t, "<feed><entry>@</entry></feed>", map[string]string{
		"<title>R&D: a < b&nbsp;&#8212;</title>":               `## R&D: a < b —`,
		"<title>The &lt;div&gt; of Vec&lt;T&gt;</title>":       "## The <div> of Vec<T>",
		"<title><![CDATA[It&#8217;s <b>so</b>]]></title>":      "## It’s so",
		"<title type='html'>&amp;lt;a&amp;gt; &lt;i>b</title>": "## <a> b",
		"<published>1 May</published>":                         "## 1 May¶1 May",
	})
}

func TestText(t *testing.T) {
	check(t, "<feed><entry><title>T</title>@</entry></feed>", map[string]string{
		"<summary>&lt;p>a &amp;amp; b&lt;h1>c</summary>":                          "## T¶a & b¶### c",
		"<content type='xhtml'><div><p>a &lt;b&gt;</p><i/>c</div></content>":      "## T¶a <b>¶c",
		"<content><![CDATA[<p>a</item>]]><![CDATA[b]]></content>":                 "## T¶ab",
		"<summary>One two […]</summary><content>One, two, three</content>":        "## T¶One, two, three",
		"<summary>In short</summary><content>At length</content>":                 "## T¶In short¶At length",
		"<summary>a</summary><content><a href='/b'>a</a></content>":               "## T¶[a](https://a.example/b)",
		"<content><p>The gauge was read at dawn.<p hidden>b</p></content>":        "## T¶The gauge was read at dawn.",
		"<content xml:base='/c/'><a href='d'>e</a></content>":                     "## T¶[e](https://a.example/c/d)",
		"<link href='https://b.example/c/'/><content><a href='d'>e</a></content>": "## [T](https://b.example/c/)¶[e](https://b.example/c/d)",
	})
}

func TestNothingThatAnEntryLeavesOpenReachesTheNext(t *testing.T) {
	for _, open := range []string{"<b>", "<div hidden>", "<!--", "<script>", "<a href='", "<table><td>", "<plaintext>"} {
		source := "<rss><item><description><![CDATA[<p>a" + open + "]]></description></item><item><title>Next"
		if got := written(t, source); !strings.HasSuffix(got, "¶## Next") {
			t.Errorf("%s: %q", open, got)
		}
	}
	check(t, "<rss><item><title>A@<item><title>B</title>", map[string]string{"": "## A¶## B", "</item>": "## A¶## B"})
}

func TestAFeedEndsWithItsNextPage(t *testing.T) {
	check(t, `<a:feed xmlns:a="http://www.w3.org/2005/Atom">@<a:entry><a:title>T</a:title></a:entry>`, map[string]string{
		`<a:link rel="next" href="?p=2"/>`: "## T¶---¶[Next page](https://a.example/feed/?p=2)",
	})
}

func TestMemoryGrowsWithTheSourceAlone(t *testing.T) {
	const size = 200 << 10
	for name, source := range awkward.Feeds(size) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _ = Read(t.Context(), source)
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 200*size+64<<20 {
			t.Errorf("%s: %d MiB allocated", name, allocated>>20)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("<rss><channel><title>a&b;</title><item><description><![CDATA[<p>c]]>&lt;h1></description><x:d e='f'/></item>")
	f.Add(`<a:feed xml:base="/b/" xmlns:a="http://www.w3.org/2005/Atom"><a:entry><a:author><a:name>c</a:name></a:author>`)
	f.Add("<feed><entry><link href='a'/><content type='xhtml'><a href='b'>c</a></content><summary>c</summary></entry>")
	f.Fuzz(func(t *testing.T, source string) {
		Is([]byte(source))
		written(t, source)
	})
}
