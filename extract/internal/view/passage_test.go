package view

import (
	"fmt"
	"strings"
	"testing"

	"webfetch/extract/internal/markdown"
)

// spelt joins the text of blocks with "|", and writes the filler of pageOf as "@".
func spelt(p *Structure, blocks []markdown.Block) string {
	var texts []string
	for _, b := range blocks {
		if text := p.body.TextOf(b); text != "" {
			texts = append(texts, strings.ReplaceAll(text, strings.TrimSpace(strings.Repeat("lorem ips ", 40)), "@"))
		}
	}
	return strings.Join(texts, "|")
}

func found(t *testing.T, markup, query string) string {
	t.Helper()
	p := New(pageOf(t, markup).body, "Title")
	result, err := p.Find(t.Context(), query)
	if err != nil {
		t.Fatal(err)
	}
	return spelt(p, result.Blocks)
}

func TestWhatComesWithAMatch(t *testing.T) {
	for markup, want := range map[string]string{
		// What leads in.
		"<p>@<p>a<p>b<p>c<p>d<p>@kiln<p>@": "b|c|d|@ kiln",
		"<p>@<p>@kiln<p>@":                 "@ kiln",
		"<p>a<p><b>b</b><p>c<p>@kiln":      "b|c|@ kiln",
		"<h1>Title</h1><p>a<p>@kiln":       "a|@ kiln",
		"<pre>a</pre><p>@kiln":             "@ kiln",
		"<p>@<p>@<pre>kiln @</pre>":        "@|kiln @ ",
		"<p>a<ul><li>@kiln</ul>":           "@ kiln",
		"<ul><li><p>a<p>@kiln</ul>":        "a|@ kiln",
		"<p>a<p><b>kiln</b><p>@<p>b":       "kiln|@",
		// What follows.
		"<p>kiln<p>a<p>@<p>b":               "kiln|a|@",
		"<p>kiln<p><b>a</b><p>b":            "kiln",
		"<p>@kiln:<ul><li>a<li>b</ul><p>c":  "@ kiln:|a|b",
		"<p>@kiln：<p>a<ul><li>b</ul>":       "@ kiln：|a",
		"<p>@kiln<pre>a</pre><pre>b</pre>":  "@ kiln|a",
		"<ul><li>@kiln<li>a</ul>":           "@ kiln",
		"<p>a<p><a href=/x>kiln</a><p>b":    "kiln",
		"<p><a href=/x><b>kiln</b></a><p>b": "kiln|b",
		// Tables.
		"<p>a<table><tr><th>A<tr><td>kiln<tr><td>b</table>": "kiln",
		"<table><tr><th>kiln<tr><td>a<tr><td>b</table><p>c": "kiln|a|b",
		// Entries and posts.
		"<h2>A</h2><p>@<p>kiln<h2>B</h2>":                                     "#a|A|@|kiln",
		"<h2>A</h2><p>@<p>@<p>@kiln":                                          "A #a|@ kiln",
		"<h2>kiln</h2><h2>B</h2><p>b<h2>C</h2>":                               "#kiln|kiln|B|b",
		"<h2>kiln</h2>" + strings.Repeat("<p>@", 12):                          "#kiln|kiln" + strings.Repeat("|@", 8) + "|…",
		"<p>@<div id=p><p>@<p>@kiln<p>a</div><p>@":                            "#p|@|@ kiln|a",
		"<p>@@@<div id=p1><p>Ann<p>@<p>@<p>@<p>@kiln</div>":                   "#p1|Ann|…|@ kiln",
		"<p>@@@<div id=p><p>Ann<p>@<p>@<p>@<p>@kiln</div>":                    "#p|@ kiln",
		"<p>@@@<div id=p1><p>Ann" + strings.Repeat("<p>@", 21) + "kiln</div>": "#p1|@ kiln",
		"<p>@@@<div id=p1><p>Ann<table><tr><td>kiln</table></div>":            "#p1|kiln",
		// Where it is.
		"<p>@<h2><i id='a b'></i><i id=c></i>kiln</h2>":                   "#c|kiln",
		"<p>@<h2 id='a b'><i id=c></i>kiln</h2>":                          "#a%20b|kiln",
		"<p>@<p>@<i id=a>kiln</i>":                                        "@ kiln",
		"<p>@<p id=" + strings.Repeat("a", 201) + ">@kiln":                "@ kiln",
		"<h1>Title</h1><h2>A_b-c, D!</h2><p>@@<h3>kiln</h3>":              "A_b-c, D! #kiln|kiln",
		"<h2>A_b-c, D!</h2><h2>A_b-c d</h2><p>@@<p>@kiln":                 "A_b-c d #a_b-c-d-1|@ kiln",
		"<h2>f(a)</h2><dl><dt>g (b)<dt>h (c)<dd><p>@@<p>@kiln</dl>":       "f(a) › h #fa|@ kiln",
		"<h2>a</h2><h3>b</h3><h4>c</h4><h5>d</h5><h6>e</h6><p>@@<p>@kiln": "b › c › d › e #e|@ kiln",
		"<dl><dt>" + strings.Repeat("a", 70) + "<dd><p>@@<p>@kiln":        strings.Repeat("a", 60) + "…|@ kiln",
		// Several matches.
		"<p>kiln a<p>kiln b":                     "kiln a|kiln b",
		"<h2>A</h2><p>@@<p>@kiln<p>@<p>@kiln":    "A #a|@ kiln|@ kiln",
		"<p>@a kiln<h1>Title</h1><p>@<p>@b kiln": "@ b kiln|@ a kiln",
	} {
		if got := found(t, markup, "kiln"); got != want {
			t.Errorf("%.120s\n got %s\nwant %s", markup, got, want)
		}
	}
	long := "<p>" + strings.Repeat("a ", 2000) + "kiln " + strings.Repeat("b ", 2000)
	if got := found(t, long, "kiln"); len(got) < 2*window+window/2 || len(got) > 3*window || strings.Contains(got, "|") {
		t.Errorf("a long block gives %d bytes", len(got))
	}
	for _, markup := range []string{"<p>x<p>kiln " + strings.Repeat("b ", 2000), "<p>" + strings.Repeat("a ", 2000) + "kiln<p>x"} {
		if got := found(t, markup, "kiln"); strings.Contains(got, "x") {
			t.Error("a window runs into another block")
		}
	}
}

