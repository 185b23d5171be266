package reader

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"webfetch/extract"
	"webfetch/fetch"
	"webfetch/internal/sealed"
)

const orchard = `<title>Orchard</title><nav><a href=/shop>Shop</a></nav><article><h1>Orchard</h1>
<h2 id=pears>Pears</h2><p>The pears came through the winter well, and the <a href=rows>north rows</a> will be picked first.
<h2 id=plums>Plums</h2><p>The plums were caught by a late frost, and there will be few of them on the stall this year.</article>`

func orchardSite(path string, _ int32) []byte {
	switch path {
	case "/refresh":
		return sealed.Response(200, `<meta http-equiv=refresh content="0;url=/">`)
	case "/plain":
		return sealed.Response(301, "", "Location: http://example.com/")
	case "/data":
		return sealed.Response(200, `{"pears": 4}`, "Content-Type: application/json")
	case "/pdf":
		return sealed.Response(200, "%PDF-1.7")
	case "/empty":
		return sealed.Response(200, "")
	case "/huge":
		return []byte("HTTP/1.1 200 OK\r\nContent-Length: 9999999999\r\n\r\n")
	}
	return sealed.Response(200, orchard)
}

// outcome is the text of an answer, or the code in its place.
func outcome(answer extract.Answer, err error) string {
	if err != nil {
		return string(CodeOf(err))
	}
	return answer.Text()
}

func TestWhatEachPolicyMakesOfASite(t *testing.T) {
	service, _ := serving(orchardSite)
	for url, want := range map[string][2]string{
		"https://example.com/refresh": {"north rows", "north rows"},
		"https://example.com/plain":   {"E_UNFETCHABLE", "north rows"},
		"https://example.com/data":    {"E_NOT_HTML", `"pears": 4`},
		"https://example.com/pdf":     {"E_NOT_HTML", "E_NOT_HTML"},
		"https://example.com/empty":   {"E_NO_CONTENT", "E_NO_CONTENT"},
		"https://example.com/huge":    {"E_TOO_LARGE", "E_TOO_LARGE"},
		"example.com":                 {"E_BAD_URL", "north rows"},
		"https://localhost/":          {"E_BAD_URL", "E_BAD_URL"},
	} {
		for i, policy := range []Policy{Closed, Helpful} {
			r := service.reader
			r.Policy = policy
			request := Request{URL: url}
			if got := outcome(r.Read(t.Context(), request)); !strings.Contains(got, want[i]) || got != outcome(NewService(r).Read(t.Context(), request)) {
				t.Errorf("%s, helpful %v: got %q", url, policy, got)
			}
		}
	}
	for _, policy := range []Policy{Closed, Helpful} {
		if accept := policy.client(fetch.Client{}).Headers.Accept; !strings.HasPrefix(accept, "text/html,") || strings.Contains(accept, "*/*") != bool(policy) {
			t.Errorf("helpful %v accepts %s", policy, accept)
		}
	}
	if got := (&Reader{Client: fetch.Client{MaxBytes: 2 * LargestBody}}).client().Cap(); got != LargestBody {
		t.Errorf("the cap is %d", got)
	}
}

func TestARequestOrElseTheOperatorChoosesTheView(t *testing.T) {
	service, _ := serving(orchardSite)
	for _, c := range []struct {
		request, byDefault Request
		all                bool
		has, lacks         string
	}{
		{has: "late frost", lacks: "Shop"},
		{request: Request{URL: "#plums"}, has: "late frost", lacks: "winter"},
		{request: Request{Full: true}, has: "Shop", lacks: "E_"},
		{byDefault: Request{Full: true}, has: "Shop", lacks: "E_"},
		{byDefault: Request{Find: "plums"}, has: "late frost", lacks: "winter"},
		{request: Request{Find: "pears"}, byDefault: Request{Find: "plums"}, has: "winter", lacks: "late frost"},
		{request: Request{Page: 2}, has: "E_NO_CONTENT", lacks: "pears"},
		{request: Request{Page: 2}, all: true, has: "E_NO_CONTENT", lacks: "pears"},
	} {
		r := service.reader
		r.Default, r.All, c.request.URL = c.byDefault, c.all, "example.com/"+c.request.URL
		if got := outcome(r.Read(t.Context(), c.request)); !strings.Contains(got, c.has) || strings.Contains(got, c.lacks) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
	for _, all := range []bool{false, true} {
		r := Reader{All: all, PageUnits: MinPageUnits}
		long := Saved{Body: strings.NewReader(strings.Repeat("Pears ripen.\n\n", 200)), ContentType: "text/plain"}
		if got := outcome(r.ReadSaved(t.Context(), long)); (strings.Count(got, "Pears") == 200) != all {
			t.Errorf("all %v: %d bytes", all, len(got))
		}
	}
}

func TestASavedPageResolvesItsLinksAgainstTheAddressGiven(t *testing.T) {
	r := Reader{Policy: Helpful}
	for url, want := range map[string]string{
		"http://example.com/a/b": "(http://example.com/a/rows)", "HTTPS://localhost:8443/a#pears": "localhost:8443/rows)", "example.com/a/": "(https://example.com/a/rows)",
		"": "the north rows will", "ftp://example.com/": "E_BAD_URL", "https://": "E_BAD_URL", "https:///a": "E_BAD_URL",
	} {
		if got := outcome(r.ReadSaved(t.Context(), Saved{Body: strings.NewReader(orchard), URL: url})); !strings.Contains(got, want) {
			t.Errorf("%q: got %q", url, got)
		}
	}
}

func TestASavedPageFailsWithItsCause(t *testing.T) {
	var r Reader
	if err := r.Explain(t.Context(), Saved{Body: strings.NewReader(orchard), ContentType: "image/png"}, io.Discard); CodeOf(err) != NotHTML {
		t.Errorf("a picture: %v", err)
	}
	if err := r.Explain(t.Context(), Saved{}, io.Discard); CodeOf(err) != NoContent {
		t.Errorf("a panic: %v", err)
	}
	var listing strings.Builder
	if err := r.Explain(t.Context(), Saved{Body: strings.NewReader(orchard)}, &listing); err != nil || !strings.Contains(listing.String(), "Shop") {
		t.Errorf("%v: %s", err, &listing)
	}
	broken := errors.New("the disk is gone")
	if _, err := r.ReadSaved(t.Context(), Saved{Body: iotest.ErrReader(broken)}); !errors.Is(err, broken) {
		t.Errorf("a page: %v", err)
	}
	if _, err := ParseRequest(io.MultiReader(strings.NewReader(`{"url":"u"}`), iotest.ErrReader(broken))); !errors.Is(err, broken) {
		t.Errorf("a request: %v", err)
	}
	if _, err := ParseRequest(strings.NewReader(`{"url":`)); !strings.Contains(fmt.Sprint(err), "not one JSON object") {
		t.Errorf("half a request: %v", err)
	}
	if _, err := ParseFind("\xb9\xfb"); err == nil {
		t.Error("words in another encoding are searched for")
	}
}

func TestEachCodeHasItsOwnHint(t *testing.T) {
	for code, want := range map[Code]string{BadURL: "one web address", Timeout: "too slow", NotHTML: "not PDF", TooLarge: "too large", NoContent: "JavaScript", Unfetchable: "public sites"} {
		if got := Hint(WithCode(code, io.EOF)); !strings.Contains(got, want) {
			t.Errorf("%s: %s", code, got)
		}
	}
	if got := Hint(WithCode(NoContent, &extract.PastEndError{Page: 9, Pages: 3})); !strings.Contains(got, "ends at page 3") {
		t.Errorf("past the end: %s", got)
	}
}
