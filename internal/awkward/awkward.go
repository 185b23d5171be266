// Package awkward makes the pages that tests use to check that no markup exhausts time or memory.
package awkward

import (
	"strconv"
	"strings"
)

// streamedChain makes segments as React streams them, each to be placed inside the one before. The last is left open.
func streamedChain(count int) string {
	var b strings.Builder
	b.WriteString("<template id=P:0></template>")
	for i := range count {
		b.WriteString("<div hidden id=S:" + strconv.Itoa(i) + "><div class=code style=white-space:pre><template id=P:" + strconv.Itoa(i+1) + "></template></div></div>")
	}
	return b.String() + "<div hidden id=S:" + strconv.Itoa(count) + ">"
}

// Shapes returns pages of about size bytes, by name. Each aims at one stage.
func Shapes(size int) map[string]string {
	fill := func(start, unit string) string { return fill(size, start, unit) }
	numbered := func(unit string, limit int) string {
		var b strings.Builder
		for i := 0; b.Len() < limit-len(unit)-16; i++ {
			b.WriteString(strings.ReplaceAll(unit, "#", strconv.Itoa(i)))
		}
		return b.String()
	}
	deep := func(open, inner, end string, depth int) string {
		return fill("", strings.Repeat(open, depth)+inner+strings.Repeat(end, depth))
	}
	sentence := "The gauge was read at dawn, and again at dusk. "
	return map[string]string{
		"deep-blocks":       fill("", "<section>"),
		"open-formatting":   fill("", "<i><u>"),
		"cloned-formatting": fill("<p>"+numbered("<i class=c# id=i# style=s hidden>", 12000), "<p>y"),
		"cloned-attributes": fill("<p><a href=k class='"+strings.Repeat("ab ", size/16)+"'>", "<p>y"),
		"long-parent-name":  fill("<div class='"+strings.Repeat("tab ", size/16)+"'>", "<h2>y</h2><p hidden>y</p>"),
		"tiny-code-blocks":  fill("", "<pre>y</pre>"),
		"merged-body":       numbered("<body id=# x#>", size),
		"many-attributes":   "<div " + numbered("x# ", size-16) + ">y",
		"stray-end-tags":    fill(strings.Repeat("<div>", 500), "</p>"),
		"tiny-paragraphs":   fill("", "<p>y"),
		"many-links":        fill("<base href='https://example.com/"+strings.Repeat("b", 3000)+"/'><main><p>"+sentence, "<a href=k>"+sentence+"</a>"),
		"many-cells":        fill("<table>", "<tr><td>7<td>y"),
		"wide-spans":        fill("<table><tr><th>a<th>b", "<tr><td colspan=999 rowspan=60000>"+sentence+"<td>y"),
		"deep-lists":        deep("<ol><li>"+sentence, "", "</ol>", 230),
		"deep-quotes":       deep("<blockquote>", "<pre>"+strings.Repeat("y\n", 5000)+"</pre>", "</blockquote>", 480),
		"deep-tables":       deep("<table><tr><td>a<td>", sentence, "</table>", 110),
		"deep-names":        deep("<div class='tabs cookie math code anchor title date'>", sentence, "</div>", 480),
		"deep-hidden":       deep("<div hidden>"+sentence, "", "</div>", 480),
		"deep-inline":       deep("<sup><code>y", "", "</code></sup>", 240),
		"deep-math":         fill("", "<math>"+strings.Repeat("<mfrac><mi>y</mi>", 400)+"</math>"),
		"many-rules":        fill("<style>"+numbered("div div div .r# div{display:none}", size/2)+"</style>"+strings.Repeat("<div>", 400), "<div>y</div>"),
		"open-braces":       fill("<p>"+sentence+"<style>", "@media{"),
		"linked-data":       fill("<p>"+sentence, "<script type=application/ld+json>["+strings.Repeat("{},", 9000)+"{}]</script>"),
		"nul-bytes":         fill("<p>", "\x00"),
		"invalid-utf8":      fill("<p>", "\xff"),
		"ampersands":        fill("<p>", "&"),
		"angle-brackets":    fill("<p>", "<"),
		"image-openers":     fill("<p>", "!["),
		"code-links":        fill("<pre>", "&lt;a [x]("),
		"backticks":         fill("<p>"+sentence+"<pre>", "`"),
		"dollars":           fill("<p>", `$a_1$ \( `),
		"dense-formulas":    fill("", "<p>"+strings.Repeat(`\(a\)`, 1990)),
		"open-formulas":     fill("<p>", `\begin{a\[ `),
		"scoped-formatting": fill("<p>"+numbered("<b id=#><object></b></object>", 9000), "<p>y"),
		"implied-rows":      fill("<table>", "<td>y</tbody>"),
		"deep-cards":        deep("<a href=k><object><div class=title>", "y", "</div></object></a>", 150),
		"deep-buttons":      deep("<button id=b><object>y", "", "</object></button>", 240),
		"deep-code-names":   deep("<div class=code style='white-space:pre'>", strings.Repeat("<i></i>", 2000)+"<p>y", "</div>", 480),
		"deep-shadows":      deep("<div><template shadowrootmode=open><slot></slot>", sentence, "</template>y</div>", 240),
		"nested-frames":     fill("", `<iframe srcdoc="<iframe srcdoc='<p>y'></iframe>"></iframe>`),
		"many-frames":       fill("<p>"+sentence, "<iframe src=/v/1></iframe><video src=v></video>"),
		"many-footnotes":    fill("<p>"+sentence, "<a class=footnote href=#n title='A short note.'>1</a>"),
		"many-anchors":      fill("<pre>", "<a id=k></a>y\n"),
		"many-styles":       fill("<p>"+sentence, "<style>p{}</style><meta name=a content=b>"),
		"short-attributes":  fill("", "<p a b c d e f g h i j k l>y"),
		"streamed-chain":    fill(streamedChain(min(1900, size/200)), "<div class=code><i>y</i></div>"),
		"deep-lines":        deep("<div class='code line'><div class='code line'>1</div>", strings.Repeat("<i>1</i>", 2000), "</div>", 400),
		"open-drawings":     fill("<p>"+sentence, "<svg>"),
		"comments":          fill("<p>"+sentence, "<!--$?--><template id=B:1></template>"),
	}
}
