package meta

import (
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Placeholders such as 1970-01-01 and 2099-12-31 lie outside these years. Today's date is no bound,
// since the same page must always give the same result.
const firstYear, lastYear = 1991, 2050

// field is a number or a word of a text, with what separates it from the one before.
type field struct {
	text, gap string
	at        int
	number    int // -1 for a word
}

// findDate returns the first whole, unambiguous date in text as YYYY-MM-DD, and where it stands.
func findDate(text string) (date string, start, end int) {
	if !strings.ContainsAny(text, "0123456789") {
		return "", 0, 0
	}
	fields := splitFields(text)
	for i := 0; i+2 < len(fields); i++ {
		if date := dateOf(fields[i], fields[i+1], fields[i+2]); date != "" {
			return date, fields[i].at, fields[i+2].at + len(fields[i+2].text)
		}
	}
	return "", 0, 0
}

func splitFields(text string) []field {
	var fields []field
	isWord := func(r rune) bool { return unicode.IsLetter(r) && r < 0x2E80 }
	isDigit := func(r rune) bool { return r >= '0' && r <= '9' }
	for at, gapStart := 0, 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		f := field{at: at, number: -1, gap: strings.TrimSpace(text[gapStart:at])}
		rest := text[at:]
		switch {
		case isDigit(r):
			f.text = rest[:len(rest)-len(strings.TrimLeftFunc(rest, isDigit))]
			f.number, _ = strconv.Atoi(f.text)
		case isWord(r):
			f.text = rest[:len(rest)-len(strings.TrimLeftFunc(rest, isWord))]
		default:
			at += size
			continue
		}
		at += len(f.text)
		gapStart = at
		switch f.text {
		case "st", "nd", "rd", "th", "er", "de", "of":
		default:
			fields = append(fields, f)
		}
	}
	return fields
}

func dateOf(a, b, c field) string {
	numeric := a.number >= 0 && b.number >= 0 && c.number >= 0
	sameGap := b.gap == c.gap && (b.gap == "-" || b.gap == "/" || b.gap == ".")
	switch {
	case numeric && len(a.text) == 4 && (sameGap || b.gap == "年" && c.gap == "月" || b.gap == "년" && c.gap == "월"):
		return format(a.number, b.number, c.number)
	case numeric && sameGap && b.gap == "." && len(c.text) == 2 && len(a.text) == 2 && len(b.text) == 2:
		return format(2000+c.number, b.number, a.number)
	case len(c.text) != 4 || len(b.gap) > 1 || len(c.gap) > 1:
	case numeric && sameGap && (b.gap == "." || a.number > 12 || a.number == b.number):
		return format(c.number, b.number, a.number)
	case numeric && sameGap && b.number > 12:
		return format(c.number, a.number, b.number)
	case a.number < 0:
		return format(c.number, Month(a.text), b.number)
	case b.number < 0:
		return format(c.number, Month(b.text), a.number)
	}
	return ""
}

func format(year, month, day int) string {
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if year < firstYear || year > lastYear || int(date.Month()) != month || date.Day() != day {
		return ""
	}
	return date.Format(time.DateOnly)
}

// monthNames has English, German, French, Spanish, Italian, Portuguese, Dutch, Polish and Russian.
var monthNames = [12]string{
	" january januar jänner janvier enero gennaio janeiro januari stycznia января",
	" february februar février febrero febbraio fevereiro februari lutego февраля",
	" march märz mrz mars marzo março maart marca марта",
	" april avril abril aprile kwietnia апреля",
	" may mai mayo maggio maio mei maja мая",
	" june juni juin junio giugno junho czerwca июня",
	" july juli juillet julio luglio julho lipca июля",
	" august août agosto augustus sierpnia августа",
	" september septembre septiembre settembre setembro września сентября",
	" october oktober octobre octubre ottobre outubro października октября",
	" november novembre noviembre novembro listopada ноября",
	" december dezember décembre diciembre dicembre dezembro grudnia декабря",
}

// Month returns the month that word names or abbreviates, or 0.
func Month(word string) int {
	if len(word) < 3 {
		return 0
	}
	word = " " + strings.ToLower(word)
	for i, names := range monthNames {
		if strings.Contains(names, word) {
			return i + 1
		}
	}
	return 0
}
