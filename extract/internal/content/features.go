package content

import "unsafe"

// Features is the table of all that the trees know of a block. They know a feature by its position,
// so any change here needs a new model; the model's fingerprint tells when it is stale.
// Unless a name says otherwise, an amount is a weight of text and a share is of weight.
// "Content" is text times its estimate by the linear model.
type Features struct {
	own      ownFeatures
	in       zoneFeatures
	peers    peerFeatures
	record   recordFeatures
	section  sectionFeatures
	position positionFeatures
	headline headlineFeatures
	lead     leadFeatures
	ancestor [4]ancestorFeatures // the enclosing elements that each hold more than the last
	page     pageFeatures
}

// FeatureCount is the length of a row.
const FeatureCount = int(unsafe.Sizeof(Features{}) / 4)

// Row returns the features in order. Every field of Features is a float32, which a test checks.
func (f *Features) Row() *[FeatureCount]float32 { return (*[FeatureCount]float32)(unsafe.Pointer(f)) }

type (
	ownFeatures struct {
		estimate, byNames, byWords, inside, namesOverLead float32
		estimateBefore, estimateAfter                     float32
		weight, linked, ending, headingLevel              float32
		echoed, repeated, inDescription                   float32
		price, date, name, state, caption                 float32
		pricesSinceHeadline                               float32
	}
	zoneFeatures struct {
		nav, footer, aside, main, form, comment, overlay float32
		promotion, landmark, table, quote, code          float32
	}
	peerFeatures struct {
		count, ofPage, linked, content, ofContent, onTopic, copied, perRecord float32
	}
	// All but blocks describe the record's family.
	recordFeatures struct {
		blocks, count, ofContent, signed, priced, fromHeadline float32
	}
	sectionFeatures struct {
		weight, content, linked, headingWords float32
	}
	positionFeatures struct {
		byProse, byContent, inCore, ahead, between float32
	}
	// What lies between the headline and the block, and in the smallest element that holds both.
	headlineFeatures struct {
		prose, linked, articleKinship                                 float32
		sharedProse, sharedWeight, sharedContent, sharedDepthOverLead float32
	}
	// The same for the lead. Teasers and comments read like content, but clutter parts them from it.
	leadFeatures struct {
		teasers, arePeers, articleKinship                float32
		sharedLinked, sharedTeasers, leadDepth, ownDepth float32
		estimate, peerContent, proseAround               float32
	}
	ancestorFeatures struct {
		content, linked, words, ofProse float32
	}
	pageFeatures struct {
		weight, prose, content, contentOfProse, peak, code, local float32
		inCore, coreWeight, prices, postedProse                   float32
		described, dated, article, product, thread, lastSegment   float32
	}
)