func TestAQueryMatchesTheFormsOfItsWords(t *testing.T) {
	for _, c := range []struct {
		query, text string
		matches     bool
	}{
		{"ＧＰＴ４", "gpt4", true}, {"“kiln”?", "kiln", true}, {"?", "why?", true}, {"ÉTÉ", "été", true}, {"été", "ÉTÉ", true}, {"kiln", "İ KILN", true},
		{"running", "run", true}, {"added", "add", true}, {"passes", "pass", true}, {"fires", "firing", true}, {"box", "boxes", true}, {"file", "readFileSync", true}, {"get", "fsGetSync", true},
		{"kiln", "kilnmaster", true}, {"shelf", "bookshelf", true}, {"how", "how", true}, {"什么", "什么", true}, {"如何设置", "设置", true}, {"go语言", "go", true}, {"窑", "柴窑", true},
		{"ภาษาไทย", "ไทย", true}, {"မြန်မာစာ", "မြန်", true}, {"ភាសាខ្មែរ", "ខ្មែរ", true}, {"v2", "v2", true},
		{"how is the kiln", "how is the pot", false}, {"如何设置", "如何", false}, {"柴窑", "窑", false}, {"port 8080", "80801", false}, {"cat", "catalogue", false}, {"cat", "bobcat", false},
		{"kiln", "limekiln", false}, {"go", "goes", false}, {"bed", "b", false}, {"passes", "pas", false}, {"12345", "912345", false}, {"cat", "cat5", false}, {"cat", "écat", false},
		{"cat", "BOBCAT", false}, {"café", "caf", false}, {"привет", "при", false}, {"ёлка", "ёлк", false}, {"\u200b", "kiln", false},
		{"price", "£4", true}, {"price", "4,50 €", true}, {"price", "Rs. 40", true}, {"价格", "第3款 40元", true}, {"price", "40 pears", false}, {"price", "@ £4", false}, {"weight", "£4", false},
	} {
		if got := found(t, "<p>"+c.text, c.query); (got != "") != c.matches {
			t.Errorf("%q in %q: got %q", c.query, c.text, got)
		}
	}
	if got := found(t, "", "kiln"); got != "" {
		t.Errorf("an empty page gives %q", got)
	}
	var many string
	for i := range 2 * maxTerms {
		many += fmt.Sprint("w", i, " ")
	}
	if got := len(termsOf(many)); got != maxTerms || len(termsOf("kiln Kiln the")) != 2 {
		t.Errorf("%d terms, and %v", got, termsOf("kiln Kiln the"))
	}
}

func TestALineDefinesANameOnlyIfItIsAboutIt(t *testing.T) {
	for lead, want := range map[string]float32{
		"fire": isName, "3.1 fire(x)": isName, "fire = 1": isName, "fire（点火）": isName, "fire：点火": isName, "fire ¶": isName, "fire, or fire up": isName,
		"kiln.fire": isPartOfName, "-f, --fire": isPartOfName, "点火 fire": isPartOfName,
		"fired": 0, "refire": 0, "1fire": 0, "f(fire)": 0, "fire up": 0, "re-fire": 0, "点fire": 0,
	} {
		if got := newName("FIRE").definedBy(lead); got != want {
			t.Errorf("%q: got %v", lead, got)
		}
	}
	if option := newName("--fire"); option.definedBy("--fire HEAT") == 0 || option.definedBy("--fire-up") != 0 {
		t.Error("an option is not told from a longer one")
	}
}

