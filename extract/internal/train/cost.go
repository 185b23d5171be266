package main

import (
	"math"

	"webfetch/extract/internal/content"
)

// holePenalty is the one preference that fitting cannot supply. Beside its F1, a page is charged this
// times the square of the share that it lost, so that one hole counts for more than many spare lines.
const holePenalty = 2

// estimated is an example with the estimates of a model that has not seen its site.
type estimated struct {
	*example
	evidence  *content.Evidence
	estimates []float32
}

// fitCost searches for the cost with the least loss, one number at a time and by ever smaller factors.
func fitCost(pages []estimated) content.Cost {
	const leastGain = 0.005 // the loss is flat near its least, and a smaller gain is one or two pages' luck
	cost := content.Cost{Bar: 0.2, Article: 10, Fact: 3, Halfway: 200}
	least := totalLoss(pages, cost)
	for _, factor := range [...]float32{2, 2, math.Sqrt2, 1.15} {
		for _, number := range [...]*float32{&cost.Bar, &cost.Article, &cost.Fact, &cost.Halfway} {
			start := *number
			best := start
			for _, tried := range [...]float32{start * factor, start / factor} {
				*number = tried
				if loss := totalLoss(pages, cost); loss < least*(1-leastGain) {
					least = loss
					best = tried
					break
				}
			}
			*number = best
		}
	}
	return cost
}

func totalLoss(pages []estimated, cost content.Cost) float64 {
	var total float64
	for _, page := range pages {
		total += page.loss(page.evidence.Kept(page.estimates, cost))
	}
	return total
}

// loss is what keeping those blocks falls short of a perfect F1, plus the penalty for a hole.
func (e *example) loss(kept []bool) float64 {
	var found, lost, spare float64
	for i, cost := range e.cost {
		wanted := float64(cost * e.target[i])
		if kept[i] {
			found += wanted
			spare += float64(cost) - wanted
		} else {
			lost += wanted
		}
	}
	// Labels that cover only a few blocks cannot tell a hole, so a page counts as at least this much.
	const leastWhole = 0.5
	whole := max(leastWhole, found+lost)
	share := lost / whole
	return (lost+spare)/(2*whole-lost+spare) + holePenalty*share*share
}
