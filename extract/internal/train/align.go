package main

import (
	"slices"
	"strings"

	"webfetch/extract/internal/corpus"
)

// alignment matches the words of a page with those of its labelled text, each at most once.
type alignment struct {
	words, want []string
	source      []int // for each word of the page, its place in want, or -1
	used        []bool
}

// align returns the share of each block that is in the labelled text, and the share of that text that was found.
func align(blocks, want []string) (shares []float32, found float64) {
	a := alignment{want: want, used: make([]bool, len(want))}
	starts := []int{0}
	for _, text := range blocks {
		a.words = append(a.words, corpus.Words(text)...)
		starts = append(starts, len(a.words))
	}
	a.source = slices.Repeat([]int{-1}, len(a.words))
	// Long runs first, so that a teaser or a table of contents does not take the words of the body.
	for _, length := range []int{40, 16, 8, 5} {
		a.matchRuns(length)
	}
	for _, window := range []int{0, 30, 300} {
		for i := range blocks {
			a.matchShortBlock(starts[i], starts[i+1], window)
		}
	}
	shares = make([]float32, len(blocks))
	for i := range blocks {
		matched := 0
		for _, at := range a.source[starts[i]:starts[i+1]] {
			if at >= 0 {
				matched++
			}
		}
		found += float64(matched) / float64(len(want)+1)
		if size := starts[i+1] - starts[i]; size > 0 {
			shares[i] = float32(matched) / float32(size)
		} else if i > 0 {
			shares[i] = shares[i-1]
		}
	}
	return shares, found
}

func (a *alignment) matchRuns(length int) {
	places := map[string][]int{}
	for j := 0; j+length <= len(a.want); j++ {
		if !a.used[j] && !a.used[j+length-1] {
			key := strings.Join(a.want[j:j+length], " ")
			places[key] = append(places[key], j)
		}
	}
	for i := 0; i+length <= len(a.words); i++ {
		if a.source[i] >= 0 {
			continue
		}
		for _, j := range places[strings.Join(a.words[i:i+length], " ")] {
			if run := a.common(i, j); run >= length {
				a.take(i, j, run)
				break
			}
		}
	}
}

// matchShortBlock looks for a whole block in the labelled text near where its neighbours matched.
func (a *alignment) matchShortBlock(from, to, window int) {
	if from == to || to-from > 8 || slices.Max(a.source[from:to]) >= 0 {
		return
	}
	for distance := range window/3 + 1 {
		var guesses []int
		if i := from - 1 - distance; i >= 0 && a.source[i] >= 0 {
			guesses = append(guesses, a.source[i]+1)
		}
		if i := to + distance; i < len(a.words) && a.source[i] >= 0 {
			guesses = append(guesses, a.source[i]-(to-from))
		}
		for _, guess := range guesses {
			for j := max(0, guess-window/10); j <= guess+window/10; j++ {
				if a.common(from, j) >= to-from {
					a.take(from, j, to-from)
					return
				}
			}
		}
		if len(guesses) > 0 && distance > 3 {
			return
		}
	}
}

func (a *alignment) common(i, j int) int {
	n := 0
	for i+n < len(a.words) && j+n < len(a.want) && a.canMatch(i+n, j+n) {
		n++
	}
	return n
}

func (a *alignment) canMatch(i, j int) bool {
	return a.source[i] < 0 && !a.used[j] && a.words[i] == a.want[j]
}

func (a *alignment) take(i, j, length int) {
	for n := range length {
		a.source[i+n] = j + n
		a.used[j+n] = true
	}
}
