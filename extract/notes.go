package extract

import "webfetch/extract/internal/markdown"

// Lang is the language of the notes. The zero value is English.
type Lang string

// The languages that notes are written in.
const (
	English Lang = "en"
	Chinese Lang = "zh"
)

// note is something that webfetch says itself. None repeats the words of a request.
// Each is defined in the file that raises it.
type note struct{ english, chinese string }

func (n note) in(lang Lang) string {
	if lang == Chinese {
		return "[说明: " + n.chinese + "]"
	}
	return "[Note: " + n.english + "]"
}

// size is the room that a note takes in either language, so that a page holds the same text in both.
func (n note) size() markdown.Size {
	english := markdown.SizeOf(n.in(English) + paragraphBreak)
	chinese := markdown.SizeOf(n.in(Chinese) + paragraphBreak)
	return markdown.Size{Units: max(english.Units, chinese.Units), Bytes: max(english.Bytes, chinese.Bytes)}
}
