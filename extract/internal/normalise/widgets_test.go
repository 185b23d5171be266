package normalise_test

import (
	"strings"
	"testing"
)

// tooLong is more than any label.
var tooLong = strings.Repeat(longProse+" ", 13)

// expect checks whether the markdown of each piece of markup has the word in it.
func expect(t *testing.T, word string, want bool, markups ...string) {
	t.Helper()
	for _, markup := range markups {
		if got := written(parsed("<!doctype html>" + markup)); strings.Contains(got, word) != want {
			t.Errorf("has %q is %v: %s\n%s", word, !want, shortened(markup), shortened(got))
		}
	}
}

func shortened(text string) string {
	return strings.NewReplacer(tooLong, "……", longProse, "…").Replace(text)
}

func TestASignIsAWidgetOnlyWhereItActsAsOne(t *testing.T) {
	expect(t, "§", false,
		`<p id=a>Text <a href=#a>§</a>`,
		`<p>Text <a id=a href=#a>§</a>`,
		`<div id=a><p>Text <a href=#a>§</a>`,
		`<p>Text <a class=anchor href=#b>§</a>`,
		`<p>Text <a class=anchor href=#b>§</a> and more`,
		`<dl><dt>Term <a href=#b>§</a><dd>Meaning`,
		`<h2><a class=anchor href=#b>§</a></h2>`,
		`<div><a class=anchor href=#b>§</a></div>`,
		`<p>Text</p><div class=anchor>§</div>`,
		`<p>Text <span class=mw-editsection>change §</span>`,
	)
	expect(t, "§", true,
		`<p>Text <a href=#b>§</a>`,
		`<p>Text <a href=#>§</a>`,
		`<p id=a>See <a href=#a>§</a> twelve`,
		`<h2><a href=#b>§</a></h2>`,
		`<h2 class=anchor>§</h2>`,
		`<div><a href=#b>§</a></div>`,
		`<ul><li><a class=anchor href=#b>§</a></ul>`,
		`<dl><dt class=anchor>§<dd>Section</dl>`,
		`<p>Type <code class=anchor>§</code>`,
		`<p>Type <code><a class=anchor href=#b>§</a></code>`,
		`<p>Type <code><span class=anchor>§</span></code>`,
		`<h2>Text <a href=#b>§ `+tooLong+`</a></h2>`,
	)
	expect(t, "¶", false, `<p>One <a href=#b>¶</a> two`, `<p>One <span class=anchor>¶</span>`)
	expect(t, "¶", true, `<p>The <span class=anchor>¶</span> sign`, `<div class=anchor>¶</div>`)
	expect(t, "edit", false,
		`<h2 id=a>Soil <a href=#a>edit</a></h2>`,
		`<h2>Soil <a href=#b>[edit]</a></h2>`,
		`<div>Soil <a class=edit href=/e>edit</a></div>`,
	)
	expect(t, "edit", true,
		`<p>You may <a class=edit href=/e>edit</a>`,
		`<div>You may <a href=#b>edit</a></div>`,
		`<div>You may <a class=edit href=/e>edit</a> it</div>`,
	)
	check(t, [][2]string{
		{`<p><a href=#r>^</a> In a warm year. <a href=#r>↑</a>`, "In a warm year."},
		{`<p>The operator <a href=#xor>^</a>`, "The operator [^](#xor)"},
		{`<p><a href=#s>§</a> twelve`, "[§](#s) twelve"},
		{`<h2><a class=anchor href=/other>Soil</a></h2>`, "## [Soil](https://example.com/other)"},
		{`<h2>Soil<sup><a href=#n>1</a></sup></h2>`, "## Soil[1]"},
		{`<p>Soil <sup>see <a href=#n>1</a></sup>`, "Soil see [1]"},
		{`<p>Soil<a href=#n><sup>1</sup></a>`, "Soil[1]"},
		{`<p>Soil<a class=footnote href=#n></a>`, "Soil"},
		{`<p>Soil <a class=footnote href=#n>as the notes say</a>`, "Soil [as the notes say](#n)"},
		{`<p>Soil <a class=footnote href=/n>1</a>`, "Soil [1](https://example.com/n)"},
	})
}

