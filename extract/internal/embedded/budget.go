package embedded

import "strings"

// A record may hold others, and each is searched in several ways, so the work is counted.
const (
	// maxSteps bounds the fields that are looked at.
	maxSteps = 20_000_000
	// maxText bounds the bytes that are made into markup, whether that is kept or not.
	maxText = 24 << 20
	// maxMarkdown bounds the parser of markdown, which at worst reads on from each mark to the end of the text.
	maxMarkdown = 200_000_000
	// maxMarkup bounds the result. It is fifty answers of the largest size.
	maxMarkup = 3 << 20
)

type budget struct{ steps, text, markdown int64 }

func (b *budget) isSpent() bool { return b.steps > maxSteps || b.text > maxText }

// spend reports whether the work may go on.
func (b *budget) spend(steps int) bool {
	b.steps += int64(steps)
	return !b.isSpent()
}

func (b *budget) spendOnText(text string) bool {
	const perText = 100 // what the shortest one costs
	b.text += int64(len(text))
	return b.spend(perText)
}

// spendOnCopy pays for markup that is copied into that of the node around it.
func (b *budget) spendOnCopy(markup string) bool {
	const bytesPerStep = 8
	return b.spend(len(markup) / bytesPerStep)
}

// spendOnMarkdown reports whether text may be read as markdown. Otherwise it is read as plain text.
func (b *budget) spendOnMarkdown(text string) bool {
	const perText = 40_000 // for setting the parser up
	marks := 0
	for _, mark := range [...]string{"*", "_", "[", "<", "`", "$", "~"} {
		marks += strings.Count(text, mark)
	}
	cost := perText + int64(marks)*int64(len(text))
	if b.markdown+cost > maxMarkdown {
		return false
	}
	b.markdown += cost
	return true
}
