package cli

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"

	"webfetch/extract"
	"webfetch/fetch"
	"webfetch/guard"
	"webfetch/internal/reader"
)

const (
	// supervisorUserAgent names the owner of the stdin form's contract.
	supervisorUserAgent = "AgentXRayBot/1 (+https://www.kzgai.cloud/)"
	largestMaxBytes     = 64 << 20
)

// options is the command line of the commands that read pages.
type options struct {
	reader   reader.Reader
	json     bool
	version  bool
	operands []string // the command's name, if any, comes first

	// For extract only.
	url, contentType string
	explain          bool
}

// parseOptions takes flags from anywhere in args, up to a "--".
func parseOptions(args []string) (*options, error) {
	o := new(options)
	_ = o.setLang("en")
	flags := o.flagSet()
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		rest := flags.Args()
		if used := len(args) - len(rest); len(rest) == 0 || used > 0 && args[used-1] == "--" {
			o.operands = append(o.operands, rest...)
			break
		}
		o.operands, args = append(o.operands, rest[0]), rest[1:]
	}
	o.adoptPolicy()
	return o, o.check()
}

// adoptPolicy keeps the closed contract for the stdin form, which alone has no operand.
func (o *options) adoptPolicy() {
	userAgent := supervisorUserAgent
	if len(o.operands) > 0 {
		o.reader.Policy, userAgent = reader.Helpful, "webfetch/"+currentVersion()
	}
	o.reader.Client.Headers.UserAgent = cmp.Or(o.reader.Client.Headers.UserAgent, userAgent)
}

func (o *options) flagSet() *flag.FlagSet {
	flags := flag.NewFlagSet("webfetch", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("page", "", wholeNumber(&o.reader.Default.Page, 1, 1<<30))
	flags.Func("page-size", "", wholeNumber(&o.reader.PageUnits, reader.MinPageUnits, reader.MaxPageUnits))
	flags.Func("find", "", func(s string) (err error) {
		o.reader.Default.Find, err = reader.ParseFind(s)
		return err
	})
	flags.BoolVar(&o.reader.Default.Full, "full", false, "")
	flags.BoolVar(&o.reader.All, "all", false, "")
	flags.BoolVar(&o.json, "json", false, "")
	flags.Func("lang", "", o.setLang)
	flags.Func("user-agent", "", o.setUserAgent)
	flags.Func("max-bytes", "", wholeNumber(&o.reader.Client.MaxBytes, 1, largestMaxBytes))
	flags.Func("proxy", "", func(s string) (err error) {
		o.reader.Client.Proxy, err = guard.ParseUpstream(s)
		return err
	})
	flags.Func("ca-file", "", o.addAuthorities)
	flags.BoolVar(&o.version, "version", false, "")
	flags.StringVar(&o.url, "url", "", "")
	flags.StringVar(&o.contentType, "content-type", "", "")
	flags.BoolVar(&o.explain, "explain", false, "")
	return flags
}

func (o *options) command() string {
	if len(o.operands) == 0 {
		return ""
	}
	return o.operands[0]
}

func (o *options) check() error {
	extracting := o.command() == "extract"
	switch {
	case o.reader.All && o.reader.Default.Page != 0:
		return errors.New("give --all or --page, not both")
	case o.explain && o.json:
		return errors.New("give --explain or --json, not both")
	case !extracting && (o.url != "" || o.contentType != "" || o.explain):
		return errors.New(`--url, --content-type and --explain belong to "webfetch extract"`)
	case extracting && len(o.operands) > 2:
		return errors.New("extract reads one file at a time")
	case o.command() == "proxy" || o.command() == "fence":
		return fmt.Errorf("%q must come before its flags", o.command())
	case !extracting && len(o.operands) > 1:
		return fmt.Errorf("unexpected %q after %q: give one URL, with any space written as %%20", o.operands[1], o.operands[0])
	}
	return nil
}

func (o *options) setLang(s string) error {
	switch lang := extract.Lang(strings.ToLower(s)); lang {
	case extract.English:
		o.reader.Lang, o.reader.Client.Headers.AcceptLanguage = lang, "en"
	case extract.Chinese:
		o.reader.Lang, o.reader.Client.Headers.AcceptLanguage = lang, "zh-CN,zh;q=0.9,en;q=0.8"
	default:
		return errors.New("want en or zh")
	}
	return nil
}

func (o *options) setUserAgent(s string) error {
	s = strings.TrimSpace(s)
	if s == "" || !httpguts.ValidHeaderFieldValue(s) {
		return errors.New("want one line of text")
	}
	o.reader.Client.Headers.UserAgent = s
	return nil
}

func (o *options) addAuthorities(path string) error {
	file, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	authorities, err := fetch.ParseAuthorities(file)
	o.reader.Client.Authorities = append(o.reader.Client.Authorities, authorities...)
	return err
}

func wholeNumber(into *int, least, most int) func(string) error {
	return func(s string) error {
		n, err := strconv.Atoi(strings.TrimSpace(s))
		if err != nil || n < least || n > most {
			return fmt.Errorf("want a whole number from %d to %d", least, most)
		}
		*into = n
		return nil
	}
}
