package markdown

import (
	"context"
	"strings"
	"testing"
)

// Paging tries a block many times, so a try must cost no more than the page that it is for.
func TestABlockThatOverflowsIsGivenUpEarlyAndLeavesNoTrace(t *testing.T) {
	const link, room = "<a href=/a-target-that-is-much-longer-than-its-text>a</a>", 2000
	for _, markup := range []string{
		"<p><b>" + strings.Repeat(link+" b ", 400) + "</b>",
		"<p>" + strings.Repeat(link+"<br>", 900),
		"<table><tr><th>a<tr>" + strings.Repeat("<td>"+link, 200) + "</table>",
		strings.Repeat("<blockquote>", 10) + "<pre>" + strings.Repeat("a\n", 900) + "</pre>",
		"<p>" + strings.Repeat("a", 10*room),
	} {
		body := gathered(t, markup)
		p := pager{writer: newWriter(body, 0), left: Size{room, room}}
		if p.noHeaders = true; p.try(body.Blocks[len(body.Blocks)-1]) || p.overflow.Bytes > 2*room {
			t.Errorf("%.30s: %d bytes were written", markup, p.overflow.Bytes)
		}
		if cap(p.out) < p.overflow.Bytes {
			t.Errorf("%.30s: the buffer is not kept for the next try", markup)
		}
		if p.overflow.Bytes > 0 && p.reached == body.Blocks[len(body.Blocks)-1].To {
			t.Errorf("%.30s: the next try does not learn how far this one got", markup)
		}
		next := body.Line(0, "next", "")
		if p.text = body.Text(); !p.try(next) || string(p.out) != "next" {
			t.Errorf("%.30s: the next block is %q", markup, p.out)
		}
	}
}

func TestALongPageTakesFewAllocations(t *testing.T) {
	root := parsed(t, strings.Repeat("<p id=a>"+strings.Repeat("word ", 100)+"<code>a</code><table></table><ul><li>b</ul>", 1000))
	var body *Body
	for name, c := range map[string]struct {
		work func()
		most float64
	}{
		"gathering":   {func() { _, _ = Gather(t.Context(), root, Links{}, false) }, 42},
		"writing":     {func() { body.Write(body.Blocks...) }, 10},
		"not fitting": {func() { body.Fit(body.Blocks, Size{1000, 1000}) }, 0},
	} {
		body, _ = Gather(t.Context(), root, Links{}, false)
		if count := testing.AllocsPerRun(20, c.work); count > c.most {
			t.Errorf("%s takes %v allocations", name, count)
		}
	}
	if words := "one two three"; wordsLength(words) != len(words) {
		t.Error("plain words are not gathered in one step")
	}
}

func TestAnAbsoluteLinkIsNotChargedForThePagesAddress(t *testing.T) {
	const href = "https://example.org/"
	if got := NewLinks("https://example.com/"+strings.Repeat("a", 4000), "", "", "").mostBytes(href); got != len(href) {
		t.Errorf("%d bytes", got)
	}
}

type countingContext struct {
	context.Context
	looks int
}

func (c *countingContext) Err() error { c.looks++; return c.Context.Err() }

func TestTheContextIsLookedAtSeldomAndObeyedAtOnce(t *testing.T) {
	live, cancel := context.WithCancel(t.Context())
	ctx, room := &countingContext{Context: live}, Size{1 << 20, 1 << 20}
	body, _ := Gather(ctx, parsed(t, strings.Repeat("<p>a", 1000)), Links{}, false)
	if _, err := body.Paginate(ctx, body.Blocks, room, room, 1); err != nil || ctx.looks > 10 {
		t.Errorf("%d looks, %v", ctx.looks, err)
	}
	cancel()
	p := pager{writer: newWriter(body, 0), room: room, left: room}
	if done := p.fill(ctx, body.Blocks, cursor{}).index; done != 0 {
		t.Errorf("%d blocks were written after the end", done)
	}
}
