package normalise

import (
	"context"
	"errors"
	"strings"
	"testing"

	"webfetch/extract/internal/parse"
)

func surveyOf(t *testing.T, markup string) *survey {
	t.Helper()
	page, err := parse.HTML(t.Context(), []byte(markup), false)
	if err != nil {
		t.Fatal(err)
	}
	return takeSurvey(t.Context(), page)
}

func TestThePassesStopSoonAfterTheCallEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	b := newBudget(ctx)
	if !b.spend(stepsPerCheck) {
		t.Error("they stopped while the call went on")
	}
	cancel()
	if !b.spend(1) {
		t.Error("they took the context's lock for a single step")
	}
	if b.spend(stepsPerCheck) {
		t.Error("they went on")
	}
	if _, err := ListHidden(ctx, surveyOf(t, "<p>a").page); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}

func TestAPageStaysPartialWhateverFitsLater(t *testing.T) {
	s := surveyOf(t, "<p>a")
	s.page.Partial = true
	s.roomForContent(1)
	if placeStreamedSegments(s.page); !s.page.Partial {
		t.Error("it is whole again")
	}
}

// Every listed node is paid for from the budget, which ordinary markup must leave to the nodes that need it.
func TestOrdinaryMarkupGivesThePassesNothingToDo(t *testing.T) {
	for markup, want := range map[string]int{
		`<p class=a>Text <a href=/b title="A page">link</a> <b title="A word">bold</b> <span class=a lang=en>1</span><div role=list></div>`:   0,
		`<p><b title=x><i>1</i><i>2</i></b><b title=x><a></a></b><b title=x>1` + strings.Repeat(" ", 9) + `</b><i class=a role=nodialog></i>`: 0,
		`<kbd><a href=#a>a</a><b class="anchor math copy footnote" alt=a title=a>1</b>$</kbd>`:                                                0,
		`<table role=table></table>`:                            1,
		`<math><mi class=math alt=x>$</mi><math></math></math>`: 1,
		`<p><sup><b>a</b></sup><a>b</a>`:                        1,
		`<p style="font-size:0"> <b></b> `:                      0,
	} {
		s := surveyOf(t, markup)
		got := len(s.embeds) + len(s.hidden)
		for _, list := range [...]int{len(s.formulas), len(s.notices), len(s.copiers), len(s.rawTeX), len(s.anchors), len(s.tables), len(s.notes), len(s.raised)} {
			got += list
		}
		if got != want {
			t.Errorf("%d nodes are listed, want %d: %s", got, want, markup)
		}
	}
}

func TestLinesStopBeingBrokenWhenThereIsNoRoom(t *testing.T) {
	s := surveyOf(t, `<p style=white-space:pre-wrap>`+strings.Repeat("a\n", maxAddedNodes))
	nodes := 0
	for range s.page.Body.Descendants() {
		nodes++
	}
	if nodes > maxAddedNodes+2 {
		t.Errorf("there are %d nodes", nodes)
	}
}

func TestIDsAreIndexedOnlyWhenOneIsAskedFor(t *testing.T) {
	s, err := apply(t.Context(), surveyOf(t, `<ul class=tabs><li>A<li>B</ul><p>Ripe<sup class=footnote>1</sup>`).page)
	if err != nil || s.ids != nil {
		t.Errorf("the error is %v, and the index %v", err, s.ids)
	}
	if s.byID("") != nil {
		t.Error("an element without an id has the empty one")
	}
}

func TestSearchingForFormulasAndReadingNotesIsPaidFor(t *testing.T) {
	s := surveyOf(t, `<p>`+strings.Repeat("$ a ", 2000)+`\(x\)`)
	text := s.rawTeX[0]
	s.steps = maxPassSteps - 1
	if s.markRawTeX(text); text.PrevSibling != nil {
		t.Error("the search went on with no steps left")
	}
	if s.addFootnote(text.Parent, "1", text.Parent); len(s.footnotes) > 0 {
		t.Error("a note was copied with no steps left")
	}
	if s.steps = maxPassSteps; s.spendOn(text.Parent) || s.steps > maxPassSteps {
		t.Error("an element was gone through with no steps left")
	}
}

func TestOnlyTheFourInvisibleOperatorsCount(t *testing.T) {
	for text, want := range map[string]bool{"\u2061": true, "\u2064": true, "\n\u2064\n": true, "\u2060": false, "\u2066": false, "\u2062\u200b": false} {
		if isInvisibleOperator(text) != want {
			t.Errorf("%q: got %v", text, !want)
		}
	}
}

func TestWhatIsNestedTooDeepBecomesText(t *testing.T) {
	s := surveyOf(t, `<p><b>a</b>b`)
	if s.children(s.page.Body, inherited{depth: maxDepth}); s.page.Body.FirstChild.FirstChild.Data != "ab" {
		t.Error("it has kept its elements")
	}
}

func TestTheFirstTextIsSoughtOnlyNearTheStart(t *testing.T) {
	for markup, want := range map[string]string{"<p><b> </b>a": "a", "<p>" + strings.Repeat("<b></b>", 16) + "a": ""} {
		if got := firstText(surveyOf(t, markup).page.Body); got != want {
			t.Errorf("%s: got %q", markup, got)
		}
	}
	if got := likeSiblings(surveyOf(t, strings.Repeat("<div></div>", 50)).page.Body.FirstChild, 2); len(got) != 3 {
		t.Errorf("%d panels are gone through for two labels", len(got))
	}
}
