package style

import (
	"strings"

	"github.com/tdewolff/parse/v2/css"
)

// needs is what a selector cannot match without, as far as a glance at it tells. Most of a page's CSS is for
// other pages of its site, and this is how those rules are passed over without being compiled.
type needs struct {
	subject   name // anyElement if there is none
	rarity    int8 // of the subject's name
	ancestors [3]name
}

// How few elements a name is likely to pick out.
const (
	byTag = iota + 1
	byAttribute
	byClass
	byID
)

// needAncestor keeps the nearest few, which tend to say most.
func (n *needs) needAncestor(h name) {
	if h != anyElement {
		n.ancestors = [...]name{h, n.ancestors[0], n.ancestors[1]}
	}
}

// merge adds what another part of the same compound needs.
func (n *needs) merge(part needs) {
	if part.rarity > n.rarity {
		n.subject = part.subject
		n.rarity = part.rarity
	}
	for _, h := range part.ancestors {
		n.needAncestor(h)
	}
}

const endOfSelector = comma | leftBrace | rightBrace

// needsOf glances at the selector in hand. It stops early if the selector needs a name that the page lacks, or is
// for a pseudo-element or the pointer. outer is what "&" needs.
func (r *sheetReader) needsOf(t *tokenizer, outer needs, depth int) (n needs, mightMatch bool) {
	for !t.isAt(endOfSelector | endOfInput) {
		combinator := readCombinator(t)
		if t.isAt(endOfSelector | endOfInput) {
			break
		}
		if combinator == ' ' || combinator == '>' {
			n.needAncestor(n.subject)
		}
		if combinator != 0 {
			n = needs{ancestors: n.ancestors}
		}
		part, mightMatch := r.needsOfSimple(t, outer, depth)
		isMissing := part.subject != anyElement && !r.names.has(part.subject)
		if isMissing || !mightMatch {
			return n, false
		}
		n.merge(part)
	}
	return n, true
}

// readCombinator moves past white space and at most one sign. It returns the sign, or ' ', or 0 if there is neither.
func readCombinator(t *tokenizer) (combinator byte) {
	if t.kind == css.WhitespaceToken {
		combinator = ' '
		t.skipSpace()
	}
	if t.kind != css.DelimToken {
		return combinator
	}
	if sign := t.text()[0]; sign == '>' || sign == '+' || sign == '~' {
		combinator = sign
		t.next()
		t.skipSpace()
	}
	return combinator
}

// needsOfSimple reads one simple selector.
func (r *sheetReader) needsOfSimple(t *tokenizer, outer needs, depth int) (n needs, mightMatch bool) {
	kind := t.kind
	text := t.component()
	switch {
	case text == "." && t.kind == css.IdentToken:
		return needs{subject: hashName('.', unescape(t.component())), rarity: byClass}, true
	case kind == css.IdentToken && t.text() != "|":
		return needs{subject: hashName('<', strings.ToLower(unescape(text))), rarity: byTag}, true
	case kind == css.HashToken:
		return needs{subject: hashName('#', unescape(text[1:])), rarity: byID}, true
	case kind == css.LeftBracketToken:
		return needsOfAttribute(text), true
	case text == "&":
		return outer, true
	case kind == css.ColonToken && !t.isAt(endOfSelector):
		return r.needsOfPseudo(t.component(), outer, depth)
	}
	return needs{}, true
}

// needsOfAttribute reads a selector such as "[data-open=true]".
func needsOfAttribute(text string) needs {
	end := strings.IndexAny(text, "]=~^$*|\\/ \t\r\n\f")
	isPlain := end > len("[") && text[end] != '|' && text[end] != '\\'
	if !isPlain {
		return needs{}
	}
	key := strings.ToLower(text[len("["):end])
	if key == "class" || key == "id" { // their values are listed in their place
		return needs{}
	}
	return needs{subject: hashName('[', key), rarity: byAttribute}
}

// needsOfPseudo reads what follows a colon.
func (r *sheetReader) needsOfPseudo(text string, outer needs, depth int) (n needs, mightMatch bool) {
	switch pseudo, inside, _ := call(text); pseudo {
	case ":", "before", "after", "hover", "focus":
		return needs{}, false
	case "root":
		return needs{subject: hashName('<', "html"), rarity: byTag}, true
	case "is", "where":
		r.spend(len(inside)) // which is copied at each level
		isList := strings.Contains(inside, ",")
		if !isList && depth < maxNesting && !r.isSpent() {
			return r.needsOf(tokenize(inside), outer, depth+1)
		}
	}
	return needs{}, true
}
