package style

// budget is the steps that a page has left. A step is one test of a selector, or one element that is passed.
// Whatever is kept costs steps too, so the budget bounds memory as well as time.
type budget struct{ steps int }

const (
	// pageSteps are four times what the heaviest real pages take.
	pageSteps = 8_000_000

	// stepsPerSelector is paid for each selector that is kept or compiled.
	stepsPerSelector = 50
	// stepsPerRule is paid for each rule or condition that is kept, and allows some 30,000 of them.
	stepsPerRule = 200
	// stepsPerDeclaration is paid for each declaration that a rule keeps.
	stepsPerDeclaration = 20
	// stepsPerLayer keeps the layers fewer than maxLayers.
	stepsPerLayer = 2000
	// stepsPerByte is paid for compiling a selector or a condition, which takes up to 50 bytes of memory a byte.
	stepsPerByte = 16
	// stepsPerAncestor is paid for asking what one ancestor paints.
	stepsPerAncestor = 24
	// bytesPerStep of an attribute are compared for one step.
	bytesPerStep = 64
)

func (b *budget) spend(steps int) { b.steps = max(b.steps-steps, 0) }

// exhaust gives up on CSS that is past a limit.
func (b *budget) exhaust() { b.steps = 0 }

func (b *budget) isSpent() bool { return b.steps == 0 }
