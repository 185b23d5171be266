package wall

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
	"requested url was rejected", "your support id", "whitelist your ip", "website firewall",
	"完成验证", "完成安全验证", "完成下方验证", "环境异常", "请求存在异常", "限制本次访问", "访问异常", "异常流量", "异常访问", "访问过于频繁", "拖动滑块", "滑动滑块", "拖动下方滑块", "请按住滑块", "请输入验证码", "您是真人", "不是机器人",
	"您的请求带有", "请求已被拦截", "访问被拦截", "访问已被拦截", "访问被阻断", "设置拦截", "正在检查您的浏览器", "正在验证", "启用javascript", "启用 javascript", "开启javascript", "开启 javascript", "完成驗證", "啟用 javascript",
	"ロボットではありません", "人間であることを確認", "javascriptを有効", "javascript を有効",
	"ein mensch sind", "kein roboter", "aktivieren sie javascript", "javascript aktivieren", "pas un robot", "êtes humain", "activer javascript", "activez javascript",
	"eres humano", "eres un humano", "es un ser humano", "eres un ser humano", "eres un robot", "es un robot", "soy un robot", "comprobando tu navegador", "comprobando su navegador",
	"seguridad de su conexión", "seguridad de tu conexión", "habilita javascript", "habilite javascript", "activa javascript", "active javascript",
	"sei un essere umano", "essere un umano", "essere un essere umano", "sei umano", "sei un robot", "sono un robot", "essere un robot", "sicurezza della connessione", "abilita javascript", "attiva javascript",
	"você é humano", "você é um humano", "é um robô", "sou um robô", "verificando seu navegador", "segurança da sua conexão", "ative o javascript", "habilite o javascript",
	"사람인지 확인", "사람임을 확인", "로봇이 아닙니다", "로봇이 아님", "로봇이 아닌", "브라우저를 확인", "비정상적인 접근", "비정상적인 트래픽", "자동입력 방지", "javascript를 활성화", "자바스크립트를 활성화",
	"вы не робот", "вы человек", "проверяем ваш браузер", "включите javascript", "ви не робот", "geen robot", "een mens bent", "jesteś człowiekiem", "jesteś robotem",
	"insan olduğunuz", "robot olmadığınız", "anda adalah manusia", "bukan robot", "bạn là con người", "không phải là robot", "أنك إنسان", "لست روبوت",
}

// subjects are what a wall is about, as an article may be too.
var subjects = [...]string{
	"captcha", "human", "real person", "robot", "automated", "ray id", "ddos", "your browser", "verif", "to continue", "redirected", "cookies", "验证", "继续访问", "浏览器",
	"navegador", "continuar", "comprob", "umano", "robô", "automatiz", "브라우저", "보안", "확인", "провер",
}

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
		"请稍候", "請稍候", "验证码", "しばらくお待ちください", "잠시만기다리십시오", "잠시만기다려주세요", "보안확인", "unmomento", "unmomentoporfavor", "accesodenegado", "ummomento", "acessonegado",
		"cisiamoquasi", "unattimo", "accessonegato", "uninstant", "nureinenmoment", "einenmomentbitte", "evengeduld", "одинмомент", "birdakikalütfen":
		return true
	}
	const maxCheckName = 18 // six ideographs
	name, isCheck := strings.CutSuffix(title, "验证")
	return isCheck && dom.Weight(name) <= maxCheckName && dom.ContainsAny(name, "安全", "人机", "访问", "滑动")
}

// isPlaceholder recognises what an app shows until its script has run.
func isPlaceholder(text string) bool {
	const nameOfApp, oneWord = 24, 10 // the bytes that may follow
	folded, reach := dom.Fold(text), nameOfApp
	for _, plea := range [...]string{"请耐心等待", "请稍候", "请稍后", "请稍等", "pleasewait"} {
		if len(folded) > len(plea) {
			folded = strings.TrimSuffix(folded, plea)
		}
	}
	if strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "..") { // a sentence may start with the same word
		reach = oneWord
	}
	for _, start := range [...]string{"loading", "pleasewait", "redirecting", "initializing", "startingup", "onemoment", "加载中", "正在加载", "页面加载中", "请稍候", "正在跳转", "読み込み中", "wirdgeladen", "chargement", "cargando", "caricamento", "carregando", "로딩중", "загрузка"} {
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
	const firstSentence = 200 // bytes
	opening := text[:min(len(text), firstSentence)]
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
