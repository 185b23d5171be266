package main

import "webfetch/extract/internal/content"

const innerFolds = 4

// fit trains the trees on linear scores from vocabularies that had not seen the page's site, since
// that is what they will be given in use.
func fit(examples []*example) content.Model {
	evidence := make([]*content.Evidence, len(examples))
	for fold := range innerFolds {
		isHeld := func(e *example) bool { return e.page.Fold("inner", innerFolds) == fold }
		_, rest := partition(examples, isHeld)
		unseen := content.NewModel(fitVocabulary(rest), nil)
		for i, e := range examples {
			if isHeld(e) {
				evidence[i] = unseen.Weigh(e.Layout)
			}
		}
	}
	return content.NewModel(fitVocabulary(examples), fitForest(tabulate(examples, evidence)))
}
