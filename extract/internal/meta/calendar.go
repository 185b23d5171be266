package meta

import (
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"webfetch/extract/internal/dom"
)

// Placeholders such as 1970-01-01 and 2099-12-31 lie outside these years. Today's date is no bound,
// since the same page must always give the same result.
const firstYear, lastYear = 1991, 2050

// field is a number or a word of a text, with what separates it from the one before.
type field struct {
	text, gap string
	start     int
	number    int // -1 for a word
}

func (f field) end() int { return f.start + len(f.text) }

func (f field) isNumber() bool { return f.number >= 0 }

// findDate returns the first whole, unambiguous date in text as YYYY-MM-DD, and where it stands.
func findDate(text string) (date string, start, end int) {
	if !strings.ContainsAny(text, "0123456789") {
		return "", 0, 0
	}
	fields := splitFields(text)
	for i := 0; i+2 < len(fields); i++ {
		if date := dateOf(fields[i], fields[i+1], fields[i+2]); date != "" {
			return date, fields[i].start, fields[i+2].end()
		}
	}
	return "", 0, 0
}

// splitFields cuts text into numbers and words, less those that only join the parts of a date, as in "3rd of May".
func splitFields(text string) []field {
	var fields []field
	gapStart := 0
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if !dom.IsDigit(r) && !isSpelling(r) {
			i += size
			continue
		}
		f := field{start: i, number: -1, gap: strings.TrimSpace(text[gapStart:i])}
		if dom.IsDigit(r) {
			f.text = openingRun(text[i:], dom.IsDigit)
			f.number, _ = strconv.Atoi(f.text)
		} else {
			f.text = openingRun(text[i:], isSpelling)
		}
		i = f.end()
		gapStart = i
		switch f.text {
		case "st", "nd", "rd", "th", "er", "de", "of":
		default:
			fields = append(fields, f)
		}
	}
	return fields
}

func openingRun(text string, of func(rune) bool) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, of))]
}

// isSpelling reports whether r is a letter of an alphabet. Signs such as 年 and 월 are gaps between numbers.
func isSpelling(r rune) bool {
	const firstEastAsian = 0x2E80
	return r < firstEastAsian && unicode.IsLetter(r)
}

// dateOf reads three fields in a row as a date.
func dateOf(a, b, c field) string {
	if a.isNumber() && b.isNumber() && c.isNumber() {
		return numericDate(a, b, c)
	}
	switch {
	case len(c.text) != len("2024") || len(b.gap) > 1 || len(c.gap) > 1:
		return ""
	case !a.isNumber():
		return format(c.number, Month(a.text), b.number)
	case !b.isNumber():
		return format(c.number, Month(b.text), a.number)
	}
	return ""
}

// numericDate gives nothing for 03/05/2024, which reads two ways. With dots, the day always comes first.
func numericDate(a, b, c field) string {
	yearFirst := len(a.text) == len("2024")
	switch b.gap + " " + c.gap {
	case "- -", "/ /", ". .":
	case "年 月", "년 월":
		if !yearFirst {
			return ""
		}
	default:
		return ""
	}
	isDotted := b.gap == "."
	isShort := len(a.text) == 2 && len(b.text) == 2 && len(c.text) == 2
	switch {
	case yearFirst:
		return format(a.number, b.number, c.number)
	case isDotted && isShort:
		return format(2000+c.number, b.number, a.number)
	case len(c.text) != len("2024"):
		return ""
	case isDotted || a.number > 12 || a.number == b.number:
		return format(c.number, b.number, a.number)
	case b.number > 12:
		return format(c.number, a.number, b.number)
	}
	return ""
}

// format returns a day as YYYY-MM-DD, or "" if there is no such day.
func format(year, month, day int) string {
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	exists := int(date.Month()) == month && date.Day() == day
	if !exists || year < firstYear || year > lastYear {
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
