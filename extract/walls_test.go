package extract_test

import (
	"errors"
	"strings"
	"testing"

	"webfetch/extract"
)

func TestAWallIsKnownByItsStructure(t *testing.T) {
	// The language is one that no list of phrases has.
	const text = `<title>Hetki</title><h2>Tarkistamme yhteyttä</h2><p>Tämä kestää vain hetken, ja sivu avautuu sen jälkeen itsestään.</p>`
	const noindex, reload = `<meta name=robots content=NOINDEX>`, `<script>document.cookie="a=1";location.reload()</script>`
	for markup, isWall := range map[string]bool{
		text: false,
		strings.Repeat("<div></div>", 450) + text + `<div class=h-Captcha></div>`:                                                                             true,
		text + `<script>window._cf_chl_opt={}</script>`:                                                                                                       true,
		text + `<iframe src="https://geo.captcha-delivery.com/captcha/"></iframe>`:                                                                            true,
		text + `<script src=/cdn-cgi/challenge-platform/scripts/jsd/main.js></script>`:                                                                        false,
		text + `<h3 id=captcha>Varmennus</h3>`:                                                                                                                false,
		`<article><h1>Hetki</h1>` + text + `<div class=g-recaptcha></div>` + strings.Repeat("<p>Halla on huhtikuun suurin huoli, kun omenapuut kukkivat.", 4): false,
		noindex + text + reload: true,
		text + reload:           false,
		noindex + `<h1>example.com</h1>` + text + `<p>8a1f09c2d7e34b55`:                       true,
		text + `<form><input type=email><div class=g-recaptcha></div></form>`:                 false,
		text + `<div class=g-recaptcha></div>` + strings.Repeat("<a href=/a>Etusivu</a> ", 9): false,
		`<title>Un momento…</title><h1>Tienda</h1><p>Esto tardará unos segundos.`:             true,
		`<h1>Controllo</h1><p>Conferma che non sei un robot per continuare.`:                  true,
	} {
		_, err := extract.Extract(t.Context(), extract.Source{Body: []byte(markup), Asked: "https://www.example.com/a"})
		if errors.Is(err, extract.ErrNoContent) != isWall {
			t.Errorf("%s: %v", markup[max(0, len(markup)-150):], err)
		}
	}
}

const (
	script     = `<script src=/app.js></script>`
	paragraph  = "<p>The orchard keeps a record of every tree, from the day it is grafted to the day it is felled, so that any picker can find the right row.</p>"
	smallPrint = `<div class=foot-wrap><a href=/a>关于我们</a><p>地址：青石镇河湾路 8 号 电话：9501-3888</p></div>` +
		`<p>© 2014-2026 果园科技</p><p>增值电信业务经营许可证：青B2-20150021</p><p>违法和不良信息举报电话：4006676810</p>`
)

// checkOwningUp checks each page for a word of its one note. "" is no note, and "none" is no content.
func checkOwningUp(t *testing.T, pages map[string]string) {
	t.Helper()
	for markup, want := range pages {
		for _, v := range []extract.View{{}, {Full: true}} {
			doc, err := extract.ExtractView(t.Context(), extract.Source{Body: []byte(markup), Asked: "https://example.com/a/b"}, v)
			got := strings.Join(doc.Whole(extract.English).Notes, "")
			if errors.Is(err, extract.ErrNoContent) {
				got = "none"
			}
			if !strings.Contains(got, want) || (want == "" && got != "") {
				t.Errorf("%+v gives %q, want %q: %s", v, got, want, strings.ReplaceAll(markup, paragraph, "¶"))
			}
		}
	}
}

