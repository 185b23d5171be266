package wall

import (
	"slices"
	"strings"

	"webfetch/extract/internal/dom"
)

// demands are what a bot check says to the visitor.
var demands = [...]string{
	"you are human", "you're human", "you are a human", "you're a human", "you are a person", "you are a real",
	"not a robot", "not a bot", "you a robot", "you a human", "checking your browser", "verifying your browser",
	"checking if the site", "security of your connection", "from your computer network", "from your network",
	"press & hold", "press and hold", "complete the security check", "complete the captcha", "solve the captcha",
	"complete the challenge", "you have been blocked", "your request has been blocked", "you were a bot",
	"characters you see", "enable javascript", "enable js", "turn on javascript", "switch on javascript",
	"javascript is required", "javascript is disabled", "javascript is not available", "requires javascript",
	"needs javascript", "without javascript", "javascript enabled", "javascript must be",
	"don't have permission to access", "incapsula incident", "requested url was rejected", "your support id",
	"whitelist your ip", "website firewall", "完成验证", "完成安全验证", "完成下方验证", "环境异常",
	"请求存在异常", "限制本次访问", "访问异常", "异常流量", "异常访问", "访问过于频繁", "拖动滑块", "滑动滑块",
	"拖动下方滑块", "请按住滑块", "请输入验证码", "您是真人", "不是机器人", "您的请求带有", "请求已被拦截",
	"访问被拦截", "访问已被拦截", "访问被阻断", "设置拦截", "正在检查您的浏览器", "正在验证", "启用javascript",
	"启用 javascript", "开启javascript", "开启 javascript", "完成驗證", "啟用 javascript",
	"ロボットではありません", "人間であることを確認", "javascriptを有効", "javascript を有効", "ein mensch sind",
	"kein roboter", "aktivieren sie javascript", "javascript aktivieren", "pas un robot", "êtes humain",
	"activer javascript", "activez javascript", "eres humano", "eres un humano", "es un ser humano",
	"eres un ser humano", "eres un robot", "es un robot", "soy un robot", "comprobando tu navegador",
	"comprobando su navegador", "seguridad de su conexión", "seguridad de tu conexión", "habilita javascript",
	"habilite javascript", "activa javascript", "active javascript", "sei un essere umano", "essere un umano",
	"essere un essere umano", "sei umano", "sei un robot", "sono un robot", "essere un robot",
	"sicurezza della connessione", "abilita javascript", "attiva javascript", "você é humano", "você é um humano",
	"é um robô", "sou um robô", "verificando seu navegador", "segurança da sua conexão", "ative o javascript",
	"habilite o javascript", "사람인지 확인", "사람임을 확인", "로봇이 아닙니다", "로봇이 아님", "로봇이 아닌",
	"브라우저를 확인", "비정상적인 접근", "비정상적인 트래픽", "자동입력 방지", "javascript를 활성화",
	"자바스크립트를 활성화", "вы не робот", "вы человек", "проверяем ваш браузер", "включите javascript",
	"ви не робот", "geen robot", "een mens bent", "jesteś człowiekiem", "jesteś robotem", "insan olduğunuz",
	"robot olmadığınız", "anda adalah manusia", "bukan robot", "bạn là con người", "không phải là robot",
	"أنك إنسان", "لست روبوت",
}

// subjects are what a bot check is about, as an article may be too.
var subjects = [...]string{
	"captcha*", "human", "humans", "real person", "robot*", "automated", "ray id", "ddos", "your browser",
	"verif*", "to continue", "redirected", "cookies", "验证", "继续访问", "浏览器", "navegador", "continuar",
	"comprob*", "umano", "robô", "automatiz*", "브라우저*", "보안*", "확인*", "провер*",
}

// logins are the words for logging in.
var logins = [...]string{
	"log in", "login", "log into", "logged in", "log on", "sign in", "sign-in", "signin", "signed in", "登录",
	"登陆", "登入", "ログイン", "로그인*", "anmeld*", "einloggen", "connexion", "connecter", "connectez",
	"iniciar sesión", "inicia sesión", "iniciar sessão", "accedi", "войти", "войдите", "вход",
}

// aroundLogins are the other words of a login form.
var aroundLogins = [...]string{
	"password", "username", "sign up", "an account", "continue with", "remember me", "密码", "注册", "验证码",
	"扫码", "账号", "passwort", "mot de passe", "contraseña",
}

// conditions make a line about logging in a demand.
var conditions = [...]string{
	"to continue", "to see", "to view", "to access", "to read", "must", "need to", "required", "please", "请先",
	"请登", "需要", "才能", "后查看", "后可", "后继续", "即可", "ください", "必要",
}

// payKeys are the ways past a gate that cost money.
var payKeys = [...]string{
	"subscri*", "paid", "member*", "premium", "unlock", "upgrade", "abo", "abonn*", "suscr*", "assin*", "abbona*",
	"订阅", "訂閱", "付费", "付費", "会员", "會員", "购买", "解锁", "vip", "会員", "有料", "구독*", "подпис*",
}

// freeKeys are the others, besides logging in.
var freeKeys = [...]string{"sign up", "regist*", "account", "请回复"}

// foldKeys mostly open a text that is served whole and only folded.
var foldKeys = [...]string{"app", "关注博主", "关注作者"}

