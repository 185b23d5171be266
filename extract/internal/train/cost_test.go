package main

import "testing"

func TestAHoleCostsMoreThanTheSameLossSpreadOverPages(t *testing.T) {
	e := &example{target: []float32{1, 1, 1, 1, 0}, cost: []float32{0.25, 0.25, 0.25, 0.25, 0.25}}
	perfect := e.loss([]bool{true, true, true, true, false})
	spare := e.loss([]bool{true, true, true, true, true})
	gap := e.loss([]bool{true, true, true, false, false})
	hole := e.loss([]bool{true, true, false, false, false})
	if perfect != 0 || spare <= 0 || gap <= spare || hole <= 2*gap {
		t.Errorf("losses of %v, %v, %v and %v", perfect, spare, gap, hole)
	}
}