func TestALoginPromptIsNoContent(t *testing.T) {
	const form = `<form><label>Sähköposti <input name=e></label><label>Salasana <input type=password></label></form>`
	checkOwningUp(t, map[string]string{
		`<title>Sign in · Orchard</title><h1>Welcome back</h1>` + paragraph + form:                                                            "none",
		`<title>Puutarha</title><h1>Kirjaudu sisään</h1>` + form + `<a href=/r>Luo tili</a>`:                                                  "none",
		`<title>果园 - 登录</title><h1>果园</h1><p>验证码登录</p><p>打开果园 App 扫码</p><input type=tel>` + smallPrint:                                        "none",
		`<title>提示信息 - 果园论坛</title><p>抱歉，您需要先登录才能继续本操作</p>` + script:                                                                          "none",
		`<title>Orchard</title><h1>See what is growing</h1><p>Log in to see photos from friends.</p><a href=/l>Log in`:                        "none",
		`<title>Orchard</title><h1>Orchard</h1>` + paragraph + form:                                                                           "log in",
		`<article><h1>Row nine</h1><p>Frost took most of the blossom in the lower rows on the night of 3 May.<p>Sign in to view the replies.`: "log in",
		`<title>水闸</title><h1>水闸</h1><p>今天放水</p><p>请先登录后发表评论</p><a href=/l>去登录</a>`:                                                           "",
		`<title>Sign in sheet</title><h1>Pickers</h1><ul><li>Ann<li>Bo</ul>`:                                                                  "",
		`<title>How to log in</title><h1>How to log in</h1><p>Ask at the gate for your number, which is also on your basket.`:                 "",
		`<title>Pears</title>` + form + `<h1>Pears</h1>` + strings.Repeat(paragraph, 3):                                                       "",
	})
}

func TestAShellOrASloganIsNoContent(t *testing.T) {
	const slogan = `<div style="opacity:.3">果园，让每一次采摘都充满意义 —— 欢迎来到果园，发现枝头背后的世界。</div>`
	checkOwningUp(t, map[string]string{
		slogan + script: "none",
		`<title>Orchard</title><meta name=robots content=noindex><h2>Fresh every day</h2><script>document.cookie="a=1"</script>`: "none",
		`<title>果园</title><div id=orchardApp></div>` + smallPrint + script:                                                       "none",
		`<title>Orchard: fresh today</title><h1>Orchard</h1><p>Fresh today</p><div id=root></div>` + smallPrint + script:         "none",
		`<title>Orchard</title><div id=root></div>` + paragraph + script:                                                         "without its scripts",
		`<title>Orchard</title><h1>Orchard</h1><p>Fresh every day</p>` + script:                                                  "without its scripts",
		`<title>果园</title><div class=box></div>` + smallPrint + script:                                                           "none",
		`<title>Watch</title><tube-app></tube-app><a href=/a>About</a> <a href=/p>Press</a>` + script:                            "none",
		`<title>Orchard</title><div id=react-root><span>Something went wrong. Give it another shot.</span></div>` + script:       "without its scripts",
		`<title>Licence</title><h1>Licence</h1><p>Copyright 2026 The Orchard. Free to reuse.</p>` + script:                       "without its scripts",
		slogan: "",
		`<title>Status</title><p>All presses are running.</p>` + script:                                                      "",
		`<title>Status</title><p>All presses are running.</p><div id=modal-root></div>` + script:                             "",
		`<title>Rows</title><div id=app></div>` + strings.Repeat(`<p><a href=/r>The row by the north wall</a>`, 20) + script: "",
	})
}

func TestAFreePreviewSaysThatItIsOne(t *testing.T) {
	const paid = `<script type=application/ld+json>{"@type":"Article","isAccessibleForFree": "False"}</script>`
	const gate = `<div><h3><a href=/s>Subscribe</a> to continue reading</h3></div>`
	article := func(paragraphs int, end string) string {
		return "<article><h1>Rows</h1><div>" + strings.Repeat(paragraph, paragraphs) + end + "</div></article>"
	}
	checkOwningUp(t, map[string]string{
		article(20, gate): "preview",
		article(3, `<p>订阅专栏 解锁全文</p>`):              "preview",
		article(3, `<div class=paywall-box></div>`): "preview",
		article(0, gate): "preview",
		article(3, `<p><a href=/a>打开APP阅读全文</a>`):             "preview",
		article(20, `<p><a href=/a>打开APP阅读全文</a>`):            "",
		article(0, gate+strings.Repeat(paragraph, 20)):        "",
		paid + article(3, ""):                                 "preview",
		paid + article(20, "<p>The oldest of them is…"):       "preview",
		paid + article(20, ""):                                "",
		paid + article(2, gate+strings.Repeat(paragraph, 20)): "",
		article(3, ""): "",
		article(3, `<p>Subscribe to our newsletter.`):                                    "",
		article(3, `<p><a href=/b>Continue reading</a>`):                                 "",
		article(3, `<p>The box said "subscribe to continue reading".`):                   "",
		article(3, `<div><p>Subscribe now to keep reading.</p><input type=email></div>`): "",
	})
}

