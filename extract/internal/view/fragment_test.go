package view

import (
	"strings"
	"testing"
)

func TestWhatAFragmentNames(t *testing.T) {
	const sections = "<h1 id=t>Title</h1><p>@<h2>A</h2><p>red pear<p>@<h2>B</h2><p>green pear here<h2>C</h2><p>pear tree"
	for _, c := range [][3]string{
		{"<p>@<h2 id=A>x</h2><h2 id=a>y</h2>", "a", "y"},
		{"<p>@<h2 id=é>x</h2><p>a<h2 id=%C3%A9>y</h2>", "%C3%A9", "y"},
		{"<p>@<h2 id=É>x</h2><p>a<h2 id=é>y</h2>", "%C3%A9", "y"},
		{"<p>@<h2 id=user-content-A>x</h2>", "a", "x"},
		{"<p>@<h2 id=100%>x</h2>", "100%", "x"},
		{"<p>@<h2>a.b</h2><p>x<h2>a b</h2>", "user-content-A-b", "a b"},
		{"<p>@<p>ab<h2>a b</h2>", "a_b", "a b"},
		{"<p>@<h2>!</h2>", "?", ""},
		{"<p>@<h2>!</h2>", "", ""},
		{"<p>@<h2>a</h2><p>x</p><i id=a></i>", "a", "a|x"},
		{"<p>@<main id=a>x</main>", "a", ""},
		{"<p>@<div id=a><p>x<h1>Title</h1></div><p>@", "a", ""},
		{"<p id=a>x<h1>Title</h1><p>@", "a", "x"},
		{"<p>@<p id=content>content", "content", ""},
		{"<p>@<h2 id=content>x</h2>", "content", ""},
		{"<p>@<h2 id=content>Content</h2>", "content", "Content"},
		{"<div id=a><h2>x</h2><p>@</div>", "a", "x|@"},
		{"<p>@<table><tr id=a><td>x<tr><td>y</table>", "a", "x"},
		{"<p>@<ul><li id=a>x<li>y</ul>", "a", "x"},
		{"<p>@<p id=c1>x<p><i id=c9></i>y<p id=d2>z<p id=c2>w", "c1", "x|y|z"},
		{"<p>@<p id=c1>x<div id=c2>y</div><div><p id=c3>z</div>", "c1", "x|y|z"},
		{"<p>@<h2 id=s1>x</h2><h3 id=s2>y</h3><p id=s3>z<h2>w</h2>", "s1", "x|y|z"},
		{"<p>@<dl><dt>x<dd><p id=a>y<p>z<dt>w</dl>", "a", "x|y|z"},
		{"<p>@<p><i id=a></i>@<h2>x</h2>", "a", "@"},
		{"<p>@<p>x <i id=a></i>y<h2>z</h2>", "a", "x y"},
		{sections, "t", ""},
		{sections, "c:~:text=GREEN%20pear", "B|green pear here"},
		{sections, "c:~:text=plum", "C|pear tree"},
		{sections, ":~:green&text=&text=plum&text=pear%20tree", "C|pear tree"},
		{sections, ":~:text=green-,pear", "B|green pear here"},
		{sections, ":~:text=pear,-tree", "C|pear tree"},
		{sections, ":~:text=green,tree", "B|green pear here|C|pear tree"},
		{sections, ":~:" + strings.Repeat("text=plum&", 8) + "text=tree", ""},
		{"<p>@<h2>Pear-</h2><p>x<h2>-Plum</h2>", ":~:text=pear-", "Pear-|x"},
		{"<p>@<h2>Pear-</h2><p>x<h2>-Plum</h2>", ":~:text=-plum", "-Plum"},
		{"<h1>Title</h1><p>@<p>@pear<p>@", ":~:text=pear", "@ pear"},
		{"<h2>A</h2>" + strings.Repeat("<p>@", 20) + "pear<p>@<p>@plum<p>@", ":~:text=pear,plum", "A|@ pear|@|@ plum"},
		{"<p>@<p>x", "user-content-", ""},
		{"<h1>Title</h1>" + strings.Repeat("<p>@", 20), ":~:text=title", "Title" + strings.Repeat("|@", 14)},
	} {
		p := New(pageOf(t, c[0]).body, "Title")
		if got := spelt(p, p.Section(c[1])); got != c[2] {
			t.Errorf("#%s in %.100s\n got %s\nwant %s", c[1], c[0], got, c[2])
		}
	}
}

func TestWhereAPartEnds(t *testing.T) {
	for markup, want := range map[string]string{
		"<p id=a>one<p id=b>@ two<p id=c>three":                                     "two",
		"<a name=a></a><p>Part<h2>B</h2><p>one<h2>C</h2>":                           "one",
		"<p>@<ul><li>x <span id=a></span>y<li>one</ul><h2>B</h2>":                   "one",
		"<p id=a>one<h2>B</h2><p>two":                                               "one",
		"<div id=a><h2>A</h2><p>edit</div><p>one<h2>B</h2><p>@":                     "one",
		"<div id=a><h3>Re</h3><p>@ one</div><p>two<h3>Re</h3><p>@":                  "one",
		"<div id=a><p>@@@ one</div><p>two":                                          "",
		"<p>@<h2 id=a>A</h2><ul><li><h2>B</h2></ul><p>one<section><h2>C</h2><p>@":   "one",
		"<p>@<pre>x <span id=a>y</span> one</pre><h2>B</h2>":                        "one",
		"<p>@<table><tbody id=a><tr><td>x<td>one</table><table><tr><td>two</table>": "one",
	} {
		p, got := pageOf(t, markup), ""
		if part := p.Section("a"); part != nil {
			got = p.body.TextOf(part[len(part)-1])
		}
		if !strings.HasSuffix(got, want) || want == "" && got != "" {
			t.Errorf("%s ends with %q", markup, got)
		}
	}
}

