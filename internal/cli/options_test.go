package cli

import (
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"webfetch/extract"
	"webfetch/fetch"
	"webfetch/guard"
	"webfetch/guard/proxy"
	"webfetch/internal/reader"
	"webfetch/internal/sealed"
)

func parsed(t *testing.T, line string) *options {
	t.Helper()
	o, err := parseOptions(strings.Fields(line))
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return o
}

func saved(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestWhoIsAskingDecidesThePolicyAndTheHeaders(t *testing.T) {
	for line, want := range map[string]string{
		"":                           "false AgentXRayBot/1 (+https://www.kzgai.cloud/) en",
		"--lang ZH --user-agent a/1": "false a/1 zh-CN,zh;q=0.9,en;q=0.8",
		"example.com":                "true webfetch/" + currentVersion() + " en",
		"mcp --user-agent a/1":       "true a/1 en",
	} {
		r := parsed(t, line).reader
		if got := fmt.Sprint(r.Policy, " ", r.Client.Headers.UserAgent, " ", r.Client.Headers.AcceptLanguage); got != want {
			t.Errorf("%q: got %s", line, got)
		}
	}
	root := saved(t, sealed.NewAuthority("root").PEM())
	if o := parsed(t, "--ca-file "+root+" --ca-file "+root+" --page-size 2000 --all"); len(o.reader.Client.Authorities) != 2 || o.reader.PageUnits != 2000 || !o.reader.All {
		t.Errorf("%+v", o.reader)
	}
	if o := parsed(t, "-- extract --json"); o.json || len(o.operands) != 2 {
		t.Errorf("a flag after -- is read: %+v", o)
	}
}

func TestFlagsThatDoNotGoTogetherAreNamed(t *testing.T) {
	for line, want := range map[string]string{
		"extract --explain --json": "not both", "--content-type a": "belong to", "x --explain": "belong to", "--all proxy": "must come before", "--all fence": "must come before",
		"x y z": "give one URL", "--user-agent a\x00b": "one line", "--find \xff": "UTF-8",
	} {
		if _, err := parseOptions(strings.Fields(line)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: %v", line, err)
		}
	}
}

func TestAdviceFitsTheCause(t *testing.T) {
	file, refused := saved(t, nil), &fetch.StatusError{Status: 404}
	t.Setenv("https_proxy", "")
	for _, c := range []struct {
		line, variable string
		err            error
		want           string // "" for the plain hint
	}{
		{"x", "", guard.ErrPrivate, "stand-in addresses"},
		{"x", "", fetch.ErrProxy, "CONNECT proxy"},
		{"x", "", errors.Join(fetch.ErrNoIssuer, x509.UnknownAuthorityError{}), "full chain"},
		{"x", "", x509.UnknownAuthorityError{}, "trust the issuer"},
		{file, "", io.EOF, "webfetch extract FILE"},
		{file, "", refused, ""},
		{"x", "set", io.EOF, "HTTPS_PROXY is ignored"},
		{"x", "set", fetch.ErrTimeout, "HTTPS_PROXY is ignored"},
		{"x", "set", refused, ""},
		{"x", "set", fetch.ErrContentType, ""},
		{"x --proxy localhost:1", "set", io.EOF, ""},
		{"x", "", io.EOF, ""},
		{"x --max-bytes 1000", "", fetch.ErrTooLarge, "--max-bytes"},
		{fmt.Sprint("x --max-bytes ", largestMaxBytes), "", fetch.ErrTooLarge, ""},
	} {
		t.Setenv("HTTPS_PROXY", c.variable)
		if got := parsed(t, c.line).advice(c.err); !strings.Contains(got, c.want) || c.want == "" && got != reader.Hint(c.err) {
			t.Errorf("%+v: %s", c, got)
		}
	}
}

func TestJSONIsPlainAndItsNotesAreAlwaysAList(t *testing.T) {
	if got := parsed(t, "--json").format(extract.Answer{Markdown: "a & b"}); !strings.Contains(got, `"a & b"`) || !strings.Contains(got, `"notes":[]`) {
		t.Error(got)
	}
}

func TestTheFencesFlags(t *testing.T) {
	list, log := saved(t, []byte("example.com\n")), saved(t, nil)
	parse := func(line string) (string, error) {
		policy, command, err := parseFence(strings.Fields(line), new(proxy.Refusals))
		return fmt.Sprint(policy.Via.Port(), policy.Publish, policy.Write, policy.Hide, len(policy.Own), policy.Proxy.Registry.Len(), command), err
	}
	for line, want := range map[string]string{
		"git log -- a": "0 [] [] [] 0 0 [git log -- a]",
		"--allow a.example --write w --hide h ls":                          "0 [] [w] [h] 0 1 [ls]",
		"--publish 80 --publish 81 --publish 80 -- git log -- a":           "0 [80 81] [] [] 0 0 [git log -- a]",
		"--via http://localhost:3128/ --allow 127.0.0.1:80 -- ls":          "3128 [] [] [] 0 1 [ls]",
		"--allow-file " + list + " --allow b.example --log " + log + " ls": "0 [] [] [] 2 2 [ls]",
	} {
		if got, err := parse(line); got != want || err != nil {
			t.Errorf("%s: got %s, %v", line, got, err)
		}
	}
	for line, want := range map[string]string{
		"--": "then \"--\"", "--allow a.example b.example -- ls": "one value", "--via= ls": "loopback", "--via 10.0.0.5:3128 ls": "loopback", "--publish x ls": "--publish",
		"--via 127.0.0.1:1 --allow a.example ls": "running proxy decides", "--allow a..b ls": "--allow", "--nothing ls": "fence --help",
		"--allow-file " + list + "/x ls": "--allow-file: open", "--allow-file " + saved(t, []byte("a..b\n")) + " ls": "--allow-file", "--log " + list + "/x ls": "--log",
	} {
		if _, err := parse(line); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: %v", line, err)
		}
	}
}
