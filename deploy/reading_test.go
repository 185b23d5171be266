//go:build linux && amd64

package deploy

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"webfetch/internal/sealed"
)

func TestEveryParagraphReachesTheModel(t *testing.T) {
	inRunner(t, func(w *sealed.World, shim []string) {
		const readings = 600
		url, l := serveLog(w, readings), launcher{"as", spareID(0), shim}
		next := 0
		for page := 1; next < readings; page++ {
			got, _ := l.call(t, map[string]any{"url": url, "page": page})
			if got.status != 0 || got.stderr != "" || units(got.stdout) > resultUnits {
				t.Fatalf("page %d: status %d, %d units, stdout %.80q, stderr %.400q", page, got.status, units(got.stdout), got.stdout, got.stderr)
			}
			for _, line := range regexp.MustCompile(`Reading \d+.*`).FindAllString(got.stdout, -1) {
				if want := fmt.Sprintf(reading, next); line != want {
					t.Fatalf("page %d: got %q, want %q", page, line, want)
				}
				next++
			}
			if next < readings && (units(got.stdout) < resultUnits*3/4 || !strings.Contains(got.stdout, "\n[说明:")) {
				t.Errorf("page %d is not well filled, or has no note in Chinese:\n%s", page, got.stdout)
			}
		}
	})
}

func TestOneRunReachesWhatWasAskedFor(t *testing.T) {
	inRunner(t, func(w *sealed.World, shim []string) {
		url, l := serveLog(w, 600), launcher{"as", spareID(0), shim}
		for want, request := range map[string]map[string]any{
			fmt.Sprintf(reading, 549): {"url": url + "#night-10"},
			fmt.Sprintf(reading, 477): {"url": url, "find": "Reading 477"},
			"Harbour office":          {"url": url, "full": true},
		} {
			got, _ := l.call(t, request)
			if !strings.Contains(got.stdout, want) || got.stderr != "" || units(got.stdout) > resultUnits {
				t.Errorf("%v: no %q, or too much, in %+v", request, want, got)
			}
		}
	})
}
