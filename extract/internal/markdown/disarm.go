package markdown

import (
	"bytes"
	"strings"
	"time"
)

// maxCheckTime bounds the questions put to goldmark, which is quadratic on some inputs.
const maxCheckTime = 300 * time.Millisecond

// Disarm returns finished markdown in which nothing outside code can load an image or open a tag.
// Code stays exact, but for a "![" that has "](" later on its line. What is code is goldmark's
// judgement; when that cannot be had, everything is escaped.
func Disarm(text string) string {
	src := escapeAt([]byte(text), imagesInAnyContext([]byte(text)))
	deadline := time.Now().Add(maxCheckTime)
	// An escape can change what is code, so the result is judged again.
	for range 3 {
		found := suspects(src)
		if len(found) == 0 {
			return string(src)
		}
		live, ok := outsideCode(src, found, deadline)
		if !ok {
			break
		}
		if len(live) == 0 {
			return string(src)
		}
		src = escapeAt(src, live)
	}
	return string(escapeAt(src, suspects(src)))
}

// Growth returns the most that Disarm can add to text, in bytes and in characters alike.
func Growth(text string) int { return strings.Count(text, "<") + strings.Count(text, "![") }

// suspects returns the offset of each "[" after "!" and of each "<" that could open a tag.
func suspects(src []byte) []int {
	var found []int
	at := 0
	for line := range bytes.Lines(src) {
		if bytes.IndexByte(line, '<') >= 0 || bytes.Contains(line, []byte("![")) {
			found = appendSuspects(found, line, at)
		}
		at += len(line)
	}
	return found
}

func appendSuspects(found []int, line []byte, offset int) []int {
	row := bytes.TrimLeft(line, "> ")
	isRow := bytes.HasPrefix(row, []byte("| ")) && bytes.HasSuffix(bytes.TrimRight(row, "\n"), []byte("|"))
	for i := 0; i < len(line); i++ {
		switch rest := line[i:]; {
		case line[i] == '\\' && len(rest) > 1 && rest[1] != '!':
			i++
		case line[i] == '[' && i > 0 && line[i-1] == '!':
			found = append(found, offset+i)
		case !opensTag(rest), isRow && bytes.HasPrefix(rest, []byte("<br>")):
		case !bytes.HasPrefix(rest, []byte("<https://")) && !bytes.HasPrefix(rest, []byte("<http://")):
			found = append(found, offset+i)
		}
	}
	return found
}

// imagesInAnyContext finds each "![" that would be an image if a reader misjudged where code ends.
func imagesInAnyContext(src []byte) []int {
	var found []int
	at := 0
	for line := range bytes.Lines(src) {
		if bytes.Contains(line, []byte("![")) {
			for i := range max(0, bytes.LastIndex(line, []byte("]("))) {
				if line[i] == '!' && line[i+1] == '[' {
					found = append(found, at+i+1)
				}
			}
		}
		at += len(line)
	}
	return found
}

func escapeAt(src []byte, offsets []int) []byte {
	if len(offsets) == 0 {
		return src
	}
	out, copied := make([]byte, 0, len(src)+len(offsets)), 0
	for _, at := range offsets {
		out, copied = append(append(out, src[copied:at]...), '\\'), at
	}
	return append(out, src[copied:]...)
}
