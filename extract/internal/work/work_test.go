package work

import (
	"context"
	"testing"

	"webfetch/extract/internal/dom"
)

func TestABudgetRunsOutSoonAfterTheCallEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	b := NewBudget(ctx)
	if !b.Spend(stepsPerCheck) {
		t.Error("it ran out while the call went on")
	}
	cancel()
	if !b.Spend(1) {
		t.Error("it took the context's lock for a single step")
	}
	if b.Spend(stepsPerCheck) {
		t.Error("it went on")
	}
}

func TestNothingIsGoneThroughWithNoStepsLeft(t *testing.T) {
	b := NewBudget(t.Context())
	b.Spend(MaxSteps)
	if b.SpendOn(dom.NewText("a")) || b.steps > MaxSteps {
		t.Errorf("%d steps are spent", b.steps)
	}
}

func TestOnlyRefusedContentIsLost(t *testing.T) {
	b := NewBudget(t.Context())
	if !b.AddContent(MaxAddedNodes) || b.AddNodes(1) || b.LostContent() {
		t.Error("content was lost before any was refused")
	}
	if b.AddContent(1) || !b.LostContent() {
		t.Error("content was refused in silence")
	}
}
