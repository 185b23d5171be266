package extract

import (
	"slices"
	"strings"
)

// Answer is one page of a document, or all of it. Title, Site and Author are markdown text, as Markdown is.
type Answer struct {
	Title    string   `json:"title"`
	Site     string   `json:"site"`
	Date     string   `json:"date"`
	Updated  string   `json:"updated"`
	Author   string   `json:"author"`
	Markdown string   `json:"markdown"`
	Page     int      `json:"page"`
	Pages    int      `json:"pages"`
	Notes    []string `json:"notes"`

	header       string
	openingNotes int // how many of the notes come before the body
}

const paragraphBreak = "\n\n"

// Text returns the answer as it is printed.
func (a Answer) Text() string {
	opening, closing := a.Notes[:a.openingNotes], a.Notes[a.openingNotes:]
	parts := slices.Concat([]string{a.header}, opening, []string{a.Markdown}, closing)
	return strings.Join(withoutEmpty(parts...), paragraphBreak) + "\n"
}
