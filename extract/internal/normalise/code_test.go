package normalise_test

import (
	"strings"
	"testing"
)

func fenced(language, code string) string { return "```" + language + "⏎" + code + "⏎```" }

func TestCodeIsKnownHoweverItIsMarkedUp(t *testing.T) {
	for _, markup := range []string{
		"<listing>a\nb</listing>",
		"<xmp>a\nb</xmp>",
		"<pre>\n\n \na\nb\n\n</pre>",
		"<code>a<br>b</code>",
		"<div class=code>a<br>\nb</div>",
		"<div><code>a\nb</code></div>",
		"<code><span class=line>a</span><span class=line>b</span></code>",
		"<pre><code>a</code><code>b</code></pre>",
		"<pre><span class=line>a</span>\n<span class=line>b</span></pre>",
		"<pre><span style=display:block>a</span><span style=display:block>b</span></pre>",
		"<pre>a<div>b</div></pre>",
		"<pre><ol>\n<li>a</li>\n<li>b</li>\n</ol></pre>",
		"<pre>a\nb<div class=ttc>Tooltip</div></pre>",
		"<pre><em>复制代码</em>a\nb<span class=copy>Copy</span><a>复制</a><div>复制</div></pre>",
		"<pre><span class=ln>7</span>a\n<span style=user-select:none>9</span>b</pre>",
		"<pre><span class=x>7</span>a\n<span class=x>8</span>b</pre>",
		"<div style='white-space:pre;font-family:monospace'>a\nb</div>",
		"<div class=highlight style=white-space:pre>a\nb</div>",
		"<div class=blockcode><ol><li>a<li>b</ol></div>",
		"<div class=cm-content><div>a</div><div>b</div></div>",
		"<div class=view-lines><div>a</div><div>b</div></div>",
		"<div class='ace_layer ace_text-layer'><div>a</div><div>b</div></div>",
		"<ol class=code><li class=line>a<li class=line>b</ol>",
		"<div> <div class=code-line>a</div> <div class=code-line>b</div></div>",
		"<div><span class=code-line>a</span><span class=code-line>b</span></div>",
		"<div class=blob><div class=line>a</div><div class=line>b</div></div>",
		"<div><div class=diff-row>a</div><div class=diff-row>b</div></div>",
		"<div class=patch><div class=ctx>a</div><div class=ctx>b</div></div>",
		"<div><div class=gutter><div>1</div><div>2</div></div><div><div>a</div><div>b</div></div></div>",
		"<div><div><div>1</div><div>2</div></div><div class=syntax><div>a</div><div>b</div></div></div>",
		"<div><pre>1\n2</pre><pre>a\nb</pre></div>",
		"<div class=gutter><pre>1\n2</pre></div><p></p><pre>a\nb</pre>",
		"<pre class=gutter>1\n2</pre><p></p><pre>a\nb</pre>",
		"<div><span class=gutter>7 8</span><div><pre>a\nb</pre></div><span>Copy</span></div>",
		"<div><span>1 2</span><pre>a\nb</pre></div>",
		"<table><tr><td><pre>7\n8</pre><td><pre>a\nb</pre></table>",
		"<table><tr><td>1<br>2<td><code>a<br>b</code></table>",
		"<table><tr><td data-line-number=1><td>a<tr><td data-line-number=2><td>b</table>",
		"<table class=highlight><tr><td>1<td class=code>a<tr><td>2<td class=code>b</table>",
		"<table class=file-diff><thead><tr><th>Line<th>Text<tbody><tr><td>1<td>a<tr><td>2<td>b</table>",
		"<table class=file-diff><tr><td class=hunk>a<tr><td>b</table>",
		"<table><tr><td class=ln>1<td class=code>a<td class=ln>1<td class=code>a<tr><td class=ln>2<td class=code>b<td class=ln>2<td class=code>b</table>",
		"<pre>a\nb</pre><textarea readonly>a\nb</textarea>",
	} {
		check(t, [][2]string{{markup, fenced("", "a⏎b")}})
	}
	for _, markup := range []string{
		"<div><div class=line>a</div><div class=line>  b</div></div>",
		"<div><div data-line=1>a</div><div data-line=2>  b</div></div>",
		"<div><div data-line-number=1>a</div><div data-line-number=2>  b</div></div>",
		"<div class=syntax><div>a</div><div>  b</div></div>",
		"<div><div>\n<i>1</i>\n<b>a</b>\n</div><div>\n<i>2</i>\n<b>  b</b>\n</div></div>",
		"<div><div><i>1</i><b>a</b></div><div><i>2</i><b> </b><b> b</b></div></div>",
		"<table><tr><td><td>a<tr><td>2<td>  b</table>",
		"<pre>a\n\u00a0\u00a0b</pre>",
	} {
		check(t, [][2]string{{markup, fenced("", "a⏎  b")}})
	}
	expect(t, "```", true,
		"<p>Run <code style=display:block>a</code>",
		"<p>Run <code style=white-space:pre>a\nb</code>",
		"<div class=fragment><div class=line>a</div></div>",
		"<div><div class=line>\ta</div><div class=line>b</div></div>",
	)
}

