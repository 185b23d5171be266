package content

import (
	"fmt"
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/meta"
)

// fate is what becomes of a block, and why.
type fate uint8

const (
	droppedByScore fate = iota
	droppedAsTitle
	droppedWithGroup
	droppedAsEmptyHeading
	keptByScore
	keptWithGroup
	keptAsHeading
	keptInFlow
	keptInPost
	keptAsBest
)

func (f fate) kept() bool { return f >= keptByScore }

func (f fate) String() string {
	return [...]string{"drop score", "drop title", "drop list-or-table", "drop empty-section",
		"keep score", "keep list-or-table", "keep heading", "keep in-flow", "keep post", "keep best-there-is"}[f]
}

// Select prunes body to its main content and returns it.
func (m Model) Select(body *html.Node, info meta.Info) *html.Node {
	m.Explain(body, info, nil)
	return body
}

// Explain prunes as Select does, and first gives report, if there is one, a line for each block
// with its score and its fate.
func (m Model) Explain(body *html.Node, info meta.Info, report func(line string)) {
	page := Cut(body, info)
	if len(page.Blocks) == 0 {
		return
	}
	l := m.judge(page)
	fates := decide(l)
	if report != nil {
		for i, f := range fates {
			box := page.Elements[page.Blocks[i].box].node
			report(fmt.Sprintf("%.2f %-19s %-10s %.90s", l.estimate[i], f, box.Data, page.Text(i)))
		}
	}
	page.prune(fates)
}

func (p *Page) prune(fates []fate) {
	for i, f := range fates {
		if texts := p.Blocks[i].texts; !f.kept() {
			for _, n := range p.texts[texts.From:texts.To] {
				n.Data = ""
			}
		}
	}
	// The title may share a block with text that is kept. Its element stays, since it may be a cell.
	for n := p.info.TitleNode; n != nil; n = dom.Next(n, p.info.TitleNode) {
		if n.Type == html.TextNode {
			n.Data = ""
		}
	}
}

// decision applies the rules of structure to the model's estimates.
type decision struct {
	*Layout
	fates     []fate
	threshold float32
}

func decide(l *Layout) []fate {
	d := decision{Layout: l, fates: make([]fate, len(l.Blocks))}
	d.keepByScore()
	d.keepGroupsWhole()
	d.finishLongRuns()
	d.closeHoles()
	d.keepPlainPage()
	d.completePosts()
	d.matchHeadings()
	d.dropTitle()
	if !slices.ContainsFunc(d.fates, fate.kept) { // the rules must not leave nothing where the scores left something
		d.keepByScore()
		d.finishGroups(keptAsBest)
		d.dropTitle()
	}
	return d.fates
}

// keepByScore sets the bar by how sure the model is of the page. Keeping a block raises the
// expected F1 when its probability is above half of that F1, so doubt lowers the bar.
func (d *decision) keepByScore() {
	var peak, passed, right float32
	for i, p := range d.estimate {
		if i == d.headline || d.zones(i)&inHeading != 0 {
			continue
		}
		if !d.isSiteFurniture(i) {
			peak = max(peak, p)
		}
		if w := float32(d.Blocks[i].Weight); p >= 0.4 {
			passed, right = passed+w, right+w*p
		}
	}
	content := d.before[len(d.Blocks)].content
	usual := 0.24 + 0.28*2*right/(passed+content+1)
	if d.threshold = usual; passed < min(100, content/2) { // a short notice, a bare index
		d.threshold = min(usual, peak/2)
	}
	for i, p := range d.estimate {
		furniture := d.isSiteFurniture(i)
		switch {
		case p >= usual && (!furniture || peak >= usual || d.Blocks[i].prose() > 150):
			d.fates[i] = keptByScore
		case p >= d.threshold && !furniture:
			d.fates[i] = keptAsBest
		}
	}
}

// isSiteFurniture reports whether block i is in a menu or footer, which alone never make a page.
// A menu under the headline of the main content is an index.
func (d *decision) isSiteFurniture(i int) bool {
	z := d.zones(i)
	return z&inLandmarkFurniture != 0 && (z&inFooter != 0 || z&(inMain|inArticle) == 0 || d.headline < 0 || i < d.headline)
}

// keepGroupsWhole gives all of a table or of a list of text the fate of most of it.
func (d *decision) keepGroupsWhole() {
	d.eachGroup(func(blocks Range) {
		t := d.sum(blocks)
		d.setGroup(blocks, t.content >= d.threshold*t.weight && slices.ContainsFunc(d.fates[blocks.From:blocks.To], fate.kept))
	})
}

// eachGroup visits the outermost tables and lists of text.
func (d *decision) eachGroup(visit func(blocks Range)) {
	end := int32(0)
	for i := range d.Elements {
		e := &d.Elements[i]
		if e.blocks.From >= end && (e.node.DataAtom == atom.Table || dom.IsList(e.node) && d.isListOfText(e)) {
			end = e.blocks.To
			visit(e.blocks)
		}
	}
}

func (d *decision) setGroup(blocks Range, keep bool) {
	changed := droppedWithGroup
	if keep {
		changed = keptWithGroup
	}
	for i := blocks.From; i < blocks.To; i++ {
		if d.fates[i].kept() != keep {
			d.fates[i] = changed
		}
	}
}

// isListOfText tells a list from a layout that uses list tags, such as a thread's posts or a shop's products.
func (d *decision) isListOfText(list *Element) bool {
	items, boxes := 0, 0
	for j := list.blocks.From; j < list.blocks.To && boxes <= items+8; j++ {
		switch d.Elements[d.Blocks[j].box].node.DataAtom {
		case atom.Li, atom.P, atom.Pre, atom.Tr:
			items++
		default:
			boxes++
		}
	}
	children := 0
	for c := list.node.FirstChild; c != nil; c = c.NextSibling {
		children += int(flag(c.Type == html.ElementNode))
	}
	return boxes*4 <= items || int(list.blocks.count()) <= children
}

// dropTitle drops the blocks that only repeat the title, which is printed above the body.
func (d *decision) dropTitle() {
	_, title := wordsOf(d.info.Title)
	for i := range d.Blocks {
		if d.Blocks[i].hash == title && title != 0 && (i == d.headline || d.zones(i)&(inCode|inTable|inItem) == 0) {
			d.fates[i] = droppedAsTitle
		}
	}
}
