package cli

import "os"

const readerUsage = `webfetch reads a public web page and prints its main content as markdown.

Usage:
  webfetch [flags] URL             fetch a page; URL#fragment gives one section
  webfetch [flags] < request.json  the same for a supervisor, with "url" and any of
                                   "page", "find" and "full" in one JSON object
  webfetch extract [flags] [FILE]  convert a saved page, or stdin; no network
  webfetch mcp [flags]             serve the "fetch" tool to an MCP client on stdio
  webfetch proxy --help            a CONNECT proxy that admits only listed hosts
  webfetch fence --help            run a program with that proxy as its only way out

Flags, before or after the URL or file:
  --page N           which page of a long result (default 1)
  --all              the whole result, unpaged
  --page-size N      the longest answer, in UTF-16 units: 1000 to 48000 (default 48000; mcp 20000)
  --find WORDS       the passages of the whole page that match best
  --full             all that a visitor sees, menus and comments included
  --json             print {"title","site","date","updated","author","markdown","page","pages","notes"}
  --lang en|zh       language of the notes, and the one asked of sites (default en)
  --user-agent S     say who you are (default webfetch/VERSION; for a request on stdin,
                     "` + supervisorUserAgent + `")
  --max-bytes N      read at most this much of a body (default 4194304)
  --proxy HOST:PORT  go through a CONNECT proxy, which must then judge addresses itself
  --ca-file F        also trust the certificate authorities in F, in PEM or DER
  --version          print the version
  --help             print this text

Flags of extract:
  --url URL          where the page came from, to make its links absolute
  --content-type T   its Content-Type header (default text/html)
  --explain          show what is kept and dropped, and why

Examples:
  webfetch https://example.com/
  webfetch https://example.com/manual --page 2 --json
  webfetch example.com/manual --find 'rate limits'
  echo '{"url": "https://example.com/"}' | webfetch
  webfetch extract --url https://example.com/post saved.html

Only https URLs on port 443 whose every address is public are fetched. Except in
a request on stdin, http:// or no scheme is read as https://, and feeds, JSON,
XML, CSV and source files are read too.

A failure prints one code on stdout and exits with status 2:
  E_BAD_URL      the URL, request or command line is not acceptable
  E_UNFETCHABLE  no address, a refused address, a bad certificate, or not 2xx
  E_TIMEOUT      5 s to connect, 8 s of silence, or 20 s in all
  E_NOT_HTML     a type that is not read, such as PDF or an image
  E_TOO_LARGE    the declared length is over 8 times the cap
  E_NO_CONTENT   nothing to read, or a page number past the end
`

// usageInsteadOfWaiting answers a person who gave no input, and would otherwise
// face a silent program.
func usageInsteadOfWaiting() int {
	_, _ = os.Stdout.WriteString(readerUsage)
	return exitFailure
}