func TestProseIsNotTakenForCode(t *testing.T) {
	expect(t, "```", false,
		"<p>Run <code>a\nb</code>",
		"<p><code>a\nb</code> runs",
		"<p>Run <b><code>a\nb</code></b>",
		"<p><code>\na\n</code>",
		"<div style=white-space:pre>a\nb</div>",
		"<div style=font-family:monospace>a\nb</div>",
		"<div class=code style=white-space:pre><p>a</p></div>",
		"<div class=code>SAVE10</div>",
		"<div class=code><a href=b>a</a><br>b</div>",
		"<div class=highlight>a<br>b</div>",
		"<div class=ace_layer>a</div><div class='x ace_text-layer'>b</div>",
		"<div class=fragment><div>a</div></div><div><div class=line>a</div></div>",
		"<div><div class=line>Roses are red</div><div class=line> Violets blue</div></div>",
		"<div><div class=line>\nRoses</div><div class=line>  Violets</div></div>",
		"<div><div class=line>a</div><div>  b</div></div>",
		"<div><div>a</div><div class=line>  b</div></div>",
		"<div><div class=headline>a</div><div class=headline>  b</div></div>",
		"<div><div class=code-line>a</div><div>b</div></div>",
		"<div><div>a</div><div class=code-line>b</div></div>",
		"<div><div class=code-line>a</div><section class=code-line>b</section></div>",
		"<div><div class=code-line><p>a</div><div class=code-line><p>b</div></div>",
		"<div><div class=code-line>1</div><div class=code-line>2</div></div>",
		"<div><div class=diff-note>a</div><div class=diff-note>b</div></div>",
		"<div><div class=code-inline>a</div><div class=code-inline>b</div></div>",
		"<div class=syntax><div class=row>a</div><div class=row>b</div></div>",
		"<div class=syntax><b>a</b><b>  b</b></div>",
		"<div><div class=add>a</div><div class=add>b</div></div>",
		"<div><div class='line added'>a</div><div class='line added'>b</div></div>",
		"<div><div class='line removed'>a</div><div class='line removed'>b</div></div>",
		"<div><div><i>1</i>Ann</div><div><i>2</i>Bo</div></div>",
		"<div><div><i>1</i>Ann</div><div><i>x</i>  Bo</div><div>  Cy</div></div>",
		"<div><div><i>1st</i>Ann</div><div><i>  2nd</i>Bo</div></div>",
		"<div><div><div>1</div><div>2</div></div><div><div>Ann</div><div>Bo</div></div></div>",
		"<div><div><div>1</div><div>2</div><div>3</div></div><div><div>Ann</div><div>  Bo</div></div></div>",
		"<div><div><div>5</div><div>6</div></div><div><div>Ann</div><div>  Bo</div></div></div>",
		"<ol><li class=line>a<li class=line>  b</ol>",
		"<table><tr><td>1<td>Ann<tr><td>2<td>Bo</table>",
		"<table><tr><td><td>Ann<tr><td><td>  Bo</table>",
		"<table><tr><td>1<td>Ann<td>x<tr><td>2<td>  Bo<td>y</table>",
		"<table><tr><td>1<td class=code>E1<tr><td>2<td class=code>E2</table>",
		"<table class=highlight><tr><td>1<td>Ann<tr><td>2<td>Bo</table>",
		"<table><tr><td>1<td class=code>a<td class=code>b</table>",
		"<table><tr><td class=ln>1<td>a<td>b</table>",
		"<table><tr><td class=ln>1<td><p>Ann</table>",
		"<table><tr><td class=hunk>Ann<td>Bo</table>",
		"<table class=diff><tr><td>Ann<td>Bo</table>",
		"<table class=diff><tr><td>Ann<td>1<td class=ln>2</table>",
		"<table><tr><td>7<td><code>a</code></table>",
		"<table><tr><td>1 2<td>Ann</table>",
		"<table><tr><td>1 2<td><code>a</code><tr><td>3<td>b</table>",
	)
	expect(t, "MARK", false, "<p>Text<div hidden aria-hidden=true><div class=code-line>MARK</div><div class=code-line>b</div></div>",
		"<p>Text<div aria-hidden=true><div class=code>MARK<br>b</div></div>")
}

