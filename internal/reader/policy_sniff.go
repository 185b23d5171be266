package reader

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"webfetch/extract"
	"webfetch/fetch"
)

const (
	sniffedBytes = 512 // as many as browsers look at
	// firstTagBytes leaves room for the blank lines that templates put before a page.
	firstTagBytes = 16 << 10
	// One byte in ten of compressed data is a control that no text uses. In
	// text, such bytes are far rarer than one in this many.
	bytesPerStrayControl = 32
)

// refuseBinary fails a body that is no text, whatever its type says: a PDF or an
// image would otherwise come out as pages of noise.
func refuseBinary(body []byte, contentType string) error {
	head := body[:min(len(body), sniffedBytes)]
	controls := 0
	for _, c := range head {
		if c < ' ' && bytes.IndexByte([]byte("\t\n\f\r\x1b"), c) < 0 {
			controls++
		}
	}
	if controls*bytesPerStrayControl <= len(head) && !bytes.HasPrefix(head, []byte("%PDF-")) {
		return nil
	}
	// Text of a declared type gets the benefit of the doubt: it may be UTF-16.
	sniffed := http.DetectContentType(head)
	mayBeText := sniffed == "application/octet-stream" && extract.MediaType(contentType) != ""
	if strings.HasPrefix(sniffed, "text/") || mayBeText {
		return nil
	}
	return fmt.Errorf("%w: its bytes are %s", fetch.ErrContentType, sniffed)
}

// typeOf returns the type that a response is read as. With none declared it is
// HTML only if it starts with a tag: C source would lose every <stdio.h>.
func typeOf(response fetch.Response) string {
	if extract.MediaType(response.ContentType) != "" || startsWithTag(response.Body) {
		return response.ContentType
	}
	return "text/plain" + response.ContentType // which may hold a charset
}

func startsWithTag(body []byte) bool {
	head := body[:min(len(body), firstTagBytes)]
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), head) // on an error, what came before it
	text, opened := bytes.CutPrefix(bytes.TrimLeft(text, " \t\n\f\r\ufeff"), []byte("<"))
	if !opened {
		return false
	}
	start := strings.ToLower(string(text))
	for _, prologue := range []string{"!doctype", "!--", "?xml"} {
		if strings.HasPrefix(start, prologue) {
			return true
		}
	}
	// The name must end as a tag's does, which <https://example.com> and <ada@example.com> do not.
	afterName := strings.TrimLeft(start, "abcdefghijklmnopqrstuvwxyz0123456789-")
	isNamed := start != "" && 'a' <= start[0] && start[0] <= 'z'
	return isNamed && strings.IndexAny(afterName, " \t\n\f\r/>") == 0
}
