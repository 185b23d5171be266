package reader

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"webfetch/internal/sealed"
)

const changed = "may have changed since page 1"

func textOf(t *testing.T, service *Service, request Request) string {
	t.Helper()
	answer, err := service.Read(t.Context(), request)
	if err != nil {
		t.Errorf("%+v: %v", request, err)
	}
	return answer.Text()
}

func TestADownloadThatBrokeOffIsNotKept(t *testing.T) {
	service, _ := serving(func(path string, download int32) []byte {
		reply := edition(path, download)
		if download == 2 {
			return append(reply[:len(reply)/4], hangUp...)
		}
		return reply
	})
	textOf(t, service, Request{URL: "example.com"})
	if text := textOf(t, service, Request{URL: "example.com"}); !strings.Contains(text, "only part") {
		t.Fatalf("not cut: %.200q", text)
	}
	if text := textOf(t, service, Request{URL: "example.com", Find: "pears"}); !strings.Contains(text, "Edition 3") {
		t.Errorf("got %.200q", text)
	}
}

func TestADownloadThatReachedTheCapIsKept(t *testing.T) {
	service, downloads := serving(edition)
	service.reader.Client.MaxBytes = 70_000
	textOf(t, service, Request{URL: "example.com"})
	textOf(t, service, Request{URL: "example.com", Page: 2})
	if downloads.Load() != 1 {
		t.Errorf("%d downloads", downloads.Load())
	}
}

func TestASlowDownloadDoesNotReplaceANewerOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		service, _ := serving(func(path string, download int32) []byte {
			if download == 1 {
				time.Sleep(time.Second)
			}
			return edition(path, download)
		})
		go textOf(t, service, Request{URL: "example.com", Find: "pears"})
		synctest.Wait()
		textOf(t, service, Request{URL: "example.com"})
		time.Sleep(2 * time.Second)
		text := textOf(t, service, Request{URL: "example.com", Page: 2})
		if !strings.Contains(text, "Edition 2") || strings.Contains(text, changed) {
			t.Errorf("got %.200q", text)
		}
	})
}

func TestALaterPageSaysWhenItMayNotGoOnFromTheFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		service, _ := serving(func(path string, download int32) []byte {
			if path == "/still" {
				download = 1
			}
			return edition(path, download)
		})
		for i, step := range []struct {
			after   time.Duration
			request Request
			noted   bool
		}{
			{0, Request{URL: "example.com", Page: 2}, true}, // page 1 is unknown
			{0, Request{URL: "example.com"}, false},
			{0, Request{URL: "example.com", Page: 2}, false},
			{keptTime + 1, Request{URL: "example.com", Page: 2}, true},
			{0, Request{URL: "example.com", Page: 2}, true}, // from the kept copy
			{0, Request{URL: "example.com", Full: true}, false},
			{0, Request{URL: "example.com"}, false},
			{0, Request{URL: "example.com", Page: 2}, false},
			{0, Request{URL: "example.com", Full: true, Page: 2}, true}, // its own page 1 is older
			{0, Request{URL: "example.com/still"}, false},
			{keptTime + 1, Request{URL: "example.com/still", Page: 2}, false},
		} {
			time.Sleep(step.after)
			if text := textOf(t, service, step.request); strings.Contains(text, changed) != step.noted {
				t.Errorf("step %d: %.200q", i, text)
			}
		}
	})
}

func TestANotedPageInJSONKeepsToTheLimitsAndLosesNothing(t *testing.T) {
	var page strings.Builder
	page.WriteString(`<title>The "quoted" \ title</title><article>`)
	const sections = 40
	for i := range sections {
		fmt.Fprintf(&page, `<h2>\\ * \\ * \\ %d</h2><pre>%smark%d.</pre>`, i, strings.Repeat("\t\"\\\"梨\n", 60), i)
	}
	for _, units := range []int{MinPageUnits, 3_000, 9_000} {
		service, _ := serving(func(_ string, download int32) []byte {
			return sealed.Response(200, fmt.Sprintf("<!-- %d -->%s", download, &page))
		})
		service.reader.PageUnits = units
		service.reader.Envelope.JSON = true
		var all strings.Builder
		for n, pages := 1, 1; n <= pages; n++ {
			if n == 2 {
				service.recent.forget("https://example.com/", 1)
			}
			answer, err := service.Read(t.Context(), Request{URL: "example.com", Page: n})
			size := len([]rune(answer.JSON()))
			if err != nil || size > units || strings.Contains(answer.JSON(), changed) != (n > 1) {
				t.Fatalf("page %d of %d units: %v, %d units: %.300s", n, units, err, size, answer.JSON())
			}
			all.WriteString(answer.Markdown)
			pages = answer.Pages
		}
		if got := strings.Count(all.String(), "梨"); got != 60*sections {
			t.Errorf("%d units: %d lines", units, got)
		}
	}
}