func TestMoreRulesOfRanking(t *testing.T) {
	for rule, c := range map[string]struct{ query, markup string }{
		"no part of another word":       {"red cat", "<p>a red x ✓<p>x<p>a red x<p>bobcat"},
		"a linked heading":              {"kiln", "<p>a kiln x<h2><a href=/x>a kiln x ✓</a></h2>"},
		"a partly linked term":          {"kiln", "<p>a kiln x<dl><dt><a href=/x>a kiln here</a> x ✓</dl>"},
		"no wholly linked term":         {"kiln", "<dl><dt><a href=/x>a kiln x</a></dl><p>a kiln x ✓"},
		"no line led by a link":         {"kiln", "<p><a href=/x>kiln</a>: see there<p>kiln: an oven ✓"},
		"a line with the anchor":        {"kiln", "<p>a kiln x<p id=Kiln><a href=/x>a kiln x ✓</a>"},
		"no anchor that ends so":        {"kiln", "<p id=limekiln>a kiln x<p>a kiln by a kiln ✓"},
		"only a first line":             {"kiln", "<p>x<br>kiln<p>a kiln by a kiln ✓"},
		"dashes only in a head":         {"--dry", "<p>dry: see --dry x<p>x<p>see --dry and --dry x ✓"},
		"an amount, not a word":         {"price", "<p>our price promise<p>£4 ✓"},
		"the form that was asked":       {"timeout", "<p>a timeouts x<p>a timeout x ✓"},
		"and after other forms":         {"kiln", "<p>a kiln x<p>a kilns kilns kiln x ✓"},
		"both words, not repeats":       {"red kiln", "<p>a kiln kiln kiln kiln kiln kiln x<p>x<p>a kiln is red x ✓"},
		"a window is not long":          {"kiln", "<p>a kiln ✓ @@@@@@@@<p>a kiln x"},
		"an amount above the word":      {"price", "<p>£4 ✓<p>x<p>our price promise"},
		"an amount counts once":         {"price", "<p>a price x<p>£4 ✓<p>a price of £5"},
		"no heading is an opening":      {"kiln", "<h2>A</h2><p>x<h3>a kiln x ✓</h3><h2>B</h2><h3>a kiln x</h3>"},
		"a cell before others":          {"six", "<p>a six x<table><tr><td>six<td>a number ✓</table>"},
		"the option with dashes":        {"--dry", "<h2>dry: see --dry</h2><h2>--dry: not dry ✓</h2>"},
		"no setting in prose":           {"--dry", "<p>a dry x ✓<p>dry: x"},
		"no line that is mostly a link": {"kiln", "<p><a href=/x>a kiln here</a> x y<p>a kiln x ✓"},
		"no heading far above":          {"gas kiln", "<h1>A</h1><p>x<p>a kiln x ✓<p>x<h1>on gas x</h1><h2>b</h2><h3>c</h3><h4>d</h4><h5>e</h5><p>gas x<p>gas x<p>gas x<p>gas x<p>gas x<p>gas x<p>x<p>a kiln x"},
	} {
		s := newSearch(pageOf(t, c.markup))
		if err := s.rank(t.Context(), c.query); err != nil {
			t.Fatal(err)
		}
		if best := s.body.TextOf(s.part(s.units[s.ranked()[0]])); !strings.Contains(best, "✓") {
			t.Errorf("%s: %.40q is first", rule, best)
		}
	}
}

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

func TestTheTitleIsTheForemostHeadingThatSaysIt(t *testing.T) {
	for markup, want := range map[string]string{
		"<p>Title<h2>title!</h2><h1>TITLE</h1><h1>Title.</h1><h2>Title?</h2>": "Title|title!|Title.|Title?", "<h1>Title</h1>": "Title", "<h1>Other</h1><p>Title": "Other|Title",
	} {
		if p := pageOf(t, markup); spelt(p, Full(p.body, "Title")) != want {
			t.Errorf("%s: %s", markup, spelt(p, Full(p.body, "Title")))
		}
	}
}

func TestAnOutlineNamesTheForemostOfEachPageFirst(t *testing.T) {
	body := pageOf(t, `<h2>a</h2><h3>b</h3><h2>[c] "d"</h2><h3>e</h3><p>x<p><b>y</b><dl><dt>f(x)<dt>g</dl><p>z`).body
	starts := []int{0, 1, 4, 8}
	for units, want := range map[int]string{100: "2: “b”, “(c) 'd'”, “e”; 3: “f”", 35: "2: “b”, “(c) 'd'”; 3: “f”", 30: "2: “(c) 'd'”; 3: “f”", 5: ""} {
		room := markdown.Size{Units: units, Bytes: 1000}
		got := Outline(body, body.Blocks, starts, room)
		if needed := OutlineSize(body, body.Blocks, room); got != want || !room.Holds(needed) || !needed.Holds(markdown.SizeOf(got)) {
			t.Errorf("in %d units: %q, with %+v kept for it", units, got, needed)
		}
	}
}