func TestALinkAroundBlocksMovesToItsHeadline(t *testing.T) {
	check(t, [][2]string{
		{`<a href=b><p>News</p><h3></h3><h3>Pears</h3><p>Ripe</p></a>`, "News⏎⏎### [Pears](b)⏎⏎Ripe"},
		{`<a href=b><p>News</p><p class=title> </p><p class=title>Pears</p></a>`, "News⏎⏎[Pears](b)"},
		{`<a href=b><p class=title>News</p><h3>Pears</h3></a>`, "News⏎⏎### [Pears](b)"},
		{`<a href=b> <b>Ripe</b> pears<p>Text</p></a>`, "[**Ripe** pears](b)⏎⏎Text"},
		{`<a href=b><span>Ripe<p>Text</p></span></a>`, "[Ripe](b)⏎⏎Text"},
		{`<a href=b>Ripe<span><p>Text</p></span></a>`, "[Ripe](b)⏎⏎Text"},
		{`<a href=b><p><code>go</code> on</p></a>`, "[`go` on](b)"},
		{`<a name=n><p>Text</p></a>`, "Text"},
		{`<a name=n><ul><li>One<li>Two</ul></a>`, "- One⏎- Two"},
	})
	expect(t, "[News]", false, `<a href=b><p>News</p><h3>`+tooLong+`</h3></a>`)
}

func TestAButtonStaysIfItsTextIsContent(t *testing.T) {
	expect(t, "MARK", true,
		`<div><button>MARK?</button></div>`,
		`<div><button>MARK is a label that is longer than any command</button></div>`,
		`<div><button>MARK `+tooLong+`</button></div>`,
		`<div><button aria-controls=a>MARK</button></div>`,
		`<div class=accordion><button>MARK</button><div>Answer</div></div>`,
		`<h3><button>MARK</button></h3>`,
		`<dl><dt><button>MARK</button><dd>Meaning`,
		`<details><summary><button>MARK</button></summary>Text</details>`,
		`<p>It is a <button>MARK</button>`,
		`<div><button class=author>MARK</button></div>`,
		`<div><button class=date>MARK</button></div>`,
		`<div><button><span class=badge>MARK</span></button></div>`,
		`<div><button class=copy>MARK10</button></div>`,
		`<div class=pager><button>MARK 2</button></div>`,
	)
	expect(t, "MARK", false,
		`<div><button>MARK</button></div>`,
		`<div>Text <button>MARK</button></div>`,
		`<div>Text <button>MARK</button> <a href=b>more</a></div>`,
		`<div>Text <button aria-controls=a>MARK</button></div>`,
		`<div>One<br><button>MARK</button><br>two</div>`,
		`<div><a href=b>A link of several words</a><button>MARK</button><a href=c>A link of several words</a></div>`,
		`<div><button>MARK</button><button>Share this with a friend</button></div>`,
		`<div><span>Sort</span><button>MARK</button><span>Filter</span></div>`,
		`<div><button>MARK</button> · 12</div>`,
		`<div class=accordion><div>Answer</div><button>MARK</button></div>`,
		`<h3><button>MARK</button> Pears</h3>`,
		`<h3><a href=b>Pears</a><button>MARK</button></h3>`,
		`<table><tr><td><a href=b>Pears</a><button>MARK</button></table>`,
		`<div><button class=user-menu>MARK</button></div>`,
		`<p>Text <button class=copy>MARK</button>`,
	)
	check(t, [][2]string{
		{`<div><span>A span of several words</span> <button>is</button> <span>prose on both sides</span></div>`, "A span of several words is prose on both sides"},
		{`<p>Text <button>Edit</button><p>Text <button>§</button><p>Text <button>Copy</button><p>Text <button>×</button>`, "Text⏎⏎Text⏎⏎Text⏎⏎Text"},
		{`<p>One <button class=edit>Edit</button> two`, "One two"},
		{`<p><button>Pear</button>s ripen`, "Pears ripen"},
		{`<div><i>4</i><button>5</button><i>6</i></div>`, "*4* 5 *6*"},
		{`<div><button aria-label="Slide 3">3</button><button aria-label="Likes">4</button><button aria-label="Slide likes">40</button></div>`, "4 40"},
		{`<div><button>Why?</button><button>How?</button></div>`, "Why?⏎⏎How?"},
		{`<p>Run <span class=copy-btn>Copy</span> it<p><span class=copy>Pears</span><p><span id=copy>Copy</span>`, "Run it⏎⏎Pears⏎⏎Copy"},
		{`<table><tr><th>Name<th class=copy>Copy<tr><td>a<td>b</table>`, "| Name | Copy |⏎| --- | --- |⏎| a | b |"},
		{`<p>Type <code><span class=copy>copy</span></code>`, "Type `copy`"},
	})
}

