package content

import "slices"

// fate is what becomes of a block, and why.
type fate uint8

const (
	droppedByCost fate = iota
	droppedWithSubject
	droppedAsTitle
	droppedAsCopy
	droppedAsCredit
	keptByCost
	keptWithSubject
	keptAsMainList
	keptAsSideFact
)

func (f fate) kept() bool { return f >= keptByCost }

func (f fate) String() string {
	return [...]string{
		"drop cost", "drop with-subject", "drop title", "drop copy", "drop credit",
		"keep cost", "keep with-subject", "keep main-list", "keep side-fact",
	}[f]
}

// decision settles the fate of each block.
type decision struct {
	*Evidence
	cost     Cost
	wanted   []float32 // how likely a reader is to want each block
	length   []float32 // the weight by which each is judged
	bar      float32   // what the page asks of a block once an answer is full
	storyEnd int32     // where the text of a story ends; on any other page, the last block does
	fates    []fate
}

// decide changes wanted.
//
// The "Worth" in a rule's comment is what is lost when that rule alone is switched off.
// docs/selection.md has the method.
func decide(v *Evidence, wanted []float32, cost Cost) *decision {
	d := &decision{Evidence: v, cost: cost, wanted: wanted, fates: make([]fate, len(v.Blocks))}
	d.length = make([]float32, len(v.Blocks))
	for i := range d.length {
		d.length[i] = float32(v.Blocks[i].Weight)
	}
	d.levelRecords()
	d.levelWholes()
	d.trustMarkup()
	d.applyCost()

	// The guarantees. Labels and headings come after all that can keep or drop their subjects.
	d.dropTitle()
	d.keepMainList()
	d.keepOwnLists()
	d.keepPairs()
	d.keepHead()
	d.keepNotices()
	d.attachLists()
	d.attachCaptions()
	d.attachDocuments()
	d.attachTitles()
	d.attachLabels()
	d.dropCopies()
	d.dropSecondArticle()
	d.attachHeadings()
	return d
}

// trustMarkup overrules the estimates where the page itself says what a block is.
// Worth: 4 fixtures; the rule on dialogs, 0.001 of F1 on wcxb.
func (d *decision) trustMarkup() {
	isOfPointers := d.zones(d.lead)&inPointers != 0 // then they may be what the page is for
	const inFooterDialog = inFooter | inOverlay     // such as the terms of use, which read like any long text
	isOfDialog := d.Headline >= 0 && d.zones(d.Headline)&inFooterDialog == inFooterDialog
	for i := range d.All().To {
		switch zones := d.zones(i); {
		case zones&inData != 0:
			d.wanted[i] = 1
		case zones&(inPointers|inCaption) == inPointers && !isOfPointers:
			d.wanted[i] = 0
		case zones&inFooterDialog == inFooterDialog && !isOfDialog:
			d.wanted[i] = 0
		}
	}
}

// Kept reports which blocks would be kept at a cost, given their estimates. It is for the trainer.
func (v *Evidence) Kept(estimates []float32, cost Cost) []bool {
	kept := make([]bool, len(estimates))
	for i, f := range decide(v, slices.Clone(estimates), cost).fates {
		kept[i] = f.kept()
	}
	return kept
}

// keep takes block i after all, if only its cost stood against it.
func (d *decision) keep(i int32, why fate) {
	if d.fates[i] == droppedByCost {
		d.fates[i] = why
	}
}

// isLikely reports whether a reader more probably wants block i than not.
func (d *decision) isLikely(i int32) bool { return d.wanted[i] >= 0.5 }

// tally counts blocks: tally[i] is how many there are before block i.
type tally []int32

func (t tally) within(r Range) int32 { return t[r.To] - t[r.From] }

func (d *decision) count(counts func(block int32) bool) tally {
	t := make(tally, len(d.Blocks)+1)
	for i := range d.All().To {
		t[i+1] = t[i] + int32(flag(counts(i)))
	}
	return t
}
