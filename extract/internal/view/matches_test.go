package view

import (
	"context"
	"errors"
	"strings"
	"testing"

	"webfetch/extract/internal/markdown"
)

func TestNoPassageIsGivenTwiceOrUnderAnothersAnchor(t *testing.T) {
	for markup, want := range map[string]string{
		"<p>@<p>a kiln x<p>kiln<p>@":                                                           "a kiln x|kiln|@",
		"<h2>A</h2><p>a kiln x<h3>a kiln y</h3><p>b":                                           "A #a-kiln-y|a kiln y|b|#a|A|a kiln x|…",
		"<p>@<p id=a>x<p id=b>@kiln":                                                           "#b|x|@ kiln",
		"<p>@<div id=a><h2>B</h2><p>@<p>@<p>@kiln</div>":                                       "B #a|@ kiln",
		"<p>@<div id=a><p>@<h2>B</h2><p>@<p>@<p>@kiln</div>":                                   "B #b|@ kiln",
		"<p>@<div id=main><p>@<p>@kiln</div>":                                                  "@ kiln",
		"<p>@<p>@<span id=p1>x<p>@<p>@kiln</span>":                                             "@ kiln",
		"<p>@<h2>A</h2><p>x<p id=a>kiln<h2>B</h2>":                                             "#a|A|x|kiln",
		"<p>@<p>b<h2>B</h2><p>@<p>@<p>@kiln":                                                   "B #b|@ kiln",
		"<p>@@@@@<div id=p1><p>Ann<p>@kiln<p>@@@</div>":                                        "#p1|Ann|@ kiln",
		"<p>@@@@@<div id=p1><p>@@@<p>@kiln</div>":                                              "#p1|@ kiln",
		"<p>@kiln<p>@<p>@" + strings.Repeat("lime", 2) + "kiln":                                "@ kiln",
		"<p>kiln<p>@<p>a:<p>b":                                                                 "kiln|@",
		"<p>@<h2>kiln</h2><p>" + strings.Repeat("x", 2900) + "<p>" + strings.Repeat("y", 2900): "#kiln|kiln|" + strings.Repeat("x", 2900) + "|…",
		"<p>a kiln x<ul><li>kiln</ul>":                                                         "kiln|a kiln x",
		"<p>@<p><i id=a></i>@kiln":                                                             "#a|@ kiln",
		"<p>@<p><b>x <i id=a>kiln</i></b>":                                                     "#a|x kiln",
		"<p>@<div id=a><p id=b>@kiln<p>@@@</div>":                                              "#b|@ kiln",
		"<p>@@<div id=a><p id=b>@<p>@<p>@kiln<p>@@</div>":                                      "#a|@ kiln",
		"<p>@</p><span id=s><p>@<p>@kiln</p></span>":                                           "#s|@ kiln",
		"<p>@@@</p><span id=p1><p>Ann<p>@<p>@kiln</p></span>":                                  "#p1|@ kiln",
		"<p>@@@@@<div id=p1><p>Ann<p>b<p>c<p>d<p>@kiln<p>@@@</div>":                            "#p1|Ann|b|c|d|@ kiln",
		"<h2>kiln @</h2>":                                                                      "kiln @",
		"<h2>kiln</h2><p>@<h2>kiln</h2><p>@@@":                                                 "#kiln|kiln|@|#kiln-1|kiln|@ @ @",
		"<p>@kiln:<p>a:<p>b":                                                                   "@ kiln:|a:|b",
	} {
		if got := found(t, markup, "kiln"); got != want {
			t.Errorf("%.120s\n got %.200s\nwant %.200s", markup, got, want)
		}
	}
}

func TestFairMatchesFillOnlyASmallAnswerAndPoorOnesNone(t *testing.T) {
	for markup, want := range map[string][2]int{
		"<p>red kiln @" + strings.Repeat("<p>@<p>@ kiln red", 8): {4, 5},
		"<h2>red kiln</h2><h2>B</h2><p>@<h2>C</h2><p>@ red":      {1, 0},
	} {
		if got, _ := pageOf(t, markup).Find(t.Context(), "red kiln"); [2]int{got.Shown, got.More} != want {
			t.Errorf("%.50s: %d shown and %d more", markup, got.Shown, got.More)
		}
	}
}

