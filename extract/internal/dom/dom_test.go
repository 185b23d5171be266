package dom

import (
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func body(t *testing.T, markup string) *html.Node {
	t.Helper()
	root, err := html.Parse(strings.NewReader("<body>" + markup))
	if err != nil {
		t.Fatal(err)
	}
	return Find(root, Is(atom.Body))
}

func TestNamesSuggestRoles(t *testing.T) {
	for attributes, want := range map[string]Hint{
		`id=postBody`: Content, `class="NAV x2footer"`: Navigation | Footer, `role=dialog itemprop=datePublished`: Overlay | Date, `title=menu`: 0, `class=navigator`: 0,
		`class="wow byline tip credit hljs reply gdpr"`:   Animated | Author | Callout | Caption | Code | Comment | Consent,
		`class="clipboard faq fnref sr-only brand katex"`: Copy | Foldable | Footnote | Hiding | Logo | Math,
		`class="headerlink prix promo quote aside"`:       Permalink | Price | Promotion | Quote | Sidebar,
		`class="stock tabs headline lastmod"`:             State | Tab | Title | Updated,
		`class=` + strings.Repeat("x", 40) + `_menu`:      Navigation,
	} {
		if got := Hints(body(t, "<p "+attributes+">").FirstChild); got != want {
			t.Errorf("%s: got %b, want %b", attributes, got, want)
		}
	}
}

func TestALabelIsOneShortLine(t *testing.T) {
	for markup, want := range map[string]string{
		" a<br>b<p>c<i>d</i> ": "a b cd", "a  b": "a b", "a\u00a0b\tc": "a b c", strings.Repeat("a", 3000): "", strings.Repeat("<i>a</i>", 300): "",
	} {
		if got, ok := Label(body(t, markup)); got != want || ok != (want != "") {
			t.Errorf("%.40q: got %.40q, %v", markup, got, ok)
		}
	}
}

func TestTextWeighsTheSameAcrossScripts(t *testing.T) {
	for weight, characters := range []string{" \n\u00a0\u3000", "aéжㅏꀀ\ue000ﬁ\ufffd😀\U000e0100", "", "果の\uf900，𠀀한"} {
		for _, r := range characters {
			if got := Weight(string(r)); got != weight {
				t.Errorf("%q weighs %d", r, got)
			}
		}
	}
	for text, blank := range map[string]bool{"": true, " \t\n\u00a0\u3000": true, " \x01": false, " a": false, " 果": false} {
		if Blank(text) != blank {
			t.Errorf("Blank(%q) is %v", text, !blank)
		}
	}
}

func TestDroppingAnElementLeavesOnlyItsAnchors(t *testing.T) {
	root := body(t, `<b>a</b> <!--x--><div id=one class=x><a name=two href=x id="">b</a><input name=x></div><i></i>`)
	dropped := Find(root, Is(atom.Div))
	Drop(dropped)
	Drop(dropped)
	ids := ""
	for _, n := range Elements(root) {
		ids += Attr(n, "id") + ","
	}
	if ids != ",one,two,," || Text(root) != "a " {
		t.Errorf("left %q and %q", ids, Text(root))
	}
	if first, last := root.FirstChild, root.LastChild; Following(first) != last || Preceding(last) != first {
		t.Error("white space, a comment or an anchor counts as a neighbour")
	}
}

func TestSearchesFindElementsWithinTheirReach(t *testing.T) {
	root := body(t, `a<menu><li><i>b</i></menu><dir></dir>`)
	anything := func(*html.Node) bool { return true }
	text := Find(root, Is(atom.I)).FirstChild
	if Find(root, anything).Data != "menu" || Closest(text, 1, anything).Data != "i" {
		t.Error("a text was taken for an element")
	}
	if Closest(text, 2, IsList) != nil || Closest(text, 3, IsList) == nil || !IsList(root.LastChild) {
		t.Error("the list is not three levels up")
	}
}

func TestInvisibleCharactersStayOnlyWhereTheyShapeText(t *testing.T) {
	for _, kept := range []string{"❤\ufe0e", "‼\ufe0f", "ℹ\ufe0f", "葛\ufe00"} {
		if got := Visible(kept); got != kept {
			t.Errorf("%+q became %+q", kept, got)
		}
	}
	for _, base := range []string{"a", "é", "^", "©", "果", "\ufffd"} {
		for _, text := range []string{base + "\u200d👩", "👩\u200d" + base} {
			if got := Visible(text); got != strings.ReplaceAll(text, "\u200d", "") {
				t.Errorf("%+q became %+q", text, got)
			}
		}
	}
	for text, want := range map[string]string{
		"a\fb\vc\u0085d\u2028e\u2029f": "a\nb\nc\nd\ne\nf", "é\n": "é\n", "a\ufff9\U0001bca0\U0001d173\x7fb": "ab", "م\u061c\u200dم": "مم",
		"1\ufe0f": "1", "1\ufe01\u20e3": "1\u20e3", "+\ufe0f": "+", "é\ufe0f": "é", "\ufe0f": "", "葛\U000e0150": "葛",
	} {
		if got := Visible(text); got != want {
			t.Errorf("%+q: got %+q", text, got)
		}
	}
}
