package dom

import "testing"

func TestVisible(t *testing.T) {
	for _, kept := range []string{"👩\u200d🔧", "❤\ufe0f\u200d🔥", "👍🏽", "1\ufe0f\u20e3", "می\u200cروم", "क्\u200dष", "葛\U000e0100", "a\tb\nc"} {
		if got := Visible(kept); got != kept {
			t.Errorf("%+q became %+q", kept, got)
		}
	}
	for text, want := range map[string]string{
		"a\u200d\u200cb": "ab", "a\U000e0041\u2062\u00adb": "ab", "😀\ufe0f\ufe01\U000e0130": "😀\ufe0f", "\u202eab\u2066": "ab",
		"a\r\nb\rc\x1b[0m\u009b": "a\nb\nc[0m", "a\u3164\ufeffb": "ab",
	} {
		if got := Visible(text); got != want {
			t.Errorf("%+q: got %+q", text, got)
		}
	}
}