func TestFieldsShowWhatTheyState(t *testing.T) {
	check(t, [][2]string{
		{`<ul><li><input type=checkbox checked>Prune<li><input type=CHECKBOX>Feed<li>Pick<input type=checkbox></ul>`, "- ☑ Prune⏎- ☐ Feed⏎- Pick"},
		{`<p><input type=checkbox checked>Remember me`, "Remember me"},
		{`<p><input readonly value=https://example.com/share><input readonly type=submit value=Send><input readonly type=button value=Go>`, ""},
		{`<p>One<input>two <input type=password value=secret> three<input type=number value=4>five`, "Onetwo three 4 five"},
		{`<p>Sown in<select><option>May<option>June</select>each year.`, "Sown in May each year."},
		{`<p>Sown in <select><option>May</select><b hidden>each year</b>`, "Sown in"},
		{`<textarea>Your reply</textarea><textarea readonly> </textarea>`, ""},
	})
}

func TestAConsentNoticeGoesAndWritingAboutCookiesStays(t *testing.T) {
	const accept = `<button>Accept all</button>`
	expect(t, "MARK", false,
		`<div class=cookie>MARK`+accept,
		`<div class=cookie>MARK<button>OK!</button>`,
		`<div class=cookie>MARK<a href=#>同意</a>`,
		`<div class=cookie>MARK<a href="/?ok=1">Agree</a>`,
		`<div class=cookie>MARK<a class=btn href=/ok>Agree</a>`,
		`<div class=cookie>MARK<span role=button>Got it</span>`,
		`<div class=cookie-popup>MARK`,
		`<div role=dialog><h1>Privacy</h1>MARK`+accept,
		`<dialog open><h1>Privacy</h1>MARK`+accept,
	)
	expect(t, "MARK", true,
		`<div class=cookie>MARK<b>Accept</b>`,
		`<div class=cookie>MARK<a href=/accept>Accept header</a>`,
		`<div class=cookie>MARK<a href=#a>How browsers decide whether to accept a cookie</a>`,
		`<div class=cookie>MARK<button>Print</button>`,
		`<div class=cookie><h1>Cookies</h1>MARK`+accept,
		`<div class=cookie><pre>MARK</pre>`+accept,
		`<main class=cookie>MARK`+accept,
		`<article class=cookie>MARK`+accept,
		`<div class=cookie><article>MARK</article>`+accept,
		`<div class=popup>MARK`+accept,
		`<div role=dialog>MARK`,
	)
}

