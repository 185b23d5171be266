package wall

import (
	"slices"
	"strings"
	"testing"
)

// The quick test in speaksOfTheRest has words of its own, which a new phrase could lack.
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
