package extract

import (
	"encoding/json"
	"slices"
	"strings"

	"webfetch/extract/internal/markdown"
)

// Envelope is what a caller adds to a page after it is cut. Every page leaves room for it, so that all
// pages break in the same places whether it is added or not.
type Envelope struct {
	JSON    bool // the page goes out as [Answer.JSON]
	Changed bool // the page may get the note of [Answer.Changed]
}

// JSON returns the answer as one line of JSON.
func (a Answer) JSON() string {
	if a.Notes == nil {
		a.Notes = []string{} // a list even when empty
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(a) // strings and numbers always encode
	return text.String()
}

// Changed returns a later page with a note that it may come from another version than page 1.
func (a Answer) Changed(lang Lang) Answer {
	a.Notes = slices.Concat([]string{changedNote().in(lang)}, a.Notes)
	a.openingNotes++
	return a
}

func changedNote() note {
	return note{
		"the page may have changed since page 1, so text may be missing or repeated. Start again from page 1.",
		"读取第 1 页之后页面可能已有变动，内容或有遗漏、重复。请从第 1 页重新读取。",
	}
}

// laterJSON is more than JSON adds to a frame for page numbers, and for the marks around and in the closing notes.
const laterJSON = 32

// size returns the room that e takes around an answer that has all but its body.
func (e Envelope) size(frame Answer) markdown.Size {
	var size markdown.Size
	if e.Changed {
		size = changedNote().size()
	}
	if e.JSON {
		growth := markdown.SizeOf(frame.JSON()).Minus(markdown.SizeOf(frame.Text()))
		size = size.Plus(growth).Plus(markdown.Size{Units: laterJSON, Bytes: laterJSON})
	}
	return size
}

// around returns body, set to measure its pages as they go out.
func (e Envelope) around(body *markdown.Body) *markdown.Body {
	if e.JSON {
		return body.InJSON()
	}
	return body
}
