package awkward

import (
	"strconv"
	"strings"
)

// Markdown returns served markdown of about size bytes, by name. Each aims at one step that could multiply it.
func Markdown(size int) map[string]string {
	definition := "[a]: /?" + strings.Repeat("&", 4000)
	return map[string]string{
		"used-definition":  fill(size, definition+"\n\n"+strings.Repeat("[a]\n\n", 2090), strings.Repeat("&", 2000)+"x\n\n"),
		"used-title":       fill(size, "[a]: b '"+strings.Repeat("&amp;", 4000)+"'\n\n", "[a]"+strings.Repeat(" ", 40)+"\n\n"),
		"used-picture":     fill(size, definition+"\n\n", "![a]"+strings.Repeat(" ", 40)+"\n\n"),
		"escaped-text":     fill(size, "", "&"),
		"escaped-code":     fill(size, "```\n", `"`),
		"escaped-matter":   fill(size-5, "---\na: ", "<") + "\n---\n",
		"escaped-markup":   fill(size, "<div>", "<"),
		"unknown-tags":     fill(size, "<div>", "<y>"),
		"nul-bytes":        fill(size, strings.Repeat("y", 600), "\x00"),
		"tabs":             fill(size, "- ```\n", "\t"+strings.Repeat("y", 20)+"\n"),
		"padded-rows":      fill(size, strings.Repeat("|a", 400)+"\n"+strings.Repeat("|-", 400)+"\n", "y\n"),
		"open-formulas":    fill(size, "", "$$ ` $$"+strings.Repeat("y", 400)+"\n"),
		"open-brackets":    fill(size, "", "[a"),
		"deep-items":       fill(size, strings.Repeat("- ", 15)+"y\n", strings.Repeat("y", 20)+"\n"),
		"small-paragraphs": fill(size, "", strings.Repeat("y", 33)+"\n\n"),
		"open-comments":    fill(size, "", "<!--\n\n{/*\n\n"),
		"open-braces":      fill(size, "", "<A b={\n\n"),
		"open-exports":     fill(size, "", "export const a = {\n\n"),
		"escaped-quotes":   fill(size, "<A b={", `\'`) + "\n",
		"many-components":  fill(size, "", "<Note a b c>\n"+strings.Repeat("y", 60)+"\n</Note>\n"),
		"deep-components":  fill(size, "", "<A>") + "</A>",
		"deep-margins":     fill(size, "", "[^a]: "),
		"deep-containers":  fill(size, "", "::: a\n"),
		"open-cells":       fill(size, "<table>", "<td>"+strings.Repeat("y", 20)) + "</table>",
		"stray-ends":       fill(size, strings.Repeat("<div a=b>", 350), "</p>"),
		"many-attributes":  fill(size, "", "<p"+strings.Repeat(" id=y", 99)+">"),
		"many-pres":        fill(size, "<div>", "<pre>y</pre>"),
		"small-fences":     fill(size, "<p class=a>\n\n", "```a b\n"+strings.Repeat("y", 40)+"\n```\n"),
		"small-items":      fill(size, "<p class=a>\n\n", "- "+strings.Repeat("y", 42)+"\n"),
		"small-cells":      fill(size, "<p class=a>\n\na|b\n-|-\n", "y|"+strings.Repeat("y", 28)+"\n"),
		"dense-emphasis":   fill(size, "", "*y* "+strings.Repeat("y", 80)+"\n\n"),
	}
}

// Feeds returns feeds of about size bytes, by name. Some share out one of the [Shapes] among their entries.
func Feeds(size int) map[string]string {
	const start = "<rss><channel>"
	entry := func(text string) string {
		return "<item><description><![CDATA[</i>" + text + "]]></description></item>"
	}
	feeds := map[string]string{
		"empty-entries":   fill(size, start, "<item></item>"),
		"tiny-entries":    fill(size, start, entry("y")),
		"many-fields":     fill(size, start+"<item>", "<a>y</a>"),
		"many-texts":      fill(size, start+"<item>", "<summary>y</i></summary>"),
		"many-attributes": fill(size, start+"<item>", "<a b c d e f g h i j k l m/>"),
		"one-long-tag":    fill(size, start+"<item><a", " b") + ">",
		"open-fields":     fill(size, start+"<item>", "<author>"),
		"ampersands":      fill(size, start+"<item><title>", "&"),
		"many-lines":      fill(size, start+"<item><description>", "y\n"),
		"long-base":       fill(size, start+"<item xml:base='https://a.example/"+strings.Repeat("b/", 4000)+"'><summary>", "<a href=k>y</a>"),
	}
	for _, part := range []int{1, 100} {
		shapes := Shapes(max(size/part, 32<<10) - 100)
		for _, name := range []string{"cloned-formatting", "tiny-paragraphs", "deep-blocks", "wide-spans", "stray-end-tags"} {
			feeds[name+"-"+strconv.Itoa(part)] = fill(size, start, entry(shapes[name]))
		}
	}
	return feeds
}

// fill repeats unit after start, up to size bytes.
func fill(size int, start, unit string) string {
	return start + strings.Repeat(unit, max(0, size-len(start))/len(unit))
}
