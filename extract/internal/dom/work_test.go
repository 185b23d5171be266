package dom

import (
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func TestCleanTextIsNotCopied(t *testing.T) {
	const text = "Ripe pears, 果园"
	if allocations := testing.AllocsPerRun(5, func() { Squeeze(text); Visible(text) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestSpaceBeyondASCIIIsBlank(t *testing.T) {
	if !Blank("\u00a0\u3000") || Blank(" \u00a0a") {
		t.Error("it is not, or what follows it is")
	}
}

func TestWhatIsOutOfTheTreeIsLeftAlone(t *testing.T) {
	n := New(atom.P)
	n.Attr = []html.Attribute{{Key: "id", Val: "a"}}
	if Drop(n); Attr(n, "id") != "a" || After(n, New(atom.Body)) != nil {
		t.Error("it has lost its id, or something follows it")
	}
}

func TestAnIDMovesToItsAnchor(t *testing.T) {
	n := New(atom.P)
	parent := New(atom.Div, n)
	SetAttr(n, "id", "a")
	if Drop(n); Has(n, "id") || Attr(parent.FirstChild, "id") != "a" {
		t.Error("the id is in two places, or in none")
	}
}
