package content

import (
	_ "embed"
	"encoding/binary"
	"math"
)

//go:embed model.bin
var trained string

// Trained returns the model that ships with webfetch.
func Trained() Model { return Model(trained) }

// Model is a vocabulary, a fingerprint and a forest, laid out to be used where they lie, with no parsing:
//
//	Slots × (check byte, four int8 weights)
//	FingerprintSize bytes, by which a test tells that the features are no longer those that it learned
//	for each tree: 64 feature bytes, 64 int32 thresholds (node n has children 2n and 2n+1), 64 int16 leaves
type Model string

// The shape of a model.
const (
	Slots           = 1 << 15
	Depth           = 6
	FingerprintSize = 8 * FeatureCount

	leaves         = 1 << Depth
	slotSize       = 1 + len(Weights{})
	vocabularySize = Slots * slotSize
	treeSize       = leaves * (1 + 4 + 2)
	weightUnit     = 1.0 / 48
	leafUnit       = 1.0 / 8192
)

// Slot returns where a token lives in the vocabulary.
func Slot(token uint32) int { return int(token * golden >> 17) }

func (m Model) weights(token uint32) Weights {
	slot := m[Slot(token)*slotSize:][:slotSize]
	if slot[0] != byte(token) {
		return Weights{}
	}
	return Weights{float32(int8(slot[1])) * weightUnit, float32(int8(slot[2])) * weightUnit, float32(int8(slot[3])) * weightUnit, float32(int8(slot[4])) * weightUnit}
}

// Tree is a complete binary tree. A row goes right where its feature is above the threshold.
type Tree struct {
	Feature   [leaves]uint8
	Threshold [leaves]float32
	Leaf      [leaves]float32
}

// NewModel lays out a forest, and a vocabulary whose tokens each have a slot to themselves.
func NewModel(vocabulary map[uint32]Weights, forest []Tree) Model {
	out := make([]byte, vocabularySize+FingerprintSize)
	for token, weights := range vocabulary {
		slot := out[Slot(token)*slotSize:]
		slot[0] = byte(token)
		for i, w := range weights {
			slot[1+i] = byte(int8(quantise(w/weightUnit, math.MaxInt8)))
		}
	}
	for i := range forest {
		out = append(out, forest[i].Feature[:]...)
		for _, threshold := range forest[i].Threshold {
			out = binary.LittleEndian.AppendUint32(out, uint32(keyOf(threshold)))
		}
		for _, leaf := range forest[i].Leaf {
			out = binary.LittleEndian.AppendUint16(out, uint16(int16(quantise(leaf/leafUnit, math.MaxInt16))))
		}
	}
	return Model(out)
}

func quantise(x float32, limit float64) float64 {
	return max(-limit, min(limit, math.Round(float64(x))))
}

// Fingerprint returns the bytes that WithFingerprint was given.
func (m Model) Fingerprint() string { return string(m[vocabularySize:][:FingerprintSize]) }

// WithFingerprint returns the model with FingerprintSize bytes that say what its features were.
func (m Model) WithFingerprint(fingerprint string) Model {
	return m[:vocabularySize] + Model(fingerprint) + Model(m.forest())
}

// Weigh gathers the evidence on a page under the model's vocabulary.
func (m Model) Weigh(l *Layout) *Evidence { return newEvidence(l, l.LinearScores(m.weights)) }

func (m Model) forest() forest { return forest(m[vocabularySize+FingerprintSize:]) }
