package parse

// html.Parse spends, for each tag, a step on every open element and a copy of every formatting
// element that was left open. These bound both for a skeleton that it is given as it is.
const (
	// maxUntamedTags, at the parser's own limit of 512 open elements, come to a third of a second.
	maxUntamedTags = 24_000
	// maxCopies of formatting elements take 11 MiB.
	maxCopies = 100_000
	// bytesPerCopy is the length of tag that costs the later stages as much as one more element.
	bytesPerCopy = 256
)

// risk adds up what a skeleton could cost the parser at worst.
type risk struct {
	tags      int
	tables    int  // that are open
	standards bool // there is a doctype

	// inline is the elements opened since the last structural tag. Those that close in order are never copied.
	inline []inlineTag
	// loose is the cost of one copy of each formatting element that did not. Only one link is open at a time.
	loose, looseLink int
}

type inlineTag struct {
	name string
	cost int
}

func (r *risk) open(name string, size int) {
	r.tags++
	switch kind := kindOf(name); {
	case kind&structural != 0:
		r.loosen()
		if name == "table" {
			r.tables++
		}
	case kind == formatting:
		r.inline = append(r.inline, inlineTag{name, 1 + size/bytesPerCopy})
	case kind != void:
		r.inline = append(r.inline, inlineTag{name, 0})
	}
	if r.tags > maxUntamedTags { // the answer is known
		r.inline = r.inline[:0]
	}
}

func (r *risk) close(name string) {
	r.tags++
	if last := len(r.inline) - 1; last >= 0 && r.inline[last].name == name {
		r.inline = r.inline[:last]
		return
	}
	r.loosen()
	if name == "table" {
		r.tables = max(0, r.tables-1)
	}
}

// loosen counts the inline elements that are still open as left open.
func (r *risk) loosen() {
	for _, tag := range r.inline {
		if tag.name == "a" {
			r.looseLink = max(r.looseLink, tag.cost)
		} else {
			r.loose += tag.cost
		}
	}
	r.inline = r.inline[:0]
}

// isHigh reports whether the skeleton has to be tamed first.
func (r *risk) isHigh() bool {
	return r.tags > maxUntamedTags || r.loose+r.looseLink > maxCopies/max(1, r.tags)
}
