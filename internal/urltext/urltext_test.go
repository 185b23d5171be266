package urltext_test

import (
	"testing"

	"webfetch/internal/urltext"
)

func TestHasScheme(t *testing.T) {
	for ref, want := range map[string]bool{
		"https://a": true, "Z:": true, "a1+.-:x": true,
		"": false, ":a": false, "1a:b": false, "a/b:c": false, "a": false, "a b:c": false, "\u212a:": false, "{:": false,
	} {
		if got := urltext.HasScheme(ref); got != want {
			t.Errorf("%q: got %v", ref, got)
		}
	}
}

func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "/a~!%2F%": "/a~!%2F%", "<a b\x00\x7f中>z": "%3Ca%20b%00%7F%E4%B8%AD>z",
	} {
		if got := urltext.Escape(text, "<"); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}