func TestAShellGivesTheAddressOfItsContent(t *testing.T) {
	const twin = `<link rel=alternate type=text/markdown href=b.md>`
	for markup, want := range map[string]string{
		twin + `<div id=app></div>` + script:                                                    "https://example.com/a/b.md",
		twin + `<div id=app></div>` + paragraph + script:                                        "https://example.com/a/b.md",
		`<redoc spec-url="/spec"></redoc>` + script:                                             "https://example.com/spec",
		`<body><script id=api-reference data-url=/v1.yaml></script>` + script:                   "https://example.com/v1.yaml",
		`<script>SwaggerUIBundle({dom_id:"#ui",urls:[{url:"/v3/api-docs"}]})</script>`:          "https://example.com/v3/api-docs",
		`<script>Redoc.init('api.json?v=2', {})</script>`:                                       "https://example.com/a/api.json?v=2",
		twin + paragraph + paragraph:                                                            "",
		`<link rel=alternate type=text/markdown href="javascript:a()">`:                         "",
		`<script>SwaggerUIBundle({url:"https://petstore.swagger.io/v2/swagger.json"})</script>`: "",
		`<script>load("/messages.json")</script>`:                                               "",
	} {
		doc, _ := extract.Extract(t.Context(), extract.Source{Body: []byte(markup), Asked: "https://example.com/a/b"})
		answer := doc.Whole(extract.English)
		_, link, _ := strings.Cut(strings.TrimSpace(answer.Markdown), "](")
		if strings.TrimSuffix(link, ")") != want || (len(answer.Notes) == 1) != (want != "") {
			t.Errorf("%s gives %q and %q", markup, answer.Markdown, answer.Notes)
		}
	}
}

func TestALandingIsToldWithoutItsAddress(t *testing.T) {
	const site = "https://example.com"
	for _, c := range []struct{ asked, served, want string }{
		{site + "/docs/retired", site + "/", "front page"},
		{site + "/?p=12", "https://www.example.com/zh-cn/index.html?from=404", "front page"},
		{site + "/members/log", site + "/users/sign_in?next=1", "login"},
		{site + "/members/log", "https://passport.example.com/v2", "login"},
		{site + "/index.html", site + "/", ""},
		{site + "/", site + "/en/", ""},
		{site + "/old", site + "/?p=12", ""},
		{site + "/docs", "https://docs.example.com/", ""},
		{site + "/signin", site + "/login", ""},
		{site + "/old", site + "/posts/a-login-for-pickers", ""},
	} {
		doc, err := extract.Extract(t.Context(), extract.Source{Body: []byte(paragraph), Asked: c.asked, Served: c.served})
		notes := strings.Join(doc.Whole(extract.English).Notes, "")
		isRight := strings.Contains(notes, c.want) && (notes == "") == (c.want == "")
		if err != nil || !isRight || strings.Contains(notes, "/") {
			t.Errorf("%s to %s: %q, %v", c.asked, c.served, notes, err)
		}
	}
}

func TestWhatLiesBehindAPaywallIsNotTakenFromTheData(t *testing.T) {
	body := strings.Trim(paragraph, "</p>") + strings.Repeat(" The oldest pear stands by the north wall and still bears.", 30)
	page := `<script type=application/ld+json>{"@type":"Article","headline":"Rows","articleBody":"` + body + `"}</script>` +
		`<title>Rows</title><article><h1>Rows</h1>` + paragraph
	for end, isTaken := range map[string]bool{
		"":                                      true,
		"<div>Log in to continue reading</div>": true,
		"<div>Subscribe to continue reading</div>": false,
	} {
		doc, err := extract.Extract(t.Context(), extract.Source{Body: []byte(page + end)})
		if err != nil || strings.Contains(doc.Whole(extract.English).Markdown, "oldest pear") != isTaken {
			t.Errorf("with %q it is taken: %v, %v", end, !isTaken, err)
		}
	}
}
