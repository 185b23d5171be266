package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// generate makes pages in which a few random rules contend for one text. They use only what the style
// reader claims to judge, so it must agree with the browser on every one.
func generate(count int) string {
	g := generator{rand.New(rand.NewPCG(1, 2))}
	var b strings.Builder
	b.WriteString("# Chromium's verdict on the word MARK, and a page. `just browser-cases` writes this file.\n")
	for range count {
		values := contests[g.IntN(len(contests))]
		b.WriteString("?\t<style>")
		for range 3 + g.IntN(3) {
			b.WriteString(g.rule(values))
		}
		inline := g.pick("", "", "", "", "", fmt.Sprintf(` style="%s"`, g.declaration(values)))
		fmt.Fprintf(&b, "</style><div id=w class=w><p class=b>x</p><div class=v><p id=a class=a lang=en%s>MARK</p></div></div>\n", inline)
	}
	return b.String()
}

// contests are declarations that undo each other.
var contests = [][]string{
	{"display:none", "display:none", "display:block", "display:flex"},
	{"visibility:hidden", "visibility:hidden", "visibility:visible", "visibility:inherit"},
	{"opacity:0", "opacity:0", "opacity:1", "opacity:unset"},
	{"font-size:0", "font:0/0 a", "font-size:2em", "font-size:14px", "font:bold 1rem a"},
	{"color:#fff", "color:#036", "color:inherit", "background:#036", "background:none", "background-color:white"},
}

type generator struct{ *rand.Rand }

func (g generator) pick(from ...string) string { return from[g.IntN(len(from))] }

func (g generator) declaration(values []string) string {
	return g.pick(values...) + g.pick("", "", "", "", "!important")
}

func (g generator) rule(values []string) string {
	outer := g.pick("", "", "#w ", ".w ", ".w>", ".v>", ".b+", ".b~div ", "div div ", ".z ")
	subject := g.pick("p", ".a", ".a", "#a", "p.a", ".v", "[lang]", "p:not(.b)", ":is(.a,#z)", ":where(#a)", "p:first-child", ".a:hover", "div:has(>.a)")
	block := "{" + g.declaration(values) + "}"
	rule := outer + subject + block
	if outer != "" && g.IntN(3) == 0 {
		parent := strings.TrimRight(outer, " >+")
		rule = parent + "{" + g.pick("", "&") + outer[len(parent):] + subject + block + "}"
	}
	if around := g.pick("", "", "", "", "@layer x", "@layer y", "@layer x.y", "@media (width>40em)", "@media (max-width:40em)", "@supports (display:grid)"); around != "" {
		return around + "{" + rule + "}"
	}
	return rule
}
