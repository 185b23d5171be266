package literal

import "slices"

const (
	// maxValues is some 20 MiB on 386. A megabyte of real data has about 40,000.
	maxValues = 400_000
	// maxBytes lets the largest page be read, and then again where its data is packed in strings.
	maxBytes = 12 << 20
	// maxDepth bounds the depth of every tree, so that a walk may recurse.
	maxDepth = 200
)

// budget counts the work of one call of Read.
type budget struct {
	values, bytes int
	spare         []Value // allocated together
}

func (b *budget) isSpent() bool { return b.values > maxValues || b.bytes > maxBytes }

func (b *budget) newValue(kind Kind, text string) *Value {
	const perAllocation = 128
	if len(b.spare) == 0 {
		b.spare = make([]Value, perAllocation)
	}
	v := &b.spare[0]
	b.spare = b.spare[1:]
	b.values++
	v.Kind, v.Text = kind, text
	return v
}

// Read returns a tree for each source that holds any value. A source is a script, or the value of an attribute.
// It is not whole if the budget ran out.
func Read(sources []string) (roots []*Value, whole bool) {
	var b budget
	var stream flight
	for _, source := range sources {
		if IsFlight(source) {
			stream.add(b.parse(source, 0))
			continue
		}
		roots = append(roots, b.parse(decoded(source), 0))
	}
	if rows := b.readFlight(stream.String()); rows != nil {
		roots = append(roots, rows)
	}
	for _, root := range roots {
		b.unpack(root, 0)
	}
	roots = slices.DeleteFunc(roots, func(root *Value) bool { return len(root.Items) == 0 })
	return roots, !b.isSpent()
}
