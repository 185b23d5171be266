package view

import (
	"fmt"
	"testing"

	"webfetch/extract/internal/markdown"
)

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

func TestAnOutlineThatCannotNameEveryPageSpansThemAll(t *testing.T) {
	var markup string
	var starts []int
	for i := range 18 {
		markup, starts = markup+fmt.Sprintf("<h2>%c</h2>", 'a'+i), append(starts, i)
	}
	body := pageOf(t, markup).body
	if got := Outline(body, body.Blocks, starts, markdown.Size{Units: 40, Bytes: 100}); got != "2: “b”; 10: “j”; 18: “r”" {
		t.Errorf("%q", got)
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