func TestPassagesAreRuledApartButForRowsOfOneTable(t *testing.T) {
	p := pageOf(t, "<p>@ a kiln<table><tr><td>@ b kiln<tr><td>x<tr><td>@ c kiln</table><p>@ d kiln")
	result, _ := p.Find(t.Context(), "kiln")
	if got := p.body.Write(result.Blocks...); strings.Count(got, "\n---\n") != 2 || strings.Count(got, "| --- |") != 1 || result.Anchored {
		t.Errorf("anchored %v: %s", result.Anchored, strings.ReplaceAll(got, "lorem ips ", ""))
	}
	p = pageOf(t, "<p>@<p id=a>@ a kiln<p>@<p>@ b kiln")
	if result, _ = p.Find(t.Context(), "kiln"); !result.Anchored || result.Blocks[0].Rank != markdown.LabelRank {
		t.Errorf("%+v", result)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Find(ctx, "kiln"); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestWhatAQueryIsCutInto(t *testing.T) {
	for query, want := range map[string]string{
		"Ｇｏ：a-b": "go b go：a-b", "窑 柴窑 柴烧窑": "窑 柴窑 柴烧 烧窑 柴烧窑 窑 柴窑 柴烧窑", "ἄλφα": "ἄλφα", "ཀཁགང": "ཀཁགང", "ქართ": "ქართ", "...": "...",
		"stopped": "stop", "walked": "walk", "安装配置文件夹": "安装 装配 配置 置文 文件 件夹 安装配置文件夹", "xÉyİz": "xéyİz",
		"“kiln”?": "kiln", "fire()": "fir", "𠮷": "𠮷",
	} {
		var stems []string
		for _, term := range termsOf(cleanQuery(query)) {
			stems = append(stems, term.stem)
		}
		if got := strings.Join(stems, " "); got != want {
			t.Errorf("%q: got %q", query, got)
		}
	}
	for _, c := range [][2]string{{"v100", "v100s"}, {"kiln", "kiln2"}, {"get", "fsGet"}, {"gpt4", "myGpt4 x"}} {
		if found(t, "<p>"+c[1], c[0]) == "" {
			t.Errorf("%q is not found in %q", c[0], c[1])
		}
	}
	if got := found(t, "<p>boxester", "box"); got != "" {
		t.Errorf("got %q", got)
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

func TestAnOutlineSharesItsRoomBetweenPages(t *testing.T) {
	body := pageOf(t, "<p>x<h2>a</h2><h2>b</h2><h2>c</h2><h2>d</h2><h2>e</h2>").body
	if got := Outline(body, body.Blocks, []int{0, 1, 4}, markdown.Size{Units: 35, Bytes: 1000}); got != "2: “a”, “b”; 3: “d”, “e”" {
		t.Errorf("%q", got)
	}
}

func TestAHeadingIsListedOnceUnderItsOwnPage(t *testing.T) {
	body := pageOf(t, "<p>x<h3>a</h3><h2>b</h2>").body
	if got := Outline(body, body.Blocks, []int{0, 1, 2}, markdown.Size{Units: 100, Bytes: 100}); got != "2: “a”; 3: “b”" {
		t.Errorf("%q", got)
	}
}

func TestContentsKeepNoRoomForPageNumbersAndMayBePagedAnywhere(t *testing.T) {
	p := pageOf(t, "<h2>a</h2><h2>b</h2><h2>c</h2>")
	if lines := p.Contents(markdown.Size{Units: 10, Bytes: 10}); spelt(p, lines) != "a #a|b #b" || lines[0].Rank != 0 {
		t.Errorf("%q, %+v", spelt(p, lines), lines)
	}
}

func TestOnlyARarePairBetweenTwoOthersIsTakenForNoWord(t *testing.T) {
	const text = "设置 设置 时区 时区 配置时 ab ab bc cd cd"
	for query, want := range map[string]bool{"设置时区": true, "设置 置时": false, "时区 置时 时区别": false, "设置 置时 ab": false, "ab bc cd": false} {
		if straddles(termsOf(query), 1, text) != want {
			t.Errorf("%s: want %v", query, want)
		}
	}
	if straddles([]term{{word: "设置"}, {word: "置时"}}, 1, text) {
		t.Error("the last pair has no word after it")
	}
}

func TestANumberIsFoundAtTheVeryEndOfPlainText(t *testing.T) {
	if got, _ := New(markdown.Plain("myGpt4"), "").Find(t.Context(), "gpt4"); got.Shown != 1 {
		t.Errorf("%+v", got)
	}
}

func TestATitleOfPunctuationMatchesNoHeading(t *testing.T) {
	if body := pageOf(t, "<h1>?</h1><p>x").body; len(Full(body, "!")) != 2 {
		t.Error("the heading is lost")
	}
}

func TestAPageIsNotCopiedMoreThanItMustBe(t *testing.T) {
	body := pageOf(t, strings.Repeat("<h2>A, b</h2><h2>B @</h2>", 50)).body
	if count := testing.AllocsPerRun(50, func() { headline(body, "The orchard") }); count > 10 {
		t.Errorf("%v allocations for headings that are too short or too long to be the title", count)
	}
	if count := testing.AllocsPerRun(50, func() { lowerCase(body.Text()) }); count > 1 {
		t.Errorf("%v allocations for the lower case", count)
	}
}
