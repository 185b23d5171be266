package extract

import (
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/dom"
	"webfetch/extract/meta"
)

const (
	// A wall says little. Anything longer is content, even if it is about walls.
	maxWallWeight = 700
	maxStubWeight = 150
)

// isStub reports whether a body is too short to be more than a pointer to something else.
func isStub(body string) bool {
	return len(body) < 10*maxStubWeight && dom.Weight(withoutTargets(body)) < maxStubWeight
}

func withoutTargets(markdown string) string {
	var b strings.Builder
	for markdown != "" {
		before, after, _ := strings.Cut(markdown, "](")
		b.WriteString(before)
		_, markdown, _ = strings.Cut(after, ")")
	}
	return b.String()
}

// isWall reports whether the selected text is only what stands between a visitor and the page.
func isWall(info meta.Info, body string, challenged, scripted bool) bool {
	if len(body) > 10*maxWallWeight || dom.Weight(withoutTargets(body)) > 2*maxWallWeight {
		return false
	}
	text := strings.ReplaceAll(strings.ToLower(dom.Squeeze(withoutTargets(body))), "’", "'")
	title := strings.ToLower(info.Title)
	weight := dom.Weight(text)
	switch {
	case dom.Fold(text) == "":
		return true
	case isCookieNotice(title, text):
		return true
	case weight > maxWallWeight || strings.Contains(body, "```"):
		return false
	case isWallTitle(title) || isPlaceholder(text) && (scripted || weight < 20):
		return true
	}
	// A wall speaks to the visitor and keeps to the subject; an article quotes it, and has a date.
	said := withoutQuotations(title + " " + text)
	signs := 2 * countPhrases(said, demands[:])
	if challenged {
		signs++
	}
	if signs == 0 || info.Date != "" && weight > maxStubWeight {
		return false
	}
	return signs+min(3, countPhrases(said, subjects[:])) >= 2+weight/160
}

func withoutQuotations(text string) string {
	quoted := false
	return strings.Map(func(r rune) rune {
		if quoted != strings.ContainsRune("\"“”「」«»", r) {
			quoted = true
			return -1
		}
		quoted = false
		return r
	}, text)
}

// demands are what a wall says to the visitor.
var demands = [...]string{
	"you are human", "you're human", "you are a human", "you're a human", "you are a person", "you are a real", "not a robot", "not a bot", "you a robot",
	"you a human", "checking your browser", "verifying your browser", "checking if the site", "security of your connection", "from your computer network",
	"from your network", "press & hold", "press and hold", "complete the security check", "complete the captcha", "solve the captcha", "complete the challenge",
	"you have been blocked", "your request has been blocked", "you were a bot", "characters you see", "enable javascript", "enable js", "turn on javascript",
	"switch on javascript", "javascript is required", "javascript is disabled", "javascript is not available", "requires javascript", "needs javascript",
	"without javascript", "javascript enabled", "javascript must be", "don't have permission to access", "incapsula incident",
	"完成验证", "完成安全验证", "完成下方验证", "环境异常", "访问异常", "异常流量", "异常访问", "访问过于频繁", "拖动滑块", "滑动滑块", "拖动下方滑块", "请按住滑块", "请输入验证码", "您是真人", "不是机器人",
	"正在检查您的浏览器", "正在验证", "启用javascript", "启用 javascript", "开启javascript", "开启 javascript", "完成驗證", "啟用 javascript",
	"ロボットではありません", "人間であることを確認", "javascriptを有効", "javascript を有効",
	"ein mensch sind", "kein roboter", "aktivieren sie javascript", "javascript aktivieren", "pas un robot", "êtes humain", "activer javascript", "activez javascript",
	"eres humano", "no eres un robot", "вы не робот", "включите javascript",
}

// subjects are what a wall is about, as an article may be too.
var subjects = [...]string{"captcha", "automated", "ray id", "ddos", "your browser", "verif", "to continue", "redirected", "cookies", "验证", "继续访问", "浏览器"}

func countPhrases(text string, phrases []string) int {
	count := 0
	for _, phrase := range phrases {
		if strings.Contains(text, phrase) {
			count++
		}
	}
	return count
}

func isWallTitle(title string) bool {
	switch dom.Fold(title) {
	case "justamoment", "onemomentplease", "attentionrequired", "attentionrequiredcloudflare", "accessdenied", "accesstothispagehasbeendenied",
		"pardonourinterruption", "robotcheck", "humanverification", "botverification", "areyouarobot", "securitycheckpoint", "ddosguard", "clientchallenge",
		"安全验证", "人机验证", "访问验证", "滑动验证", "请稍候", "验证码":
		return true
	}
	return false
}

// isPlaceholder recognises what an app shows until its script has run.
func isPlaceholder(text string) bool {
	folded := dom.Fold(text)
	for _, start := range [...]string{"loading", "pleasewait", "redirecting", "initializing", "startingup", "onemoment", "加载中", "正在加载", "页面加载中", "请稍候", "正在跳转", "読み込み中", "wirdgeladen", "chargement"} {
		if strings.HasPrefix(folded, start) && len(folded) <= len(start)+24 {
			return true
		}
	}
	return false
}

// isCookieNotice recognises text that does nothing but ask for consent. A cookie policy says so in its title.
func isCookieNotice(title, text string) bool {
	if !dom.ContainsAny(text, "cookie", "we and our partners") || dom.ContainsAny(title, "policy", "政策", "richtlinie") {
		return false
	}
	if !dom.ContainsAny(text[:min(len(text), 200)], "we use cookies", "site uses cookies", "we and our partners", "we value your privacy", "verwenden cookies", "verwendet cookies",
		"utilisons des cookies", "使用cookie", "使用 cookie") || strings.ContainsAny(text[:min(len(text), 200)], "\"“") {
		return false
	}
	sentences, onTopic := 0, 0
	for sentence := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '.' || r == '。' }) {
		sentences++
		if dom.ContainsAny(sentence, "cookie", "consent", "accept", "privacy", "partners", "personali", "choice", "settings", "prefer", "agree", "同意", "隐私", "einwillig", "zustimm") {
			onTopic++
		}
	}
	return onTopic*3 >= sentences*2
}

// hasChallenge looks for the widget of a bot check, which stands near the top of a small page.
func hasChallenge(body *html.Node) bool {
	return dom.Find(body, func(n *html.Node) bool {
		id := dom.Attr(n, "id")
		return dom.ContainsAny(id, "challenge-", "captcha") || dom.HasClass(n, "cf-turnstile", "g-recaptcha", "h-captcha", "geetest_holder", "nc-container")
	}) != nil
}