func TestCodeKeepsWhatOnlyLooksLikeChrome(t *testing.T) {
	for markup, code := range map[string]string{
		"<pre>1\n2\n3</pre>": "1⏎2⏎3",
		"<pre><span class=x>7</span> a\n<span class=x>9</span> b</pre>":     "7 a⏎9 b",
		"<pre><span class=x>1</span> a\n<span class=x>2</span> b\nc</pre>":  "1 a⏎2 b⏎c",
		"<pre><span class=x>1</span> a</pre>":                               "1 a",
		"<pre><span class=mi>1</span> a\n<span class=mi>2</span> b</pre>":   "1 a⏎2 b",
		"<pre><span>1</span> a\n<span>2</span> b</pre>":                     "1 a⏎2 b",
		"<pre>a <span class=x>1</span>\nb <span class=x>2</span></pre>":     "a 1⏎b 2",
		"<pre><i class=x style=top:0>1</i>a\n<i class=x style=top:0>2</i>b": "1a⏎2b",
		"<pre><i class=x>20240101</i> a\n<i class=x>20240102</i> b</pre>":   "20240101 a⏎20240102 b",
		"<pre><i class=x>1\n</i><i class=x>2\n</i></pre>":                   "1⏎2",
		"<pre><code class=line-numbers>42</code></pre>":                     "42",
		"<pre><span class='line linenum'>42</span></pre>":                   "42",
		"<pre><span class=gutter>$ </span>ls</pre>":                         "$ ls",
		"<pre><div>copy</div><div class=line>复制</div><span>复制</span></pre>": "copy⏎复制⏎复制",
		"<pre><span class=copy>cp</span> a</pre>":                           "cp a",
		"<pre><code>a</code> <code>b</code></pre>":                          "a b",
		"<pre>a<br>\nb</pre>":                                                                               "a⏎⏎b",
		"<pre><div>a</div>\n\n<div>b</div></pre>":                                                           "a⏎⏎b",
		"<pre><div>a</div><div></div><div>b</div></pre>":                                                    "a⏎b",
		"<pre><ol><li>a<li><li>b</ol></pre>":                                                                "a⏎⏎b",
		"<pre><i class=line>a</i><i class=line></i><i class=line>b</i>":                                     "a⏎⏎b",
		"<div class=cm-content><div><i>a</i> <i>b</i></div> </div>":                                         "a b",
		"<div class=syntax><div>a</div><div></div><div>  b</div></div>":                                     "a⏎⏎  b",
		"<table><tr><td class=ln>1<td>a<tr><td class=ln>2<td><tr><td class=ln>3<td>42</table>":              "a⏎⏎42",
		"<div><div><i>1</i><b>4</b><b>a</b></div><div><i>2</i><b>  b</b></div><div><i>3</i><i>5</i></div>":  "4a⏎  b⏎5",
		"<div><div><i>1</i><i class=n>4</i>a</div><div><i>2</i><b>  b</b></div><div><b><i>6</i>c</b></div>": "4a⏎  b⏎6c",
	} {
		check(t, [][2]string{{markup, fenced("", code)}})
	}
	const code = "<pre class=language-go>a</pre>"
	for _, beside := range []string{"<div>Go</div>", "<div>go Copy</div>", "<div><i>1</i><i>2</i></div>"} {
		check(t, [][2]string{{"<div>" + beside + code + "</div>", fenced("go", "a")}})
	}
	expect(t, "Go", true, "<div>Go"+code, "<div><p>Go</p>"+code, "<div><h3>Go</h3>"+code, "<div><pre>Go</pre>"+code, "<div><div><strong>Go</strong></div>"+code,
		"<div><div>Go on</div>"+code, "<div><div class=gutter>Go on</div>"+code, "<div><div>Go</div><div>"+code+"<p>Text</div>", "<div>Go</div>"+code,
		"<div><div>Go</div><div><p>Text</p>"+code, "<div><div>Go</div>"+strings.Repeat("<div>", 4)+code, "<div><div>Go "+tooLong+"</div>"+code)
	expect(t, "2", true, "<div><ul><li>1<li>2</ul>"+code, "<div><div>2</div>"+code, "<div><div>1 2 3 go</div>"+code)
	check(t, [][2]string{
		{"<pre>a</pre><pre>a</pre><textarea readonly>b</textarea>", fenced("", "a") + "⏎⏎" + fenced("", "a") + "⏎⏎" + fenced("", "b")},
	})
}

