package content

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

const (
	maxKeyWeight = 24
	// A value may be as long as a film's cast, and a summary a few paragraphs.
	maxValueWeight, maxSummaryWeight = 600, 3_000
	maxValueBlocks                   = 40
)

// pair is a key, such as "Publisher", with its value.
type pair struct {
	key    string // folded
	kind   keyKind
	blocks Range
}

// keepPairs keeps each run of like pairs that has a known key, or that is long enough to be
// a sheet of facts in any language.
// Worth: 3 fixtures.
func (d *decision) keepPairs() {
	for pairs := d.findPairs(); len(pairs) > 0; {
		n := 1
		for n < len(pairs) && d.continuesRun(pairs[n-1], pairs[n]) {
			n++
		}
		if run := pairs[:n]; d.isSheet(run) {
			d.keepRun(run)
		}
		pairs = pairs[n:]
	}
}

// findPairs leaves out the keys that many records repeat, since those speak of other things than the page's subject.
func (d *decision) findPairs() []pair {
	const mostUses = 2 // for wide screens and for narrow ones
	var pairs []pair
	uses := map[string]int{}
	for i := int32(0); i < d.All().To; i++ {
		if p, ok := d.pairAt(i); ok {
			pairs = append(pairs, p)
			uses[p.key]++
			i = p.blocks.To - 1
		}
	}
	return slices.DeleteFunc(pairs, func(p pair) bool { return uses[p.key] > mostUses })
}

func (d *decision) continuesRun(last, next pair) bool {
	isNear := next.blocks.From-last.blocks.To <= 1
	return isNear && d.boxOf(next.blocks.From).stamp == d.boxOf(last.blocks.From).stamp
}

func (d *decision) isSheet(run []pair) bool {
	// Unknown keys must be several, with short values: headlines have colons too. And a site's counters are hopeless.
	const several, meanWeight, hopeless = 4, 40, 0.02
	if slices.ContainsFunc(run, func(p pair) bool { return p.kind != unknownKey }) {
		return true
	}
	var keys int32
	for _, p := range run {
		keys += max(1, d.Blocks[p.blocks.From].colons) // one line or row may hold several
	}
	if keys < several || d.IsInOffer(run[0].blocks.From) {
		return false
	}
	blocks := Range{run[0].blocks.From, run[len(run)-1].blocks.To}
	return d.sum(blocks).weight <= meanWeight*float32(keys) && slices.Max(d.wanted[blocks.From:blocks.To]) > hopeless
}

func (d *decision) keepRun(run []pair) {
	for _, p := range run {
		for i := p.blocks.From; i < p.blocks.To; i++ {
			if !d.isOffSubject(i) {
				d.keep(i, keptAsSideFact)
			}
		}
	}
}

// pairAt returns the pair that starts at block i, if one does.
func (d *decision) pairAt(i int32) (pair, bool) {
	b := &d.Blocks[i]
	isHeading := d.zones(i)&inHeading != 0
	isLink := b.linked == b.Weight && !isHeading
	if isLink || b.Weight > maxValueWeight || d.zones(i)&(inCode|inCaption|inCard) != 0 || d.isOffSubject(i) {
		return pair{}, false
	}
	key, hasColon := d.keyOf(i)
	if key == "" {
		return pair{}, false
	}
	p := pair{key: dom.Fold(key), blocks: Range{i, i + 1}}
	p.kind = kindOfKey(p.key)
	keyWeight := int32(dom.Weight(key))
	if isHeading || b.Weight <= keyWeight+int32(flag(hasColon)) {
		return d.withValueBelow(p, hasColon)
	}
	// Otherwise the value is the rest of the line.
	isRow := d.boxOf(i).node.DataAtom == atom.Tr
	isSetApart := b.texts.Count() > 1 && (isRow || p.kind != unknownKey && b.prose() == 0)
	return p, b.Weight-b.linked >= keyWeight && (hasColon || isSetApart)
}

