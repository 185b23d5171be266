package fetch

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// head is the status line and headers of a response, read as a browser reads
// them: a header is judged only when it is used. http.ReadResponse fails the page
// for any odd line, which guards a connection that is reused. Ours never is.
type head struct {
	version string // such as "HTTP/1.1"
	status  int
	fields  http.Header
}

func readHead(r *bufio.Reader) (head, error) {
	lines, err := readHeadLines(r)
	if err != nil {
		return head{}, err
	}
	version, status, err := parseStatusLine(lines[0])
	if err != nil {
		return head{}, err
	}
	return head{version, status, parseFields(lines[1:])}, nil
}

// readHeadLines returns the lines, at least one, that an empty line ends.
func readHeadLines(r *bufio.Reader) (lines []string, err error) {
	for {
		line, err := r.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return nil, io.ErrUnexpectedEOF
		} else if err != nil {
			return nil, err
		}
		line = strings.TrimRight(line, "\r\n")
		if line != "" {
			lines = append(lines, line)
		} else if len(lines) > 0 {
			return lines, nil
		}
	}
}

func parseStatusLine(line string) (version string, status int, err error) {
	words := strings.Fields(strings.ToUpper(line))
	if len(words) >= 2 && strings.HasPrefix(words[0], "HTTP/") {
		status, _ = strconv.Atoi(words[1]) // an error leaves it out of range
	}
	if status < 100 || status > 999 {
		return "", 0, fmt.Errorf("malformed status line %.40q", line)
	}
	return words[0], status, nil
}

// parseFields passes over a line with no colon. An indented line continues the one before.
func parseFields(lines []string) http.Header {
	fields := http.Header{}
	for len(lines) > 0 {
		folded := 1
		for folded < len(lines) && strings.IndexAny(lines[folded], " \t") == 0 {
			folded++
		}
		name, value, isField := strings.Cut(strings.Join(lines[:folded], ""), ":")
		if isField {
			fields.Add(trimBlanks(name), trimBlanks(value))
		}
		lines = lines[folded:]
	}
	return fields
}

// trimBlanks leaves other white space alone, which may be part of a legacy encoding.
func trimBlanks(s string) string { return strings.Trim(s, " \t") }

// list returns the items of a header, whether they came on one line or on several.
func (h head) list(name string) (items []string) {
	for _, value := range h.fields.Values(name) {
		for item := range strings.SplitSeq(value, ",") {
			if item = trimBlanks(item); item != "" {
				items = append(items, item)
			}
		}
	}
	return items
}

// isInterim reports whether another head follows this one.
func (h head) isInterim() bool {
	return h.status/100 == 1 && h.status != http.StatusSwitchingProtocols
}

// redirectTarget is empty unless h is a redirect.
func (h head) redirectTarget() string {
	switch h.status {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther,
		http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return h.fields.Get("Location")
	}
	return ""
}

// contentType returns the last type that is named, as the Fetch Standard extracts
// it: a charset carries over to a repeat of the same type, and to no other.
func (h head) contentType() string {
	var mediaType, parameters string
	for _, item := range h.list("Content-Type") {
		end := strings.IndexAny(item+";", "; \t")
		named, rest := strings.ToLower(item[:end]), strings.TrimLeft(item[end:], "; \t")
		switch {
		case !isMediaType(named):
			rest = strings.TrimLeft(item, "; \t") // as in "text/html, charset=gbk"
		case named != mediaType:
			mediaType, parameters = named, ""
		}
		if strings.Contains(strings.ToLower(rest), "charset") {
			parameters = "; " + rest
		}
	}
	return mediaType + parameters
}

func isMediaType(name string) bool {
	switch name {
	case "*/*", "unknown/unknown", "application/unknown": // to a browser these name nothing
		return false
	}
	group, format, _ := strings.Cut(name, "/")
	return isToken(group) && isToken(format)
}

func isToken(s string) bool { return httpguts.ValidHeaderFieldName(s) }

// isChunked reports whether the body comes in chunks, which HTTP/1.0 does not have.
func (h head) isChunked() bool {
	saysChunked := httpguts.HeaderValuesContainsToken(h.fields.Values("Transfer-Encoding"), "chunked")
	return saysChunked && h.version != "HTTP/1.0"
}

// contentLength returns -1 for a length that is missing or no number. Where two
// disagree, nothing tells where the page ends.
func (h head) contentLength() (int64, error) {
	lengths := slices.Compact(h.list("Content-Length"))
	if len(lengths) == 0 {
		return -1, nil
	}
	if len(lengths) > 1 {
		return -1, errors.New("the response declares lengths that disagree")
	}
	length, err := strconv.ParseUint(lengths[0], 10, 63) // out of range, it gives the largest
	if errors.Is(err, strconv.ErrSyntax) {
		return -1, nil
	}
	return int64(length), nil
}

// compression lists the compressions that the body went through. Servers also
// write "none" or a charset there, and browsers pass over such words.
func (h head) compression() string {
	var named []string
	for _, coding := range slices.Concat(h.list("Content-Encoding"), h.list("Transfer-Encoding")) {
		coding = strings.ToLower(coding)
		switch strings.TrimPrefix(coding, "x-") { // IANA's list, then others in use
		case "gzip", "deflate", "br", "zstd", "compress", "dcb", "dcz", "aes128gcm", "exi", "pack200-gzip",
			"bzip2", "lz4", "lzma", "sdch", "snappy", "xz":
			named = append(named, coding)
		}
	}
	return strings.Join(named, ",")
}

// isPart reports whether the server sent a range, unasked, that is not the whole.
func (h head) isPart() bool {
	if h.status != http.StatusPartialContent {
		return false
	}
	var last, length int64
	_, err := fmt.Sscanf(h.fields.Get("Content-Range"), "bytes 0-%d/%d", &last, &length)
	return err != nil || last+1 < length
}
