package markdown

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestNoLineLooksLikeANoteBehindCharactersThatDrawNothing(t *testing.T) {
	for _, blank := range []string{"\u2800", "\u2800\u2800", "\u0301", "\U0001D159", "\U00013441", "\uFFFC"} {
		shapes := map[string]string{}
		for markup, want := range map[string]string{
			"%[Note: a]":               ` %\[Note: a]`,
			"a<br>%[说明：b]":             "a  \n %\\[说明：b]",
			"[%No%te%: a]":             ` \[%No%te%: a]`,
			"%<a href=/x>Note: a</a>":  "%[ Note: a](/x)",
			"<pre>a\n%[Note: b]</pre>": " ```\n a\n %[Note: b]\n ```",
			"%[Notes: a]":              "%[Notes: a]",
			"价格%[说明：含税]":               "价格%[说明：含税]",
		} {
			shapes[strings.ReplaceAll(markup, "%", blank)] = strings.ReplaceAll(want, "%", blank)
		}
		checkShapes(t, shapes)
	}
}

func TestExactJSONKeepsItsValue(t *testing.T) {
	const value = "a\u2028b\u2029c\u0085d"
	for _, body := range []*Body{Exact(`["`+value+`"]`, "json"), Plain(`["` + value + `"]`)} {
		var got []string
		if err := json.Unmarshal([]byte(body.Text()), &got); err != nil || got[0] != value {
			t.Errorf("%q: %v", body.Text(), err)
		}
	}
	if got := Plain("a\u2028b").Text(); got != "a\nb" {
		t.Errorf("in prose a line separator gives %q", got)
	}
}
