package output

import (
	"strings"
	"unicode/utf8"

	"webfetch/extract/internal/markdown"
)

// size is an amount of text, in both of the units that a page is limited by.
type size struct{ bytes, chars int }

// sizeOf includes the escapes that finishing a page may add.
func sizeOf(text string) size {
	growth := markdown.Growth(text) + noteGrowth(text)
	return size{len(text) + growth, utf8.RuneCountInString(text) + growth}
}

func (s size) minus(o size) size { return size{s.bytes - o.bytes, s.chars - o.chars} }
func (s size) holds(o size) bool { return o.bytes <= s.bytes && o.chars <= s.chars }

type splitter struct {
	room, left size
	page       strings.Builder
	pages      []string
}

// split cuts body into pages that each fit in room, between blocks where it can.
func split(body string, room size) []string {
	if room.holds(sizeOf(body)) {
		return []string{body}
	}
	s := splitter{room: room, left: room}
	for rest := body + "\n"; rest != ""; {
		block := firstBlock(rest)
		rest = rest[len(block):]
		need := sizeOf(block)
		if !room.holds(need) {
			s.addOversized(block)
			continue
		}
		withNext := need
		if block[0] == '#' && rest != "" { // a heading stays with what it heads
			if both := sizeOf(block + firstBlock(rest)); room.holds(both) {
				withNext = both
			}
		}
		if !s.left.holds(withNext) {
			s.turn()
		}
		s.write(block)
	}
	s.turn()
	return s.pages
}

// firstBlock returns the lines of text through the first blank one outside a fence.
func firstBlock(text string) string {
	var open fence
	length := 0
	for line := range strings.Lines(text) {
		length += len(line)
		if open = open.after(line); !open.isOpen() && strings.TrimSpace(line) == "" {
			break
		}
	}
	return text[:length]
}

func (s *splitter) write(text string) {
	s.page.WriteString(text)
	s.left = s.left.minus(sizeOf(text))
}

func (s *splitter) turn() {
	if page := strings.Trim(s.page.String(), "\n"); page != "" {
		s.pages = append(s.pages, page)
	}
	s.page.Reset()
	s.left = s.room
}

// addOversized splits a block between lines, closing and reopening its fence or repeating its table header.
func (s *splitter) addOversized(block string) {
	if s.left.chars < s.room.chars/4 || s.left.bytes < s.room.bytes/4 {
		s.turn()
	}
	var open fence
	var previous, closing, reopening string
	for line := range strings.Lines(block) {
		next := open.after(line)
		if open.isOpen() && !next.isOpen() && closing != "" { // room for this line was kept
			s.write(closing)
		} else {
			s.addLine(line, closing, reopening, next)
		}
		switch {
		case next.isOpen() && !open.isOpen():
			closing, reopening = next.closing(), next.opening()
		case next.isOpen():
		case isDelimiterRow(line):
			closing, reopening = "", previous+line
		case open.isOpen() || !strings.Contains(line, "|"):
			closing, reopening = "", ""
		}
		if len(reopening) > s.room.chars/4 {
			closing, reopening = "", ""
		}
		open, previous = next, line
	}
}

func isDelimiterRow(line string) bool {
	return strings.Trim(line, "|-: >\n") == "" && strings.Contains(line, "|") && strings.Contains(line, "-")
}

// addLine writes a line, over several pages if it must.
func (s *splitter) addLine(line, closing, reopening string, within fence) {
	reserve := len(closing) + 1
	if closing == "" && within.isOpen() && len(line) < s.room.chars/4 {
		reserve += len(line) // it opens a fence that will have to be closed
	}
	kept := size{reserve, reserve}
	for {
		left := s.left.minus(kept)
		if len(line) <= left.bytes && left.holds(sizeOf(line)) {
			s.write(line)
			return
		}
		if fresh := s.room.minus(kept).minus(sizeOf(reopening)); len(line) > fresh.bytes || !fresh.holds(sizeOf(line)) {
			if part := line[:cutPoint(line, left)]; part != "" {
				s.write(part + "\n")
				line = line[len(part):]
			}
		}
		s.write(closing)
		s.turn()
		s.write(reopening)
	}
}

// cutPoint returns how much of line to put in room: up to the end of a sentence or word if one is near.
func cutPoint(line string, room size) int {
	end := max(0, min(len(line)-1, room.bytes))
	for {
		for end > 0 && !utf8.RuneStart(line[end]) {
			end--
		}
		over := sizeOf(line[:end]).minus(room)
		if end == 0 || over.bytes <= 0 && over.chars <= 0 {
			break
		}
		end = max(0, end-max(1, over.bytes/2, over.chars/2))
	}
	from := max(0, end-2000)
	near := line[from:end]
	if link := strings.LastIndexByte(near, '['); link > 0 && !strings.Contains(near[link:], ")") {
		near = near[:link]
	}
	for _, stop := range [...]string{". ", "。", " ", "，"} {
		if i := strings.LastIndex(near, stop); i >= 0 {
			return from + i + len(stop)
		}
	}
	// Never between a backslash and what it escapes.
	if slashes := end - len(strings.TrimRight(line[:end], `\`)); slashes%2 == 1 {
		end--
	}
	return end
}
