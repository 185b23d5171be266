package content

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

const (
	// A long name also counts by its stem, so that "relatedposts" is known from "related".
	stemLetters = 5
	maxNames    = 20 // of one element; more are utility classes
)

// describe reads the tag and the names of an element.
func (c *cutter) describe(n *html.Node, parent int32) Element {
	tag := hashOf(mix(hashStart, tagSalt), n.Data)
	e := Element{node: n, Parent: parent, path: tag, Names: Range{From: int32(len(c.Names))}}
	c.Names = append(c.Names, tag)
	if parent < 0 { // the body's classes describe the site's theme, not a place on the page
		e.Names.To = 1
		return e
	}
	firstWord, firstClass := c.readAttributes(&e)
	if n.DataAtom == 0 { // a custom element is named by its tag
		c.addNames(&e, n.Data)
	}
	e.Names.To = int32(len(c.Names))

	outer := &c.Elements[parent]
	e.depth = outer.depth + 1
	e.zones |= textZone(n) | outer.zones&textZones
	e.path = mix(mix(outer.path, tag), firstWord)
	e.stamp = mix(tag, firstClass)
	if firstClass == 0 {
		e.stamp = mix(outer.stamp, tag)
	}
	return e
}

// readAttributes adds the names in e's attributes. It returns the hashes by which a template's
// elements are known: of the first word of its class, and of its first class or else its numbered id.
func (c *cutter) readAttributes(e *Element) (firstWord, firstClass uint32) {
	for i := range e.node.Attr {
		switch a := &e.node.Attr[i]; a.Key {
		case "class":
			from := len(c.Names)
			c.addNames(e, a.Val)
			if len(c.Names) > from {
				firstWord = c.Names[from]
				firstClass = hashOfFirstClass(a.Val)
			}
		case "id":
			c.addNames(e, a.Val)
			if firstClass == 0 && strings.ContainsFunc(a.Val, dom.IsDigit) {
				firstClass = hashOfFirstClass(a.Val)
			}
		case "role", "itemprop", "data-testid", "data-component":
			c.addNames(e, a.Val)
		case "href":
			e.zones |= c.addLinkNames(a.Val)
		}
	}
	return firstWord, firstClass
}

func (c *cutter) addNames(e *Element, names string) {
	var words dom.Words
	for words.Reset(names); words.Next(); {
		e.hints |= words.Hint()
		if len(c.Names)-int(e.Names.From) >= maxNames {
			continue
		}
		word := words.Bytes()
		c.Names = append(c.Names, hashOf(hashStart, word))
		if promotes(word) {
			e.hints |= dom.Promotion
		}
		if len(word) > stemLetters {
			c.Names = append(c.Names, hashOf(mix(hashStart, stemSalt), word[:stemLetters]))
		}
	}
}

// promotes knows the names of a promotion by their start, as in "relatedposts" and "qrcode".
func promotes(word []byte) bool {
	switch word[0] {
	case 'r':
		return bytes.HasPrefix(word, []byte("relate")) || bytes.HasPrefix(word, []byte("recom"))
	case 'q':
		return bytes.HasPrefix(word, []byte("qr"))
	}
	return false
}

// hashOfFirstClass leaves out digits, by which templates number their rows.
func hashOfFirstClass(classes string) uint32 {
	classes = strings.TrimLeft(classes, " \t\n")
	hash := uint32(hashStart)
	for i := 0; i < len(classes) && classes[i] > ' '; i++ {
		if dom.IsLetter(classes[i]) {
			hash = mix(hash, uint32(classes[i]))
		}
	}
	return hash
}

// addLinkNames names a link by the kind of its target and by the first word of its path and of its
// query. Of the host it asks only whether it is the page's own.
func (c *cutter) addLinkNames(href string) zone {
	add := func(name string) { c.Names = append(c.Names, hashOf(mix(hashStart, linkSalt), name)) }
	switch {
	case len(href) < 3 && strings.HasPrefix(href, "#"), strings.HasPrefix(href, "javascript:"):
		add("#")
		return 0
	case strings.HasPrefix(href, "#"):
		add("#place")
		return inLocalLink
	}
	const maxRead = 160
	path, query, hasQuery := strings.Cut(href[:min(len(href), maxRead)], "?")
	var z zone
	if _, rest, absolute := strings.Cut(path, "//"); absolute {
		var host string
		host, path, _ = strings.Cut(rest, "/")
		if !isOfSite(withoutPort(host), c.site) {
			add("//")
			z = inOffsiteLink
		}
	}
	var words dom.Words
	words.Reset(path)
	if words.Next() {
		c.Names = append(c.Names, hashOf(mix(hashStart, linkSalt), words.Bytes()))
		z |= profileZone(path)
	}
	if hasQuery {
		add("?")
		if dom.ContainsAny(query, "=http") {
			add("=http") // it hands an address on, as a share or log-in link does
		}
	}
	if isAttachment(path) {
		z |= inAttachment
	}
	return z
}

func profileZone(path string) zone {
	for segment := range strings.SplitSeq(path, "/") {
		switch strings.TrimSuffix(segment, ".php") {
		case "u", "user", "users", "member", "members", "memberlist",
			"profile", "profiles", "profil", "people", "author":
			return inProfileLink
		}
	}
	return 0
}

func isAttachment(path string) bool {
	dot := strings.LastIndexByte(path, '.')
	if dot < 0 || len(path)-dot > len(".docx") {
		return false
	}
	switch strings.ToLower(path[dot+1:]) {
	case "pdf", "doc", "docx", "xls", "xlsx", "ppt", "pptx", "wps", "ofd", "odt", "ods", "csv",
		"zip", "rar", "gz", "xz":
		return true
	}
	return false
}

// hostOf returns the host of an address, or "" if it is relative.
func hostOf(address string) string {
	scheme, rest, found := strings.Cut(address, "//")
	if !found || strings.ContainsAny(scheme, "/?") {
		return ""
	}
	host, _, _ := strings.Cut(rest, "/")
	return withoutPort(host)
}

// siteOf returns an address's host without its first label, unless that leaves only a suffix such as "co.uk".
func siteOf(address string) string {
	host := hostOf(address)
	if _, parent, _ := strings.Cut(host, "."); len(parent) > len("com.cn") && strings.Contains(parent, ".") {
		return dom.Site(parent)
	}
	return dom.Site(host)
}

// isOfSite gives any host the benefit of the doubt when the site is unknown.
func isOfSite(host, site string) bool { return site == "" || dom.WithinSite(host, site) }

// withoutPort also leaves out a query or a fragment that follows the host with no slash.
func withoutPort(host string) string {
	if end := strings.IndexAny(host, ":?#"); end >= 0 {
		return host[:end]
	}
	return host
}
