package view

import (
	"strings"
	"unicode/utf8"

	"webfetch/extract/internal/dom"
)

// kindredForms has English words, each with those that an answer is likely to have in its place: its irregular
// forms, and the formal words for an everyday one. Any other synonym is the caller's to give.
const kindredForms = `
ad advertising
begin began begun start
big large
biggest largest
born birth
break broke broken
build built
buy bought purchase acquire
call name known
cancel terminate
change modify update amend
child minor
choose chose
come came
country international
data information
delete remove erase
die death
eat ate
end finish
fall fell
fight fought
get receive obtain
give gave provide disclose
grow grew
hold held
info information
invent develop create
keep kept retain retention
kid child minor
lead led
leave left
live inhabit reside
location geolocation gps
lose lost
make made create produce
mean meant
movie film
pay paid fee
people population
photo picture image
picture photo image
play star portray
police enforcement
protect secure safeguard
remove delete
run ran
safe secure protect
save store retain
say said
secure protect safeguard
see access view
sell sold sale
send sent
share disclose
sing sang sung singer perform
speak spoke
start begin began establish
stop opt unsubscribe
store retain
take took
tell told notify
win won
woman women
write wrote written author
`

// kindredOf returns the words that may stand in a term's place.
func kindredOf(t term) []string {
	for line := range strings.Lines(kindredForms) {
		word, others, _ := strings.Cut(line, " ")
		if strings.HasPrefix(t.word, word[:1]) && (t.word == word+"s" || t.stem == stemOf(word)) {
			return strings.Fields(others)
		}
	}
	return nil
}

func asksPrice(word string) bool {
	switch word {
	case "price", "prices", "cost", "costs", "preis", "prix", "precio", "prezzo", "preco", "цена",
		"价格", "售价", "價格", "售價", "钱", "錢", "価格", "가격":
		return true
	}
	return false
}

// holdsAmount reports whether text has a sign or a name of a currency beside a digit.
func holdsAmount(text string) bool {
	for rest := text; ; {
		start := strings.IndexFunc(rest, dom.IsDigit)
		if start < 0 {
			return false
		}
		before := strings.TrimRight(rest[:start], " .")
		rest = strings.TrimLeft(rest[start:], "0123456789.,- ")
		last, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(rest)
		if dom.IsCurrencySign(last) || dom.IsCurrencySign(next) {
			return true
		}
		for name := range strings.FieldsSeq("元 円 원 USD EUR GBP CHF RMB Rs kr zł Kč руб") {
			if strings.HasSuffix(before, name) || strings.HasPrefix(rest, name) {
				return true
			}
		}
	}
}
