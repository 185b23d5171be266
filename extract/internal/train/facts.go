package main

import (
	"slices"
	"strings"

	"webfetch/extract/internal/content"
	"webfetch/extract/internal/dom"
)

// Most sets were labelled for building text corpora, and leave out the prices, names, dates and scores
// that a reader needs. This file says what their silence on a block means.
type silence uint8

const (
	meansClutter silence = iota
	meansLittle          // other labels must decide
	meansEither          // it should go or stay with what is around it
	meansWanted
)

const (
	// eitherTarget leaves a block's fate to the rule of cost: an article's bar is above it, and other pages' below.
	eitherTarget = 0.4
	littleShare  = 0.15
	// A product's own price is one of the first after its headline, and close to it.
	ownPrices, ownPriceReach = 2, 15
	// The weights of a score, of a byline, of the longest line that is not running text, and of a long caption.
	scoreWeight, bylineWeight, lineWeight, captionWeight = 12, 60, 100, 250
)

// addFacts corrects the labels of a set that has only the text.
func (e *example) addFacts() {
	for i, meaning := range e.silences() {
		switch meaning {
		case meansLittle:
			e.cost[i] *= littleShare
		case meansEither:
			e.target[i] = eitherTarget
		case meansWanted:
			e.want(i, factWorth)
		}
	}
}

func (e *example) kind() string { return strings.TrimPrefix(e.page.Internal.Type.Primary, "zh-") }

// silences returns what it means, for each block, that it is not labelled.
func (e *example) silences() []silence {
	isProduct := e.kind() == "product"
	isList := e.kind() == "collection" || e.kind() == "listing"
	v := content.NewModel(nil, nil).Weigh(e.Layout)
	meanings := make([]silence, len(e.Blocks))
	prices := 0
	for i := range e.All().To {
		isNear := e.Headline >= 0 && i > e.Headline && i < e.Headline+ownPriceReach
		isOwnPrice := isNear && e.Blocks[i].Facts&content.Price != 0 && prices < ownPrices
		describesGoods := isProduct && e.IsData(i) || isList && v.IsInOffer(i)
		switch {
		case isProduct && isOwnPrice:
			meanings[i] = meansWanted
			prices++
		case e.target[i] > 0.5:
		case i > e.Headline && describesGoods:
			meanings[i] = meansLittle
		default:
			if meaning := e.silenceOn(i); meaning != meansClutter && e.standsWithContent(i) {
				meanings[i] = meaning
			}
		}
	}
	return meanings
}

// silenceOn says what it means that block i is not labelled, if it stands with text that is.
func (e *example) silenceOn(i int32) silence {
	b := &e.Blocks[i]
	isPlain := b.Facts == 0 && !b.IsLink()
	switch kind := e.kind(); {
	case e.SaysWhatIsShown(i):
		return meansWanted
	case b.Facts&content.Caption != 0: // a credit
		return meansClutter
	case kind == "article":
		return silenceInArticle(b)
	case kind == "forum" && e.IsQuoted(i):
		return meansLittle
	case kind == "documentation" && isPlain && b.Weight <= lineWeight:
		return meansEither
	case b.Facts == 0:
		return meansClutter
	case kind == "forum" && (b.Facts&content.State == 0 || b.Weight >= scoreWeight):
		return meansLittle // the set of threads tells a post's date from the day that its author joined
	case kind == "forum" || b.Facts&content.Price != 0:
		return meansWanted
	}
	return meansEither
}

func silenceInArticle(b *content.Block) silence {
	isPlain := b.Facts == 0 && !b.IsLink()
	mayBeCaption := b.AfterImage && b.Weight > scoreWeight && b.Weight < captionWeight
	switch {
	case b.Facts&(content.Name|content.Date|content.Attachment) != 0 && b.Weight < bylineWeight:
		return meansEither
	case isPlain && mayBeCaption:
		return meansLittle
	}
	return meansClutter
}

// standsWithContent reports whether the nearest text around block i is labelled as content.
func (e *example) standsWithContent(i int32) bool {
	const linkedHeadline, leastWanted = 25, 1.0 / 3
	for at := e.Around(i); at != 0; at = e.Elements[at].Wider {
		var wanted, all float32
		blocks := e.Elements[at].Blocks
		for j := blocks.From; j < blocks.To; j++ {
			b := &e.Blocks[j]
			isText := b.Facts == 0 && (b.Weight > bylineWeight || b.Weight > linkedHeadline && b.IsLink())
			wanted += float32(b.Weight) * e.target[j]
			if j != e.Headline && !e.IsQuoted(j) && (e.target[j] > 0 || isText) {
				all += float32(b.Weight)
			}
		}
		if all > 0 {
			return wanted > leastWanted*all
		}
		if blocks.Contains(e.Headline) {
			return true
		}
	}
	return false
}

// rejectTeasers corrects the labels that keep a pointer to another story, as many do.
func (e *example) rejectTeasers() {
	const emphasis = 3 // they are few
	for i, text := range e.texts {
		if e.Blocks[i].IsLink() && opensAsPointer(text) {
			e.target[i] = 0
			e.cost[i] *= emphasis
		}
	}
}

func opensAsPointer(text string) bool {
	opening, _, found := strings.Cut(strings.ReplaceAll(text, "：", ":"), ":")
	return found && slices.Contains([]string{
		"readmore", "readalso", "alsoread", "related", "readnext", "dontmiss", "mustread", "recommended",
		"youmayalsolike", "lesensieauch", "lesensiemehr", "mehrzumthema", "auchinteressant", "àlireaussi", "lireaussi",
		"leatambién", "teinteresa", "leggianche", "leiatambém", "bacajuga", "czytajteż", "читайтетакже",
		"相关阅读", "推荐阅读", "延伸阅读", "関連記事",
	}, dom.Fold(opening))
}
