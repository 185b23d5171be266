package wall

import (
	"strings"
	"testing"

	"webfetch/extract/internal/meta"
	"webfetch/extract/internal/normalise"
	"webfetch/extract/internal/parse"
)

func signsOf(t *testing.T, markup, address string) Signs {
	t.Helper()
	page, err := parse.HTML(t.Context(), []byte(markup), false)
	if err == nil {
		err = normalise.Apply(t.Context(), page)
	}
	if err != nil {
		t.Fatal(err)
	}
	return ReadSigns(page, meta.Info{URL: address})
}

func TestOnlyAPageWithLittleOutsideItsLinksIsSearchedForSigns(t *testing.T) {
	const captcha = "<script>window._cf_chl_opt={}</script>"
	long := strings.Repeat("pear ", maxShellWeight/3)
	for markup, want := range map[string]bool{"<p>" + long: false, "<a href=/a>" + long: true, strings.Repeat("<section>a</section>", maxShellWeight/5): true} {
		if signsOf(t, captcha+markup, "").challenged != want {
			t.Errorf("%.30s: want %v", markup, want)
		}
	}
}

func TestAMountIsEmptyUntilAScriptHasFilledIt(t *testing.T) {
	for inside, want := range map[string]bool{"Loading…": true, "Pears": false, strings.Repeat("<a href=/a>Pears</a>", 500): false} {
		if signsOf(t, "<div id=app>"+inside, "").mountEmpty != want {
			t.Errorf("%.30s: want %v", inside, want)
		}
	}
}

func TestAMissingOrBrokenAddressIsNoHeadline(t *testing.T) {
	for markup, address := range map[string]string{"<p>": "", "<h1>Pears</h1>": "%zz"} {
		if habits := signsOf(t, markup, address).habits; habits != 0 {
			t.Errorf("%s at %q: %d habits", markup, address, habits)
		}
	}
}
