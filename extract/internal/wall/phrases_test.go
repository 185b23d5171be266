package wall

import (
	"slices"
	"strings"
	"testing"
)

// speaksOfTheRest chooses a list by script and skips short texts, so it could miss a new phrase.
func TestEveryPhraseForTheRestIsKnown(t *testing.T) {
	for _, phrase := range slices.Concat(rests[:], unspacedRests[:]) {
		for _, text := range []string{phrase, "… " + strings.ToUpper(phrase) + "!"} {
			if !speaksOfTheRest(text) {
				t.Errorf("%q is not taken for a gate's words", text)
			}
		}
	}
	if text := "This kettle is full."; speaksOfTheRest(text) {
		t.Errorf("%q is taken for a gate's words", text)
	}
}
