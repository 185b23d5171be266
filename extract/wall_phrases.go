package extract

import (
	"strings"

	"webfetch/extract/internal/dom"
)

// demands are what a wall says to the visitor.
var demands = [...]string{
	"you are human", "you're human", "you are a human", "you're a human", "you are a person", "you are a real", "not a robot", "not a bot", "you a robot",
	"you a human", "checking your browser", "verifying your browser", "checking if the site", "security of your connection", "from your computer network",
	"from your network", "press & hold", "press and hold", "complete the security check", "complete the captcha", "solve the captcha", "complete the challenge",
	"you have been blocked", "your request has been blocked", "you were a bot", "characters you see", "enable javascript", "enable js", "turn on javascript",
	"switch on javascript", "javascript is required", "javascript is disabled", "javascript is not available", "requires javascript", "needs javascript",
	"without javascript", "javascript enabled", "javascript must be", "don't have permission to access", "incapsula incident",
	"完成验证", "完成安全验证", "完成下方验证", "环境异常", "请求存在异常", "限制本次访问", "访问异常", "异常流量", "异常访问", "访问过于频繁", "拖动滑块", "滑动滑块", "拖动下方滑块", "请按住滑块", "请输入验证码", "您是真人", "不是机器人",
	"正在检查您的浏览器", "正在验证", "启用javascript", "启用 javascript", "开启javascript", "开启 javascript", "完成驗證", "啟用 javascript",
	"ロボットではありません", "人間であることを確認", "javascriptを有効", "javascript を有効",
	"ein mensch sind", "kein roboter", "aktivieren sie javascript", "javascript aktivieren", "pas un robot", "êtes humain", "activer javascript", "activez javascript",
	"eres humano", "no eres un robot", "вы не робот", "включите javascript",
}

// subjects are what a wall is about, as an article may be too.
var subjects = [...]string{"captcha", "human", "real person", "robot", "automated", "ray id", "ddos", "your browser", "verif", "to continue", "redirected", "cookies", "验证", "继续访问", "浏览器"}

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
		"pardonourinterruption", "robotcheck", "humanverification", "botverification", "areyouarobot", "securitycheckpoint", "ddosguard", "clientchallenge", "makingsureyourenotabot",
		"请稍候", "验证码":
		return true
	}
	name, isCheck := strings.CutSuffix(title, "验证")
	return isCheck && dom.Weight(name) <= 18 && dom.ContainsAny(name, "安全", "人机", "访问", "滑动")
}

// isPlaceholder recognises what an app shows until its script has run.
func isPlaceholder(text string) bool {
	folded, reach := dom.Fold(text), 24
	if strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "..") { // a sentence may start with the same word
		reach = 10
	}
	for _, start := range [...]string{"loading", "pleasewait", "redirecting", "initializing", "startingup", "onemoment", "加载中", "正在加载", "页面加载中", "请稍候", "正在跳转", "読み込み中", "wirdgeladen", "chargement"} {
		if strings.HasPrefix(folded, start) && len(folded) <= len(start)+reach {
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
	opening := text[:min(len(text), 200)]
	if !dom.ContainsAny(opening, "we use", "site uses", "site stores", "we and our partners", "we value your privacy", "verwende", "nutzen",
		"utilisons", "使用cookie", "使用 cookie") || strings.ContainsAny(opening, "\"“") {
		return false
	}
	sentences, onTopic := 0, 0
	for sentence := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '.' || r == '。' }) {
		sentences++
		if dom.ContainsAny(sentence, "cookie", "consent", "accept", "privacy", "partners", "personali", "choice", "collect", "settings", "prefer", "agree", "同意", "隐私", "einwillig", "zustimm") {
			onTopic++
		}
	}
	return onTopic*3 >= sentences*2
}