// rests are how a gate speaks of what lies behind it.
var rests = [...]string{
	"continue reading", "keep reading", "read the full", "read this", "full article", "full story", "full text",
	"the rest of this", "this post is", "this article is", "this story is", "this content is", "is a preview",
	"weiterlesen", "weiter lesen", "dieser artikel ist", "la suite", "est réservé", "seguir leyendo",
	"continuar lendo", "continua a leggere",
}

// unspacedRests are the same in the scripts of East Asia.
var unspacedRests = [...]string{
	"全文", "继续阅读", "繼續閱讀", "剩余", "余下", "试读", "完整内容", "隐藏内容", "付费内容", "続きを読",
	"この記事は", "계속 읽",
}

// legalMarks are found in the small print of a footer.
var legalMarks = [...]string{
	"©", "copyright", "rights reserved", "terms of use", "terms of service",
	"privacy policy", "版权", "icp备", "icp证", "公网安备",
	"许可证", "营业执照", "举报", "备案", "资格证", "用户协议", "隐私政策",
}

// placeholders are how the text starts that an app shows until its script has run.
var placeholders = [...]string{
	"loading", "pleasewait", "redirecting", "initializing", "startingup", "onemoment", "加载中", "载入中",
	"正在加载",
	"页面加载中", "请稍候", "正在跳转", "読み込み中", "wirdgeladen", "chargement", "cargando", "caricamento",
	"carregando", "로딩중", "загрузка",
}

func countPhrases(text string, phrases []string) (count int) {
	for _, phrase := range phrases {
		if strings.Contains(text, phrase) {
			count++
		}
	}
	return count
}

func countWords(text string, words []string) (count int) {
	for _, word := range words {
		if dom.HasWord(text, word) {
			count++
		}
	}
	return count
}

func speaksOfLogin(line string) bool {
	return dom.HasWord(line, logins[:]...) || dom.HasWord(line, aroundLogins[:]...)
}

// demandsLogin leaves out the line under an article that asks the same of those who would comment.
func demandsLogin(line string) bool {
	isForComments := dom.HasWord(line, "comment*", "reply", "评论", "回复", "留言", "回帖")
	return dom.HasWord(line, logins[:]...) && dom.HasWord(line, conditions[:]...) && !isForComments
}

// isLoginTitle recognises "Sign in to Harbour" and "用户登录 - 港口", but not "How to log in".
func isLoginTitle(title string) bool {
	const maxParts, maxWeight = 3, 30
	parts := strings.FieldsFunc(title, func(r rune) bool { return strings.ContainsRune("|-–—·•_:/", r) })
	for _, part := range parts[:min(len(parts), maxParts)] {
		isHelp := dom.HasWord(part, "how", "can't", "cannot", "help", "如何", "怎么", "无法")
		namesLogin := dom.HasWord(part, logins[:]...) || isSignUp(part)
		if dom.Weight(part) <= maxWeight && namesLogin && !isHelp {
			return true
		}
	}
	return false
}

// isSignUp wants the words alone, since one also signs up for a race or a course.
func isSignUp(name string) bool {
	return slices.Contains([]string{"signup", "createaccount", "createanaccount", "注册", "用户注册"}, dom.Fold(name))
}

// speaksOfTheRest is asked of many texts on every page, so it tries only the phrases that could fit.
func speaksOfTheRest(text string) bool {
	if strings.ContainsFunc(text, isEastAsian) {
		return dom.ContainsAny(text, unspacedRests[:]...)
	}
	const shortest = len("la suite")
	return len(text) >= shortest && dom.ContainsAny(strings.ToLower(text), rests[:]...)
}

func isEastAsian(r rune) bool { return dom.RuneWeight(r) > 1 }

func isWallTitle(title string) bool {
	switch dom.Fold(title) {
	case "justamoment", "onemomentplease", "attentionrequired", "attentionrequiredcloudflare", "accessdenied",
		"accesstothispagehasbeendenied", "pardonourinterruption", "robotcheck", "humanverification",
		"botverification", "areyouarobot", "securitycheckpoint", "ddosguard", "clientchallenge",
		"makingsureyourenotabot", "请稍候", "請稍候", "验证码", "しばらくお待ちください", "잠시만기다리십시오",
		"잠시만기다려주세요", "보안확인", "unmomento", "unmomentoporfavor", "accesodenegado", "ummomento",
		"acessonegado", "cisiamoquasi", "unattimo", "accessonegato", "uninstant", "nureinenmoment",
		"einenmomentbitte", "evengeduld", "одинмомент", "birdakikalütfen":
		return true
	}
	const maxCheckName = 18 // six ideographs
	name, isCheck := strings.CutSuffix(title, "验证")
	return isCheck && dom.Weight(name) <= maxCheckName && dom.ContainsAny(name, "安全", "人机", "访问", "滑动")
}

// isPlaceholder recognises what an app shows until its script has run.
func isPlaceholder(text string) bool {
	const nameOfApp, oneWord = 24, 10 // the bytes that may follow
	folded := dom.Fold(text)
	for _, plea := range [...]string{"请耐心等待", "请稍候", "请稍后", "请稍等", "pleasewait"} {
		if len(folded) > len(plea) {
			folded = strings.TrimSuffix(folded, plea)
		}
	}
	reach := nameOfApp
	if strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "..") { // a sentence may start with the same word
		reach = oneWord
	}
	for _, start := range placeholders {
		if strings.HasPrefix(folded, start) && len(folded) <= len(start)+reach {
			return true
		}
	}
	return false
}
