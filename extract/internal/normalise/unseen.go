package normalise

// maxUnseen is how many bytes of text that a visitor does not see one pass may bring into a page. Such text is a
// place to hide instructions, and costs room.
const maxUnseen = 3000

// unseenText is that allowance. A text counts once, however often it is said. The zero value is ready to use.
type unseenText struct {
	admitted map[string]bool
	bytes    int
}

// admit reports whether text may be said.
func (u *unseenText) admit(text string) bool {
	if u.admitted[text] {
		return true
	}
	if u.bytes+len(text) > maxUnseen {
		return false
	}
	if u.admitted == nil {
		u.admitted = map[string]bool{}
	}
	u.admitted[text] = true
	u.bytes += len(text)
	return true
}