// keyOf returns the words that block i starts with, up to a colon or the end of their element, if they can be a key.
func (d *decision) keyOf(i int32) (key string, hasColon bool) {
	const longest = 2 * maxKeyWeight // in bytes
	texts := d.textsOf(i)
	key = strings.TrimSpace(texts[0].Data)
	if colon := strings.IndexAny(key[:min(len(key), longest)], ":："); colon >= 0 {
		key, hasColon = key[:colon], true
	} else if len(texts) > 1 {
		next := strings.TrimSpace(texts[1].Data)
		hasColon = strings.HasPrefix(next, ":") || strings.HasPrefix(next, "：")
	}
	first, _ := utf8.DecodeRuneInString(key)
	if len(key) > longest || !unicode.IsLetter(first) || dom.Weight(key) > maxKeyWeight {
		return "", false
	}
	return key, hasColon
}

// withValueBelow gives a key that is a line of its own the blocks that follow it, up to the next key.
func (d *decision) withValueBelow(p pair, hasColon bool) (pair, bool) {
	key := p.blocks.From
	around := d.Elements[d.Around(key)].Blocks
	value := Range{key + 1, key + 1}
	for value.To < around.To && value.Count() < maxValueBlocks && !d.endsValue(key, value.To) {
		value.To++
	}
	if value.Count() == 0 && hasColon && value.To < around.To { // the value is made like its key
		value.To++
	}
	p.blocks.To = value.To
	t := d.sum(value)
	switch {
	case value.Count() == 0:
		return p, false
	case p.kind == summaryKey:
		return p, t.weight <= maxSummaryWeight
	case p.kind == factKey:
		return p, t.weight <= maxValueWeight
	}
	isTerm := hasColon || d.zones(key)&inTerm != 0
	isCard := d.zones(key)&inHeading != 0 && t.linked > 0 // a title, and "Learn more"
	hasOwnBox := around == p.blocks && !isCard
	return p, t.weight <= maxLabelWeight && (isTerm || hasOwnBox)
}

func (d *decision) endsValue(key, i int32) bool {
	isNextHeading := d.zones(i)&inHeading != 0 && (i > key+1 || d.zones(key)&inHeading != 0)
	return isNextHeading || d.places[i].peers == d.places[key].peers
}

type keyKind uint8

const (
	unknownKey keyKind = iota
	factKey
	summaryKey
)

// kindOfKey knows what catalogues of papers, software, books and films call their fields.
func kindOfKey(key string) keyKind {
	switch key {
	case "abstract", "synopsis", "storyline", "plot", "plotsummary", "aboutthisbook", "aboutthebook", "bookdescription",
		"摘要", "作者简介", "作者簡介", "内容提要", "あらすじ":
		return summaryKey
	case "author", "authors", "doi", "subjects", "journal", "citation", "citeas", "affiliations",
		"license", "licence", "licenses", "version", "latestversion", "releases", "released", "repository", "homepage",
		"sourcecode", "projectlinks", "maintainers", "requires", "install",
		"publisher", "publicationdate", "isbn", "translator", "originaltitle", "genre", "genres", "director",
		"directors", "directedby", "writers", "cast", "topcast", "starring", "runtime", "releasedate", "rating",
		"作者", "译者", "譯者", "著者", "出版社", "出版年", "出版时间",
		"导演", "導演", "監督", "编剧", "主演", "出演",
		"上映日期", "片长", "评分",
		"来源", "文号", "发文字号", "版本", "许可证", "开源协议", "授权协议":
		return factKey
	}
	// These often follow the name of the work.
	for _, ending := range [...]string{"内容简介", "內容簡介", "剧情简介", "劇情簡介"} {
		if strings.HasSuffix(key, ending) {
			return summaryKey
		}
	}
	if strings.HasSuffix(key, "演职员") {
		return factKey
	}
	return unknownKey
}
