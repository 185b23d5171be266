package style

import "strings"

// layer is a cascade layer. Its own rules outrank those of the layers inside it.
type layer struct {
	inner []*layer
	named map[string]*layer
	rank  uint16
}

// maxLayers is what a rank has room for.
const maxLayers = 1 << 12

// enter returns the layer with a dotted name, and makes it if it is new. Each "" is a layer of its own.
func (l *layer) enter(path string, b *budget) *layer {
	for _, part := range strings.SplitN(path, ".", maxNesting) {
		inner := l.named[part]
		if inner == nil || part == "" {
			b.spend(stepsPerLayer)
			inner = l.addInner(part)
		}
		l = inner
	}
	return l
}

func (l *layer) addInner(name string) *layer {
	if l.named == nil {
		l.named = map[string]*layer{}
	}
	inner := &layer{}
	l.inner = append(l.inner, inner)
	l.named[name] = inner
	return inner
}

// number ranks l and the layers in it from next on, and returns the next free rank.
func (l *layer) number(next uint16) uint16 {
	for _, inner := range l.inner {
		next = inner.number(next)
	}
	l.rank = next
	return next + 1
}
