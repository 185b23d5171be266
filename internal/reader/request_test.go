package reader_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"webfetch/internal/reader"
)

var goodRequests = map[string]reader.Request{
	`{"url":"u"}`:                            {URL: "u"},
	"\ufeff{\r\n\"url\": \"u\"}\r\n":         {URL: "u"},
	`{"url":"u","page":2}`:                   {URL: "u", Page: 2},
	`{"url":"u","page":2.0}`:                 {URL: "u", Page: 2},
	`{"url":"u","page": null }`:              {URL: "u"},
	`{"url":"u","page":1e30}`:                {URL: "u", Page: math.MaxInt32},
	`{"url":"u","URL":"v","Page":"x"}`:       {URL: "u"},
	`{"url":"u","page":" 2 ","full":"True"}`: {URL: "u", Page: 2, Full: true},
	`{"url":"u","find":" a b ","full":true}`: {URL: "u", Find: "a b", Full: true},
	`{"url":"u","find":null,"full":null}`:    {URL: "u"},
	`{"url":"u","find":" ","full":"false"}`:  {URL: "u"},

	`{"url":"u","find":"` + strings.Repeat("潮", 200) + `"}`: {URL: "u", Find: strings.Repeat("潮", 200)},

	// Windows PowerShell saves files as UTF-16.
	"\xff\xfe" + strings.Join(strings.Split(`{"url":"u"}`, ""), "\x00") + "\x00": {URL: "u"},
	`{"url":"u"}` + strings.Repeat(" ", 64<<10-11):                               {URL: "u"},
}

func TestGoodRequests(t *testing.T) {
	for text, want := range goodRequests {
		if got, err := reader.ParseRequest(strings.NewReader(text)); got != want || err != nil {
			t.Errorf("%.60q: got %+v, %v", text, got, err)
		}
	}
}

func TestBadRequests(t *testing.T) {
	for _, text := range []string{
		"", "{", "null", "[]", "{}", `"u"`, "https://example.com/", "\xff\xfe", `{"url":7}`, `{"url":null}`, `{"URL":"u"}`,
		`{"url":"u"} x`, `{"url":"u"}{"url":"v"}`, "{\"url\":\"\xff\"}", `{"url":"u"}` + strings.Repeat(" ", 64<<10-10),
		`{"url":"u","page":0}`, `{"url":"u","page":-1}`, `{"url":"u","page":1.5}`, `{"url":"u","page":"two"}`, `{"url":"u","page":true}`,
		`{"url":"u","page":""}`, `{"url":"u","page":"0"}`, `{"url":"u","full":1}`, `{"url":"u","full":"yes"}`, `{"url":"u","find":["a"]}`,
		`{"url":"u","find":"` + strings.Repeat("潮", 201) + `"}`,
	} {
		if got, err := reader.ParseRequest(strings.NewReader(text)); err == nil || reader.CodeOf(err) != reader.BadURL {
			t.Errorf("%.60q: got %+v, %v", text, got, err)
		}
	}
}

func FuzzRequest(f *testing.F) {
	for text := range goodRequests {
		f.Add(text[:min(len(text), 100)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		request, err := reader.ParseRequest(strings.NewReader(text))
		if err != nil {
			if reader.CodeOf(err) != reader.BadURL {
				t.Fatal(err)
			}
			return
		}
		fields := map[string]any{"url": request.URL, "find": request.Find, "full": request.Full}
		if request.Page != 0 {
			fields["page"] = request.Page
		}
		clean, _ := json.Marshal(fields)
		if again, err := reader.ParseRequest(strings.NewReader(string(clean))); again != request && len(clean) <= 64<<10 {
			t.Fatalf("%+v reads back as %+v, %v", request, again, err)
		}
	})
}