func TestAnEmbedIsLinkedUnlessNoReaderWouldMissIt(t *testing.T) {
	long := strings.Repeat("x", 301)
	expect(t, "](", true,
		`<video src=a autoplay></video>`,
		`<video src=a loop></video>`,
		`<video src=a autoplay loop controls></video>`,
		`<figure><video src=a autoplay loop></video></figure>`,
		`<iframe src=/map/a:b></iframe>`,
		`<iframe src="/map?from=ads"></iframe>`,
		`<iframe src=a width=600 height=250></iframe>`,
		`<iframe src=a width=300 height=400></iframe>`,
		`<p><script src=https://gist.example/ann/abc.js></script>`,
		`<p><script src=https://git.example/gists/a1.js></script>`,
		`<p><script src=https://asciinema.example/a/12.js></script>`,
		`<p><script src=https://pen.example/ann/embed/abc/></script>`,
		`<p><script src="https://cdn.example/embed.js?target=https://git.example/a.go"></script>`,
	)
	expect(t, "](", false,
		`<iframe src=/embed/a height=20px></iframe>`,
		`<iframe src=a height=90></iframe>`,
		`<iframe src=a width=336 height=280></iframe>`,
		`<iframe src=a width=160 height=600></iframe>`,
		`<iframe src=a title=Newsletter></iframe>`,
		`<iframe src=`+long+`></iframe>`,
		`<object data=logo.svg></object>`,
		`<button>What is <video src=a></video>?</button>`,
		`<p><script src=https://cdn.example/a/12.js></script>`,
		`<p><script src=https://cdn.example/embed/12.js></script>`,
		`<p><script src=https://cdn.example/snippets/v2.js></script>`,
		`<p><script src=https://cdn.example/gists/lib.js></script>`,
		`<p><script src=https://gist.example/lib.min.js></script>`,
		`<p><script src=https://gist.example/a1.css></script>`,
		`<p><script src=https://gist.example/ann/abc></script>`,
		`<p><script src=/embed/abc></script>`,
		`<p><script src=https://embed.example/%zz></script>`,
	)
	check(t, [][2]string{
		{`<lite-youtube videoid=a></lite-youtube>`, "[Video](https://www.youtube.com/watch?v=a)"},
		{`<p>Hear <audio src=b></audio> first.<p>Then<audio src=c name=x title=` + long + `></audio>`, "Hear [Audio](b) first.⏎⏎Then⏎⏎[Audio](c)"},
		{`<object classid=x>Install the player</object><video>No player</video>`, ""},
	})
	expect(t, "[Frame: menu](https://example.com/a/b)", true, `<frameset><frame name=menu src=b></frameset>`)
	expect(t, "[Frame](", true, `<frameset><frame src=b></frameset>`, `<frameset><frame src=b name=`+long+`></frameset>`)
}

func TestWhatAScriptWouldCompleteIsCompletedOnlyWhenSure(t *testing.T) {
	check(t, [][2]string{
		{`<span data-cfemail=01>one</span> <span data-cfemail=0160zz>two</span>`, "one two"},
		{`<a href="/cdn-cgi/l/email-protection#016041632f62">Write</a><a href="/cdn-cgi/l/email-protection#016041632f62"></a>`, "[Write](mailto:a@b.c)"},
		{`<p><span data-time=1600000000></span><time datetime=2021-03-04><img></time><time data-id=1600000000 ts=12></time>`, ""},
		{`<p><time datetime=2021-03-04>Thursday</time>`, "Thursday"},
		{`<p><time datetime="2021-03-04 or so"></time><time datetime=2021-33-04></time>`, ""},
		{`<p>On<time datetime=2021-03-04><span></span></time>only`, "On 2021-03-04 only"},
		{`<p class=price>63.<sup>07</sup><p class=price>63,<sup>07</sup>`, "63.07⏎⏎63,07"},
		{`<p class=price>63<sup>1</sup><p class=price>m<sup>12</sup><p class=price><sup>12</sup><p class=price><i></i><sup>12</sup>`, "63¹⏎⏎m¹²⏎⏎¹²⏎⏎¹²"},
	})
	expect(t, "1.", false, `<p class=price>1<sup>st</sup>`)
}

