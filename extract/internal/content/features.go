package content

import "unsafe"

// Features is the table of all that the trees know of a block. They know a feature by its position,
// so any change here needs a new model; the model's fingerprint tells when it is stale.
// Unless a name says otherwise, an amount is a weight of text and a share is of weight.
type Features struct {
	own       ownFeatures
	in        zoneFeatures
	peers     peerFeatures
	record    recordFeatures
	section   sectionFeatures
	position  positionFeatures
	headline  headlineFeatures
	lead      leadFeatures
	neighbour [2]neighbourFeatures // the block before, and the block after
	ancestor  [4]ancestorFeatures  // the enclosing elements that each hold more than the last
	page      pageFeatures
}

// FeatureCount is the length of a row.
const FeatureCount = int(unsafe.Sizeof(Features{}) / 4)

// Row returns the features in order. Every field of Features is a float32, which a test checks.
func (f *Features) Row() *[FeatureCount]float32 { return (*[FeatureCount]float32)(unsafe.Pointer(f)) }

type (
	ownFeatures struct {
		estimate, byNames, byWords, inside, namesOverLead             float32
		weight, linked, local, offsite, links, bold, italic, code     float32
		stops, commas, digits, capitals, symbols, ending, fragmented  float32
		inTitle, inDescription, onTopic, stated                       float32
		copies, repeated, echoed, afterImage                          float32
		price, date, name, state, attachment, caption                 float32
		headingLevel, paragraph, item, boxBlocks, boxImages, boxNames float32
		depthInCore, pricesSinceHeadline, commentsBefore              float32
	}
	zoneFeatures struct {
		nav, header, footer, aside, main, article, form, figure, comment, overlay, promotion float32
		callout, foldable, card, landmark, item, term, table, quote, code                    float32
	}
	peerFeatures struct {
		count, meanWeight, ofPage, linked, content, ofContent, teasers, onTopic, copied, perRecord float32
	}
	recordFeatures struct {
		// The record's family.
		count, meanWeight, linked, prose, ofProse, content, ofContent, teasers float32
		signed, priced, teased, fromHeadline, holdsHeadline                    float32

		// The record itself.
		blocks, images, ownContent, proseBefore, proseAfter float32
	}
	sectionFeatures struct {
		weight, content, linked, prose, teasers, onTopic, headingWords, headingInside, headingEstimate, offset float32
	}
	positionFeatures struct {
		byWeight, byProse, byContent, contentBefore, contentAfter, fromCore, fromRun, inCore float32
		behind, ahead, farBehind, farAhead, between                                          float32
	}
	// What lies between the headline and the block, and in the smallest element that holds both.
	headlineFeatures struct {
		blocks, prose, linked, rivals                                                 float32
		sharedProse, sharedWeight, sharedContent, sharedDepthOverLead, articleKinship float32
	}
	// The same for the start of the content. Teasers and comments read like content, but clutter parts them from it.
	leadFeatures struct {
		blocks, clutter, content, teasers, headings, arePeers, recordKinship, articleKinship float32
		sharedContent, sharedLinked, sharedTeasers, leadDepth, ownDepth                      float32
		estimate, peerContent, proseAround                                                   float32
	}
	neighbourFeatures struct{ estimate, inside, weight, linked, arePeers, heading, depth float32 }
	ancestorFeatures  struct {
		content, linked, prose, names, words, inside                             float32
		ofProse, ofContent, meanWeight, onTopic, teasers, blocks, images, offset float32
	}
	pageFeatures struct {
		weight, prose, content, linked, contentOfProse, peak, commented, inMain, code, local, inCore, coreWeight float32
		prices, posts, postedProse, described, dated, article, product, thread, listing, lastSegment             float32
	}
)
