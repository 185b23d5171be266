package embedded

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"webfetch/extract/internal/literal"
	"webfetch/extract/internal/meta"
)

// byline returns who made the page and when, by its own records.
func (r *reader) byline() meta.Byline {
	var b meta.Byline
	// Where no record has the page's title, that is the app's.
	isTitled := slices.ContainsFunc(r.records, func(own record) bool { return own.isTitled })
	for _, own := range r.records {
		if !isTitled && own.hasID {
			b.Title = cmp.Or(b.Title, meta.Clean(r.titleOf(own.Value, 1)))
		}
		b.Author = cmp.Or(b.Author, r.authorOf(own.Value, 1))
		b.Account = cmp.Or(b.Account, r.nicknameOf(own.Value))
	}
	// A day in words is the author's own. A count of seconds has no time zone, and so comes last.
	for _, read := range [...]func(string) string{dayInWords, r.dayOfSeconds} {
		for _, own := range r.records {
			b.Date = cmp.Or(b.Date, r.dayOf(own.Value, 1, published, read))
			b.Updated = cmp.Or(b.Updated, r.dayOf(own.Value, 1, changed, read))
		}
	}
	for _, own := range r.records {
		b.Date = cmp.Or(b.Date, r.dayOf(own.Value, 1, moment, r.day))
	}
	return b
}

// authorOf returns the name of who made a record.
func (r *reader) authorOf(v *literal.Value, levels int) string {
	for _, who := range [...]role{author, account} {
		found := r.nearest(v, levels, talk|listing, func(field *literal.Value) string {
			roles := r.roles(field)
			if !roles.isOnly(who|name|prose|account) || !roles.has(who) {
				return ""
			}
			return r.nameOf(field)
		})
		if found != "" {
			return found
		}
	}
	return ""
}

// nicknameOf returns the name of the account that posted a record, which may not be its author's.
func (r *reader) nicknameOf(v *literal.Value) string {
	return r.nearest(v, 1, 0, func(field *literal.Value) string {
		if !strings.HasPrefix(field.Key, "nick") {
			return ""
		}
		return r.nameOf(field)
	})
}

// nameOf returns the name of a person, who may be a string, a record, or the first of a list.
func (r *reader) nameOf(v *literal.Value) string {
	if v.Kind == literal.List && len(v.Items) > 0 {
		v = v.Items[0]
	}
	var text string
	for _, wanted := range [...]role{author | name, account | name} {
		text = cmp.Or(text, r.nearest(v, 2, 0, func(field *literal.Value) string {
			roles := r.roles(field)
			isHalf := strings.HasPrefix(field.Key, "first") || strings.HasPrefix(field.Key, "last")
			if !roles.has(name) || !roles.isOnly(wanted) || isHalf {
				return ""
			}
			return r.line(field)
		}))
	}
	return meta.Name(cmp.Or(text, r.line(v)))
}

// dayOf returns the day on which a record was published or changed or, for moment, the one that is just its date.
func (r *reader) dayOf(v *literal.Value, levels int, act role, read func(string) string) string {
	return r.nearest(v, levels, person|talk|listing, func(field *literal.Value) string {
		roles := r.roles(field)
		if !roles.has(act) || !roles.isOnly(act|moment) {
			return ""
		}
		return read(field.Text)
	})
}

func (r *reader) day(text string) string { return cmp.Or(dayInWords(text), r.dayOfSeconds(text)) }

// dayInWords also reads the form that microblogs use: "Tue Mar 05 10:00:00 +0800 2024".
func dayInWords(text string) string {
	if moment, err := time.Parse(time.RubyDate, text); err == nil {
		return moment.Format(time.DateOnly)
	}
	return meta.Day(text)
}

// dayOfSeconds reads Unix time, in seconds or milliseconds.
func (r *reader) dayOfSeconds(text string) string {
	const first, last = 1e9, 2.5e9 // 2001 and 2049
	seconds, _ := strconv.ParseFloat(text, 64)
	if seconds > 1000*first {
		seconds /= 1000
	}
	if isTime := seconds > first && seconds < last; !isTime {
		return ""
	}
	return time.Unix(int64(seconds), 0).UTC().Add(r.zone).Format(time.DateOnly)
}

// zoneOf returns the time of China for a page in Chinese, and else UTC. Japan's is an hour from it.
func zoneOf(text string) time.Duration {
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		return 8 * time.Hour
	}
	return 0
}
