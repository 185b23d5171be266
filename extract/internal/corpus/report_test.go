package corpus

import (
	"encoding/json"
	"strings"
	"testing"

	"webfetch/extract"
)

func TestReport(t *testing.T) {
	const post = `{"text":"it had not moved at all","author":"heron","when":"2 May"}`
	for _, c := range []struct{ set, truth, markdown, want string }{
		{"words", `{"main_content":"one two three four"}`, "[One](https://a.example/x) **two** five six", "F1 0.5000  precision 0.500  recall 0.500  under half their text 0.0%"},
		{"words", `{"main_content":"潮水上涨"}`, "潮水", "precision 1.000  recall 0.333  under half their text 100.0%"},
		{"news", `{"main_content":"a b c d e"}`, "a b c d x", "F1 0.5000"},
		{"snippets", `{"with":["a b","c d"],"without":["e","f"]}`, "A, b. E", "F1 0.5000  precision 0.500  recall 0.500"},
		{"threads", `{"posts":[` + post + `,{"text":"Thanks!","author":"/u/teal","when":"3 May"},{"text":"what about the other gauge"}]}`,
			"heron, 2 May: it had not moved at all. Thanks", "posts kept 66.7%  with author 100.0%  with date 50.0%  median size 0.83x"},
		{"manuals", `{"by_line":true,"main_content":"read(gauge)\nReturns the level of the water at the gauge, in feet."}`,
			"Returns the level of the water at the gauge, in metres.", "lines kept 50.00%  pages whole 0.0%"},
		{"shops", `{"price":["1299.5"]}`, "1 299,50 €", "prices kept 100.0%  median size 10 "},
		{"shops", `{"price":["12"]}`, "$12.00.", "prices kept 100.0%"},
		{"shops", `{"price":["12"]}`, "$112 or $12.50 or 3.12", "prices kept 0.0%"},
	} {
		page := &Sample{Set: c.set}
		if err := json.Unmarshal([]byte(c.truth), &page.Truth); err != nil {
			t.Fatal(err)
		}
		if got := Report([]*Sample{page}, Results{page: extract.Answer{Markdown: c.markdown}}); !strings.Contains(got, c.want) {
			t.Errorf("%s against %s:\n got %swant %s", c.markdown, c.truth, got, c.want)
		}
	}
}
