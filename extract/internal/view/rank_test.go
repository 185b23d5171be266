package view

import (
	"fmt"
	"strings"
	"testing"
)

// In each page one rule alone puts the block with the "✓" ahead of an earlier one.
func TestEachRuleOfRanking(t *testing.T) {
	for rule, c := range map[string]struct{ query, markup string }{
		"a rare word":                   {"red kiln", "<p>red<h2>x</h2><p>y<p>red<h2>x</h2><p>y<p>kiln ✓"},
		"the whole word":                {"timeout", "<p>timeouts<p>timeout ✓"},
		"another form":                  {"shelf", "<p>bookshelf<p>bookShelf ✓"},
		"the phrase":                    {"red kiln", "<p>a kiln, red<p>a red kiln here ✓"},
		"repetition":                    {"kiln", "<p>a kiln x<p>a kiln by a kiln ✓"},
		"a short block":                 {"kiln", "<p>a kiln @@<p>a kiln x ✓"},
		"the opening":                   {"kiln", "<h2>A</h2><p>x<p>a kiln x<h2>B</h2><p>a kiln x ✓"},
		"the trail":                     {"gas kiln", "<h2>Wood</h2><p>x<p>a kiln x<h2>On gas and so on</h2><p>x<p>a kiln x ✓<p>x<p>gas x<p>gas x<p>gas x<p>gas x"},
		"a neighbour":                   {"gas kiln", "<p>a kiln x<p>x<p>a kiln x ✓<p>on gas x<p>x<p>gas x<p>gas x"},
		"a header":                      {"cost kiln", "<p>a kiln x<p>@<p>@<table><tr><th>a<th>net cost x<tr><td>@<td>@<tr><td>a kiln x ✓<td>z</table><p>@<p>@<p>cost x"},
		"no links":                      {"kiln", "<p><a href=/x>a kiln x</a><p>a kiln x ✓"},
		"a heading":                     {"kiln", "<p>a kiln x<h2>a kiln x ✓</h2>"},
		"the whole name":                {"kiln", "<h2>gas kiln</h2><h2>2.1 kiln ✓</h2>"},
		"the end of a name":             {"fire", "<h2>fire up</h2><h2>static int fire(x) ✓</h2>"},
		"no parameter":                  {"heat", "<h2>fire(int heat)</h2><h2>int heat ✓</h2>"},
		"the same case":                 {"Kiln", "<h2>kiln</h2><h2>Kiln ✓</h2>"},
		"an anchor":                     {"Vent.cool", "<h2>see Vent.cool too</h2><h2 id=kiln.Vent.cool>cool(x) ✓</h2>"},
		"an option's setting":           {"--save-exact", "<p>also --save-exact here<h2>save-exact ✓</h2>"},
		"a line of plain text":          {"termination", "<pre>on termination x</pre><pre>✓\n  8. Termination.\nx</pre>"},
		"a first cell":                  {"six", "<p>a six x<table><tr><td>six<td>✓</table>"},
		"no pair across words":          {"设置时区", "<p>配置时<p>甲<p>时区 ✓<p>甲<p>设置<p>甲<p>设置<p>甲<p>设置<p>甲<p>时区"},
		"a word with no ending":         {"установка", "<p>x<p>об установке ✓"},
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
		"an amount above the word":      {"price", "<p>£4 ✓<p>x<p>our price promise"},
		"a cell before others":          {"six", "<p>a six x<table><tr><td>six<td>a number ✓</table>"},
		"the option with dashes":        {"--dry", "<h2>dry: see --dry</h2><h2>--dry: not dry ✓</h2>"},
		"no line that is mostly a link": {"kiln", "<p><a href=/x>a kiln here</a> x y<p>a kiln x ✓"},
		"the word itself":               {"buy", "<p>we bought x<p>we buy x ✓"},
		"no reference":                  {"2017", "<h2>References</h2><ol><li>x<li>seen in 2017</ol><h2>B</h2><p>x<p>made in 2017 and so on ✓"},
		"no wiki reference":             {"2017", "<ol><li id=cite_note-1>seen in 2017</ol><p>made in 2017 and so on ✓"},
		"no word of the title":          {"title kiln", "<p>a title x<p>@<p>@<p>a kiln x ✓"},
		"a row of linked data":          {"1964", "<p><a href=/a>x 1964</a><table><tr><td><a href=/a>1964 x</a><td><a href=/b>@</a><td>✓</table>"},
	} {
		s := searched(t, c.markup, c.query).search
		if best := s.textOf(s.best); !strings.Contains(best, "✓") {
			t.Errorf("%s: %.40q is first", rule, best)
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
		{"cat", "BOBCAT", false}, {"привет", "при", false}, {"ёлка", "ёлк", false}, {"\u200b", "kiln", false},
		{"cafe", "café", true}, {"café", "cafe\u0301", true}, {"cafe\u0301", "CAFÉ", true}, {"strasse", "Straße", true}, {"lodz", "Łódź", true},
		{"viet", "Việt", true}, {"елка", "ёлка", true}, {"file", "ﬁle", true}, {"gpt4", "ＧＰＴ４", true}, {"كتب", "كَتَبَ", true},
		{"為什麼漲潮", "漲潮", true}, {"為什麼漲潮", "為什麼", false}, {"=>", "a => b", true},
		{"buy", "bought", true}, {"kids", "children", true}, {"minor", "kid", false}, {"v100", "v100s", true}, {"gpt4", "myGpt4", true}, {"box", "boxester", false},
		{"price", "£4", true}, {"price", "4,50 €", true}, {"price", "Rs. 40", true}, {"价格", "第3款 40元", true}, {"price", "40 pears", false}, {"price", "@ £4", false}, {"weight", "£4", false},
	} {
		if got := searched(t, "<p>"+c.text, c.query) != nil; got != c.matches {
			t.Errorf("%q in %q: got %v", c.query, c.text, got)
		}
	}
	if searched(t, "", "kiln") != nil {
		t.Error("an empty page matches")
	}
	var many string
	for i := range 2 * maxTerms {
		many += fmt.Sprint("w", i, " ")
	}
	if got := len(parseQuery(many).terms); got != maxTerms {
		t.Errorf("%d terms", got)
	}
}

func TestALineDefinesANameOnlyIfItIsAboutIt(t *testing.T) {
	for line, want := range map[string]float32{
		"fire": isName, "3.1 fire(x)": isName, "fire = 1": isName, "fire（点火）": isName, "fire：点火": isName, "fire ¶": isName, "fire, or fire up": isName,
		"kiln.fire": isPartOfName, "-f, --fire": isPartOfName, "点火 fire": isPartOfName,
		"fired": 0, "refire": 0, "1fire": 0, "f(fire)": 0, "fire up": 0, "re-fire": 0, "点fire": 0,
	} {
		if got := newName("FIRE").definedBy(line, false); got != want {
			t.Errorf("%q: got %v", line, got)
		}
	}
	if option := newName("--fire"); option.definedBy("--fire HEAT", false) == 0 || option.definedBy("--fire-up", false) != 0 {
		t.Error("an option is not told from a longer one")
	}
}

func TestOnlyARarePairBetweenTwoOthersIsTakenForNoWord(t *testing.T) {
	const text = "设置 设置 时区 时区 配置时 ab ab bc cd cd"
	for query, want := range map[string]bool{"设置时区": true, "设置 置时": false, "时区 置时 时区别": false, "ab bc cd": false} {
		if straddles(parseQuery(query).terms, 1, text) != want {
			t.Errorf("%s: want %v", query, want)
		}
	}
}

func TestThePagesLanguageIsToldByItsText(t *testing.T) {
	for text, want := range map[string]string{
		"The tide comes in at six.": "English", "Die Flut kommt und geht.": "German", "La marée est haute.": "French",
		"Vuorovesi nousee.": "the Latin alphabet", "这个 API 很快": "simplified Chinese", "這個很快": "traditional Chinese",
		"潮位": "Chinese", "潮の高さは": "Japanese", "조수 tide": "Korean", "Это был прилив": "Russian", "მოქცევა": "", "123": "",
	} {
		if got := pageOf(t, "<p>"+text).Language().English; got != want {
			t.Errorf("%s: %q", text, got)
		}
	}
}
