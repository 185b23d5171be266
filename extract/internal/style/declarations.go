package style

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"
)

// declaration is what one declaration says of one property. A shorthand makes several.
type declaration struct {
	name, value string // as written
	meaning
	property  property
	important bool
}

// readDeclarations appends the declarations of a style attribute.
func readDeclarations(list []declaration, t *tokenizer) []declaration {
	for !t.atEnd() {
		list = readDeclaration(list, t)
		t.skipTo(semicolon)
		t.next()
	}
	return list
}

const endOfDeclaration = semicolon | leftBrace | rightBrace

// readDeclaration reads up to a semicolon or a brace. If that was a declaration of ours, it adds it to list.
func readDeclaration(list []declaration, t *tokenizer) []declaration {
	name := readPropertyName(t)
	first, last, isOurs := propertiesOf(name)
	if !isOurs {
		t.skipTo(endOfDeclaration)
		return list
	}
	var room [8]string
	terms, value, important := readValue(room[:0], t)
	if t.kind == css.LeftBraceToken || len(terms) == 0 { // "top:hover {" opens a rule
		return list
	}
	for p := first; p <= last; p++ {
		d := declaration{name: name, value: value, property: p, important: important}
		d.meaning = interpret(p, terms, first < last)
		list = overrule(list, d)
	}
	return list
}

// readPropertyName moves past a name and its colon. It returns "" if something else is in hand.
func readPropertyName(t *tokenizer) string {
	t.skipSpace()
	if t.kind != css.IdentToken {
		return ""
	}
	name := unescape(t.component())
	t.skipSpace()
	if t.kind != css.ColonToken {
		return ""
	}
	t.next()
	return name
}

// readValue appends the words of a value to terms. It also returns the value as written. Neither has "!important".
func readValue(terms []string, t *tokenizer) (_ []string, value string, important bool) {
	start := t.start
	terms = t.appendWords(terms, endOfDeclaration)
	value = t.since(start)
	if bang := len(terms) - 2; bang >= 0 && terms[bang] == "!" && terms[bang+1] == "important" {
		terms = terms[:bang]
		value = value[:strings.LastIndexByte(value, '!')]
		important = true
	}
	return terms, strings.TrimSpace(value), important
}

// overrule adds d to a block in place of the one that it overrules, so that no block is ever long.
func overrule(list []declaration, d declaration) []declaration {
	if d.has(invalid) {
		return list
	}
	for i := range list {
		if list[i].property == d.property && list[i].important == d.important {
			list = slices.Delete(list, i, i+1)
			break
		}
	}
	return append(list, d)
}