func TestTheLanguageOfCode(t *testing.T) {
	for markup, language := range map[string]string{
		`<pre class=language-c><code class=lang-Go>a`:  "go",
		`<pre class=language-c><code>a`:                "c",
		`<pre><span class=r>a`:                         "",
		`<pre class="brush: ruby; gutter: false">a`:    "ruby",
		`<pre class="hljs python notranslate">a`:       "python",
		`<pre class="code-snippet__fix go">a`:          "go",
		`<pre data-language=zig>a`:                     "zig",
		`<div class=go><pre>a`:                         "go",
		`<div class=go><pre class=language-none>a`:     "",
		`<div class=go><pre data-lang="two words">a`:   "go",
		`<div class=highlight-python><div><pre>a`:      "python",
		`<div class=language-c++><div><pre>a`:          "c++",
		`<div class=lang-en><div><pre>a`:               "",
		`<div class=language-c><div><div><div><pre>a`:  "",
		`<body lang=en><pre>a`:                         "",
		`<pre class=lang-abcdefghijklmnopqrstuvwxyz>a`: "",
	} {
		check(t, [][2]string{{markup, fenced(language, "a")}})
	}
}

func TestADiffHasASignOnEachChangedLine(t *testing.T) {
	for _, markup := range []string{
		"<pre>a\n<i data-code-marker=->b</i>\n<i data-diff=add>c</i></pre>",
		"<pre>a\n<i class='line_content old'>b</i>\n<i class='line_content new'>c</i></pre>",
		"<pre><i class=new>a</i>\n<del><ins>b</ins></del>\n<ins>c</ins></pre>",
		"<pre><i class=old>a</i>\n<del>b</del>\n<ins>c</ins></pre>",
		"<pre><i class=line_content>a</i>\n<del>b\n</del><ins>c</ins></pre>",
		"<table class=diff><tr><td>1<td><td>a<tr><td>2<td>-<td>b<tr><td>+<td>2<td>c</table>",
		"<table class=diff><tr><td class=ln>1<td class=code>a<td class=ln>1<td class=code>a<tr><td class=ln>2<td class='code del'>b<td class=ln><td class=code>" +
			"<tr><td class=ln><td class=code><td class=ln>2<td class='code add'>c</table>",
	} {
		check(t, [][2]string{{markup, fenced("diff", " a⏎-b⏎+c")}})
	}
	check(t, [][2]string{
		{"<pre>@@ 1 @@\n\n  <ins>a</ins> \n<ins>+b</ins>\nc<del>d</del></pre>", fenced("diff", "@@ 1 @@⏎⏎+  a ⏎++b⏎ cd")},
		{"<table class=diff><tr><td class=ln>1<td class=del>a<td class=ln>1<td class=add>a</table>", fenced("diff", "-a⏎+a")},
		{"<table class=file-diff><tr><td class=ln>1<td>a<td class=ln>1<td>b</table>", fenced("", "a⏎b")},
		{"<table class=diff><tr><td class=ln>1<td class='code del'>7<td class=ln>1<td class=add><tr><td class=ln>2<td>b</table>", fenced("diff", "-7⏎+⏎ b")},
	})
}
