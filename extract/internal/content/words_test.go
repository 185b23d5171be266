package content

import (
	"strings"
	"testing"

	"webfetch/extract/internal/meta"
)

func firstBlock(t *testing.T, markup string) *Block {
	t.Helper()
	return &Cut(parseBody(t, markup), meta.Info{}).Blocks[0]
}

func TestWordsAndEndings(t *testing.T) {
	for _, c := range []struct {
		text   string
		words  int32
		ending ending
	}{
		{"high<br>water", 2, endsInLetter},
		{"<table><tr><td>high<td>water", 2, endsInLetter},
		{"high\u00a0water\u3000", 2, endsInLetter},
		{"полная вода", 2, endsInLetter},
		{"cafe\u0301s", 1, endsInLetter},
		{"今日潮汐", 3, endsInLetter}, // each pair of characters
		{"今日，潮汐", 2, endsInLetter},
		{"今日\n潮汐", 3, endsInLetter},
		{"潮汐app潮汐", 3, endsInLetter},
		{"潮a汐b", 2, endsInLetter},
		{"pier 2", 2, endsInDigit},
		{"piers,", 1, endsInSymbol},
		{"5㎏", 2, endsInSymbol},
		{"piers »", 2, endsInSymbol},
		{"piers:", 2, endsInColon},
		{"piers?", 1, endsInQuestion},
		{"“piers.”", 1, endsInStop},
		{"piers...", 1, endsInEllipsis},
	} {
		if b := firstBlock(t, c.text); b.words != c.words || b.ending != c.ending {
			t.Errorf("%s: %d words and ending %d, want %d and %d", c.text, b.words, b.ending, c.words, c.ending)
		}
	}
}

func TestCapitalsMakeNoOtherText(t *testing.T) {
	if firstBlock(t, "High ВОДА").hash != firstBlock(t, "high вода").hash {
		t.Error("the hashes differ")
	}
}

func TestOnlyACurrencysSymbolMakesAPrice(t *testing.T) {
	for text, want := range map[string]bool{"€5": true, "5 → 6": false, "5%": false} {
		if got := firstBlock(t, text).currency; got != want {
			t.Errorf("%s: currency is %v", text, got)
		}
	}
}

func TestProseIsPunctuatedOrLong(t *testing.T) {
	for text, want := range map[string]bool{"…": true, "Yes, it is.": false, strings.Repeat("tide ", 20): false, strings.Repeat("tide ", 40): true} {
		if got := firstBlock(t, text).prose() > 0; got != want {
			t.Errorf("%.20s: prose is %v", text, got)
		}
	}
}

func TestTheNilSetHoldsNothing(t *testing.T) {
	if s := hashSet(nil); s.add(1) || s.has(1) {
		t.Error("it holds a hash")
	}
}