func TestTabsGiveTheirLabelsToTheirPanels(t *testing.T) {
	const (
		panels   = `<div id=a>One</div><div id=b hidden>Two</div>`
		labelled = "**Go**⏎⏎One⏎⏎**C**⏎⏎Two"
		bar      = `<div class=tabs><span>Go</span> <span>C</span></div>`
	)
	check(t, [][2]string{
		{bar + panels, labelled},
		{`<div>` + bar + `</div><section><div>` + panels + `</div></section>`, labelled},
		{bar + `<x-p>One</x-p><x-p hidden>Two</x-p>`, labelled},
		{`<ul class=tabs><li><a href=#b>C</a><li><a href=#a>Go</a><li></ul>` + panels, labelled},
		{`<div class=tabs><a href=#b>C</a><a href=#x aria-controls=a>Go</a></div>` + panels, labelled},
		{`<div class=tabs><a href=# data-tab=b>C</a><i data-target=#a><a href=#b>Go</a></i></div>` + panels, labelled},
		{`<div class=tab data-title=Go>One</div><div class=tab data-label=C hidden>Two</div>`, labelled},
		{`<div class=tabs><span>Go</span><span>C</span></div><div class=tab data-title=Go>One</div><div hidden>Two</div>`, labelled},
		{bar + `<pre>a</pre><pre hidden>b</pre>`, "**Go**⏎⏎```⏎a⏎```⏎⏎**C**⏎⏎```⏎b⏎```"},
		{`<div class=tabs><div><p>Go</p>1.2</div><div><code>cc</code></div></div>` + panels, "**Go 1.2**⏎⏎One⏎⏎**`cc`**⏎⏎Two"},
		{`<p>Text</p><div class=tabs><i data-tab=b>All</i><i data-tab=b>New</i></div><p id=b hidden>Two`, "Text⏎⏎Two"},
	})
	expect(t, "**", false,
		bar+panels+`<div>Three</div>`,
		bar+`<p>One<p>Two`,
		bar+`<span>One</span><span>Two</span>`,
		bar+`<li>One<li>Two`,
		bar+`<div>One</div><section>Two</section>`,
		`<div>`+bar+`<p>Text</p></div>`+panels,
		`<div class=tabs><span>Go</span></div><div>One</div>`,
		`<div class=tabs><a href=/go>Go</a><a href=/c>C</a></div>`+panels,
		`<div class=tabs><a href=#a>Go</a><a href=#b>C</a></div><h2 id=a>One</h2><p>Text<h2 id=b>Two</h2>`,
		`<div class=tabs><a href=#a>Go</a><a href=#b>C</a></div><i id=a>One</i> <i id=b>Two</i>`,
		`<div class=tabs><a href=#a>Go</a><a href=#b>C</a></div><p id=a>One`,
		`<div class=tabs><span>Go</span><span>`+longProse+`</span></div>`+panels,
		`<div class=tabs><span>Go</span><span>C</span><span>`+tooLong+`</span></div>`+panels,
		`<div class=tabs><div role=tabpanel>Go</div><div role=tabpanel>C</div></div>`+panels,
		`<div class=tabs><pre>Go</pre><pre>C</pre></div>`+panels,
		`<div class=tabs><div><pre>Go</pre></div><div><pre>C</pre></div></div>`+panels,
		`<div class=tabs>`+strings.Repeat(`<span>Go</span>`, 41)+`</div>`+strings.Repeat(`<div>One</div>`, 41),
		`<div class=tab data-title="`+longProse+`">One</div>`,
		`<div class=tab data-title=Go></div><div role=tab data-title=Go>Go</div><li class=tab data-title=Go>Go</li><span class=tab data-title=Go>Go</span>`,
	)
	expect(t, "Go", true, `<div class=tabs id=a><span data-tab=a>Go</span><span data-tab=a>C</span></div>`,
		`<div class=tabs><a href=#a>Go</a><a href=#a>C</a></div>`+panels)
}
