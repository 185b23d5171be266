package awkward

import "strings"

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
		"dense-emphasis":   fill(size, "", "*y* "+strings.Repeat("y", 80)+"\n\n"),
	}
}

// fill repeats unit after start, up to size bytes.
func fill(size int, start, unit string) string {
	return start + strings.Repeat(unit, max(0, size-len(start))/len(unit))
}