func TestAPartEndsAtItsOwnKind(t *testing.T) {
	for _, c := range [][3]string{
		{"<p>@<div id=s1><h2>x</h2><p>a</div><div id=s2><h3>y</h3></div><h2>z</h2>", "s1", "x|a|y"},
		{"<p>@<div id=s1><h2>x</h2></div><div id=s2><p>y</div><h2>z</h2>", "s1", "x|y"},
		{"<p>@<div id=s1><h2>x</h2></div><div id=s2><h2>y</h2></div><p>z<h2>w</h2>", "s1", "x|y|z"},
		{"<p>@<p id=note>x<p id=note>y", "note", "x|y"},
		{"<p>@<p id=c1>x<p id=c-2>y", "c1", "x|y"},
		{"<p>@<p id=a>x<h2>y</h2><h2>z</h2>", "a", "x"},
		{"<p>@<div id=a><p>x<h2>y</h2></div><p>z<h2>w</h2>", "a", "x|y|z"},
		{"<p>@<aside><h2>x</h2><p id=a>y</aside><p>z<h2>w</h2>", "a", "x|y"},
		{"<p>@<h2>x</h2><p>y<h3>pear</h3><p>z<h3>w</h3>", ":~:text=pear", "x|pear|z"},
		{"<p>@<h2>x</h2><p>@<p>@<p>pear<h2>w</h2>", ":~:text=pear", "x|@|@|pear"},
		{"<p>@<p>@pear<p>@", ":~:text=pear", "@ pear"},
		{"<p>@<p id=c1>x<h2>y</h2><p id=c2>z", "c1", "x"},
		{"<p>@</p><span id=a><p>x<p>@</p></span><p>z<h2>w</h2>", "a", "x|@|z"},
		{"<p>@<p><i id=a></i>x<h2>y</h2><p>@<h3>z</h3><p>v<h2>w</h2>", "a", "x|y|@|z|v"},
		{"<p>@<div id=s1><h2>x</h2><p>a</div><div id=s2><article><h2>y</h2></article></div>", "s1", "x|a"},
		{"<p>@<div id=s1><h2>x</h2></div><div id=s2><article><h2>y</h2></article></div>", "s1", "x|y"},
		{"<p>@</p><span id=s1><h2>x</h2><p>a</p></span><span id=s2><article><h2>y</h2></article></span>", "s1", "x|a|y"},
		{"<p>@<div id=a><h2>x</h2><p>a</div><p>@<div id=b><article><h2>y</h2></article></div>", "a", "x|a|@|y"},
	} {
		if p := pageOf(t, c[0]); spelt(p, p.Section(c[1])) != c[2] {
			t.Errorf("#%s in %s: %s", c[1], c[0], spelt(p, p.Section(c[1])))
		}
	}
}

func TestAnEntryIsWhatThePageGroupsWithItsHeading(t *testing.T) {
	const cards = "<p>@<div><p>£4<h3>a</h3><p>x</div><div><p>New<p>£5<h3>b</h3><p>y</div>"
	for _, c := range [][3]string{
		{cards, "a", "£4|a|x"},
		{cards, "b", "New|£5|b|y"},
		{"<p>@<h3>a</h3><p>x<p>£5<h3>b</h3><p>y", "a", "a|x|£5"},
		{"<p>@<h2>a</h2><div><p>x<h3>b</h3><p>y<h3>c</h3><p>z</div>", "b", "a|b|y"},
		{"<p>@<h3>a</h3><div><p>@<h3>b</h3><p>y</div>", "a", "a|@"},
		{"<p>@<ul><li><h2>a</h2></ul><h3>b</h3><p>x<h3>c</h3><p>y<h2>d</h2>", "c", "a|c|y"},
		{"<p>@<ul><li><h2>a</h2></ul><h3>b</h3><p>x<ul><li><h2>c</h2></ul><h3>d</h3><p>y", "d", "c|d|y"},
		{"<p>@<ul><li><h2>a</h2></ul><h3>b</h3><p>x<ul><li><h2>c</h2></ul><h3>d</h3><p>y", "a", "a|b|x"},
		{"<p>@<ul><li><h2>a</h2><li><h2>b</h2></ul><h3>c</h3><p>x", "c", "c|x"},
	} {
		if p := pageOf(t, c[0]); spelt(p, p.Section(c[1])) != c[2] {
			t.Errorf("#%s in %s: %s", c[1], c[0], spelt(p, p.Section(c[1])))
		}
	}
}
