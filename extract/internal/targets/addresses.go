package targets

import (
	"net/url"
	"strings"

	"webfetch/extract/internal/dom"
)

// hostOf returns the host of a target as the writer spells it, or "".
func hostOf(target string) string {
	_, rest, _ := strings.Cut(target, "://")
	if end := strings.IndexAny(rest, ":/?#"); end >= 0 {
		return rest[:end]
	}
	return rest
}

// isAttachment reports whether an address names a file to download, not a page or a picture.
func isAttachment(address string) bool {
	const longestEnding = len(".appimage")
	path, query, _ := strings.Cut(address, "?")
	for _, name := range [...]string{path, query} {
		ending := strings.ToLower(name[max(0, len(name)-longestEnding):])
		switch ending[strings.LastIndexByte(ending, '.')+1:] {
		case "pdf", "ofd", "epub", "rtf", "txt", "doc", "docx", "wps", "odt", "ppt", "pptx", "odp",
			"xls", "xlsx", "et", "ods", "csv", "tsv", "zip", "rar", "7z", "tar", "gz", "tgz", "bz2", "xz", "zst",
			"exe", "msi", "dmg", "pkg", "deb", "rpm", "apk", "appimage", "jar", "whl", "iso", "mp3", "mp4":
			return strings.Contains(ending, ".")
		}
	}
	return dom.ContainsAny(path, "/download/", "/attachment", "/pdf/")
}

// searchesSiteFor reports whether target only searches host, or another of its owner's, for words.
func searchesSiteFor(words, target, host string) bool {
	if !dom.ContainsAny(target, "?", "/search/") || !dom.WithinSite(hostOf(target), ownerOf(host)) {
		return false
	}
	u, err := url.Parse(target)
	words = dom.Fold(words)
	if err != nil || words == "" {
		return false
	}
	if _, sought, found := strings.Cut(u.Path, "/search/"); found && u.RawQuery == "" {
		return dom.Fold(sought) == words && !strings.Contains(sought, "/")
	}
	query := u.Query()
	names := [...]string{"q", "s", "k", "kw", "wd", "query", "keyword", "keywords", "search", "search_query"}
	for _, name := range names {
		if dom.Fold(query.Get(name)) == words {
			return true
		}
	}
	return false
}

// ownerOf returns a host less its first label, if that leaves two.
func ownerOf(host string) string {
	if _, rest, _ := strings.Cut(host, "."); strings.Contains(rest, ".") {
		return rest
	}
	return host
}
