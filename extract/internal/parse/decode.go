package parse

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns body as UTF-8, by its byte-order mark, else the Content-Type, else the page's own
// declaration if it is markup, else as UTF-8. It never guesses, but says when the bytes plainly
// belong to some other encoding.
func Decode(body []byte, contentType string, markup bool) (text []byte, misfit bool) {
	enc := named(parameter(contentType, "charset"))
	if enc == nil && markup {
		enc = declared(body)
	}
	if enc == nil {
		enc = unicode.UTF8
	}
	text, marked := bytes.CutPrefix(body, []byte("\ufeff"))
	isUTF8 := utf8.Valid(text)
	if isUTF8 && (marked || enc == unicode.UTF8) {
		return text, isUnmarkedUTF16(text)
	}
	// Decoders replace what they cannot read, and so return no error.
	text, _, _ = transform.Bytes(unicode.BOMOverride(enc.NewDecoder()), body)
	if isUnmarkedUTF16(text) {
		return text, true
	}
	if bytes.Equal(text, body) {
		return text, false
	}
	// Text in an older encoding is next to never valid UTF-8 as well.
	const minContinuations = 3
	if isUTF8 && len(body)-utf8.RuneCountInString(view(body)) >= minContinuations {
		return text, true
	}
	return text, enc == charmap.Windows1252 && isRunsOfAccents(body)
}

// isRunsOfAccents reports whether most bytes beyond ASCII stand in long runs. Western languages
// have an accent here and there, so these are another script under a server's default label.
func isRunsOfAccents(body []byte) bool {
	const longRun, minBytes = 4, 16
	var beyondASCII, inRuns, run int
	for _, c := range body {
		if c <= 0xA0 { // no-break spaces and quotation marks do come in runs
			run = 0
			continue
		}
		beyondASCII++
		run++
		if run >= longRun {
			inRuns++
		}
	}
	return inRuns >= minBytes && inRuns*3 > beyondASCII
}

// isUnmarkedUTF16 reports whether about every other byte at the start is zero.
func isUnmarkedUTF16(text []byte) bool {
	start := text[:min(len(text), 64)]
	zeros := bytes.Count(start, []byte{0})
	return zeros > 2 && zeros*3 > len(start) && zeros < len(start)*2/3
}

func named(label string) encoding.Encoding {
	enc, _ := htmlindex.Get(label)    // nil for an unknown one
	if enc == simplifiedchinese.GBK { // browsers read the four-byte characters under this label too
		return simplifiedchinese.GB18030
	}
	return enc
}

// parameter reads key=value out of a Content-Type or an XML declaration as leniently as browsers
// do: mime.ParseMediaType refuses the repeated and half-quoted forms that servers send.
func parameter(s, key string) string {
	_, after, _ := strings.Cut(strings.ToLower(s), key)
	after, found := strings.CutPrefix(strings.TrimSpace(after), "=")
	if !found {
		return ""
	}
	after = strings.TrimLeft(after, " \t\"'")
	return after[:strings.IndexAny(after+";", ";,\"' \t?")]
}

// declared returns the encoding that the markup names, however late, or nil.
func declared(body []byte) encoding.Encoding {
	s := scanner{src: view(body)}
	var inProlog encoding.Encoding
	for {
		_, markup, kind := s.next()
		switch {
		case kind == endOfInput:
			return inProlog
		case kind == comment && strings.HasPrefix(markup, "<?xml"):
			inProlog = asciiCompatible(parameter(markup, "encoding"))
		case kind != startTag:
		case s.opensRawText() && !s.selfClosing: // in XHTML, <script/> is empty
			s.rawText()
		case s.name == "rss" || s.name == "feed" || s.name == "rdf:rdf": // a meta element would be an entry's
			return inProlog
		case s.name == "meta":
			if enc := asciiCompatible(charsetOfMeta(&s)); enc != nil {
				return enc
			}
		}
	}
}

// charsetOfMeta returns the label in the meta tag that s has just read, or "".
func charsetOfMeta(s *scanner) string {
	label := s.value("charset")
	if label == "" && strings.EqualFold(s.value("http-equiv"), "content-type") {
		label = parameter(s.value("content"), "charset")
	}
	return strings.TrimRight(label, "/")
}

// asciiCompatible applies the standard's rule that a declaration read as ASCII cannot mean UTF-16.
func asciiCompatible(label string) encoding.Encoding {
	enc := named(label)
	if name, _ := htmlindex.Name(enc); strings.HasPrefix(name, "utf-16") {
		return unicode.UTF8
	}
	return enc
}
