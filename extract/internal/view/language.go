package view

import (
	"slices"
	"strings"
	"unicode"

	"webfetch/extract/internal/dom"
)

// Language is what a page is written in, named in the languages of the notes.
type Language struct{ English, Chinese string }

// writing is a script, or a language and the signs that tell it from others in its script.
type writing struct {
	Language
	script *unicode.RangeTable
	signs  string // common words or, where there are no spaces, characters
}

// writings returns the scripts, each after its languages.
func writings() []writing {
	return []writing{
		{Language{"English", "英语"}, unicode.Latin, "the and of with that you this"},
		{Language{"German", "德语"}, unicode.Latin, "und die das nicht ist mit für"},
		{Language{"French", "法语"}, unicode.Latin, "les et est pour dans une sur"},
		{Language{"Spanish", "西班牙语"}, unicode.Latin, "los las y el más"},
		{Language{"Portuguese", "葡萄牙语"}, unicode.Latin, "não uma em os ao são"},
		{Language{"Italian", "意大利语"}, unicode.Latin, "che della è gli sono nel"},
		{Language{"Dutch", "荷兰语"}, unicode.Latin, "het een niet voor zijn"},
		{Language{"Polish", "波兰语"}, unicode.Latin, "się w że jest oraz"},
		{Language{"Turkish", "土耳其语"}, unicode.Latin, "bir bu için ile olarak"},
		{Language{"Vietnamese", "越南语"}, unicode.Latin, "và của các có được"},
		{Language{"the Latin alphabet", "拉丁字母文字"}, unicode.Latin, ""},
		{Language{"Japanese", "日语"}, unicode.Han, "の に は を"},
		{Language{"simplified Chinese", "简体中文"}, unicode.Han, "这 们 个 为 说 时 发 对 过 开"},
		{Language{"traditional Chinese", "繁体中文"}, unicode.Han, "這 們 個 為 說 時 發 對 過 開"},
		{Language{"Chinese", "中文"}, unicode.Han, ""},
		{Language{"Russian", "俄语"}, unicode.Cyrillic, "что это как или был"},
		{Language{"Ukrainian", "乌克兰语"}, unicode.Cyrillic, "що це як або був"},
		{Language{"the Cyrillic alphabet", "西里尔字母文字"}, unicode.Cyrillic, ""},
		{Language{"Japanese", "日语"}, unicode.Hiragana, ""},
		{Language{"Korean", "韩语"}, unicode.Hangul, ""},
		{Language{"Greek", "希腊语"}, unicode.Greek, ""},
		{Language{"Hebrew", "希伯来语"}, unicode.Hebrew, ""},
		{Language{"Thai", "泰语"}, unicode.Thai, ""},
		{Language{"the Arabic script", "阿拉伯字母文字"}, unicode.Arabic, ""},
		{Language{"Devanagari", "天城文"}, unicode.Devanagari, ""},
	}
}

// Language tells the page's language by its text, since templates often declare the wrong one. It names only
// the script where the words are not telling, and returns the zero value for a script that it does not know.
func (p *Structure) Language() Language {
	sample := p.sample()
	script := commonestScript(sample)
	spaced := " " + strings.Join(strings.Fields(lowerCase(sample)), " ") + " "
	// A language needs one of its signs in every hundred or so words, and at least one.
	best, most := Language{}, len(sample)/600
	for _, w := range writings() {
		if w.script != script {
			continue
		}
		if count := w.countSigns(spaced); count > most {
			best, most = w.Language, count
		} else if w.signs == "" && best == (Language{}) {
			best = w.Language
		}
	}
	return best
}

func (w writing) countSigns(text string) (count int) {
	for sign := range strings.FieldsSeq(w.signs) {
		if w.script != unicode.Han {
			sign = " " + sign + " "
		}
		count += strings.Count(text, sign)
	}
	return count
}

// sample returns some of the running text or, if there is little, the start of the page.
func (p *Structure) sample() string {
	const size = 4000 // bytes
	var sample strings.Builder
	for _, b := range p.blocks[p.headline+1:] {
		if b.To-b.From > shortLine && sample.Len() < size {
			sample.WriteString(p.text[b.From:min(b.To, b.From+size)] + " ")
		}
	}
	if sample.Len() < size/10 {
		return p.text[:min(len(p.text), size)]
	}
	return sample.String()
}

// commonestScript returns the script that says most in text, or nil if that is one without a [writing].
func commonestScript(text string) (commonest *unicode.RangeTable) {
	all := writings()
	weights := map[*unicode.RangeTable]int{}
	for _, r := range text {
		if !unicode.IsLetter(r) {
			continue
		}
		var script *unicode.RangeTable
		if i := slices.IndexFunc(all, func(w writing) bool { return unicode.Is(w.script, r) }); i >= 0 {
			script = all[i].script
		}
		weights[script] += dom.RuneWeight(r)
		if weights[script] > weights[commonest] {
			commonest = script
		}
	}
	return commonest
}
