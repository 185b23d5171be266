package style

import (
	"strconv"

	"github.com/tdewolff/parse/v2"
)

// dimension takes "1.5em" apart.
func dimension(word string) (number float32, measure string, ok bool) {
	end := parse.Number([]byte(word))
	if end == 0 {
		return 0, "", false
	}
	n, err := strconv.ParseFloat(word[:end], 32)
	return float32(n), word[end:], err == nil
}

// The window for which a page is judged, and the browser's own font size, in pixels.
const (
	screenWidth     = 1280
	screenHeight    = 800
	defaultFontSize = 16
)

// pixels converts a length. Percentages are of whole.
func pixels(word string, whole float32) (float32, bool) {
	n, measure, ok := dimension(word)
	switch measure {
	case "", "px":
	case "%":
		n *= whole / 100
	case "em", "rem", "pc":
		n *= defaultFontSize
	case "ex", "ch":
		n *= defaultFontSize / 2
	case "pt":
		n *= 96.0 / 72
	case "in":
		n *= 96
	case "cm":
		n *= 96 / 2.54
	case "mm":
		n *= 96 / 25.4
	case "vw", "vmax", "dvw":
		n *= screenWidth / 100.0
	case "vh", "vmin", "dvh":
		n *= screenHeight / 100.0
	default:
		return 0, false
	}
	return n, ok
}
