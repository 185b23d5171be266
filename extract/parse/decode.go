package parse

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns body as UTF-8, by its byte-order mark, else the Content-Type, else the page's own
// declaration if it is markup, else as UTF-8. It never guesses.
func Decode(body []byte, contentType string, markup bool) []byte {
	enc := named(parameter(contentType, "charset"))
	if enc == nil && markup {
		enc = declared(body)
	}
	if enc == nil {
		enc = unicode.UTF8
	}
	if enc == unicode.UTF8 && utf8.Valid(body) {
		return bytes.TrimPrefix(body, []byte("\ufeff"))
	}
	// Decoders replace what they cannot read, and so return no error.
	text, _, _ := transform.Bytes(unicode.BOMOverride(enc.NewDecoder()), body)
	return text
}

func named(label string) encoding.Encoding {
	enc, err := htmlindex.Get(label)
	if err != nil {
		return nil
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
	s := scanner{src: body}
	var inProlog encoding.Encoding
	for {
		_, markup, kind := s.next()
		switch {
		case kind == endOfInput:
			return inProlog
		case kind == comment && bytes.HasPrefix(markup, []byte("<?xml")):
			inProlog = asciiCompatible(parameter(string(markup), "encoding"))
		case kind != startTag:
		case s.opensRawText():
			s.rawText()
		case string(s.name) == "meta":
			label := string(s.value("charset"))
			if bytes.EqualFold(s.value("http-equiv"), []byte("content-type")) && label == "" {
				label = parameter(string(s.value("content")), "charset")
			}
			if enc := asciiCompatible(strings.TrimRight(label, "/")); enc != nil {
				return enc
			}
		}
	}
}

// asciiCompatible applies the standard's rule that a declaration read as ASCII cannot mean UTF-16.
func asciiCompatible(label string) encoding.Encoding {
	enc := named(label)
	if name, _ := htmlindex.Name(enc); strings.HasPrefix(name, "utf-16") {
		return unicode.UTF8
	}
	return enc
}
