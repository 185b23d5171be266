package content

import (
	"context"
	_ "embed"
	"encoding/binary"
	"math"
)

//go:embed model.bin
var trained string

// Trained returns the model that ships with webfetch.
func Trained() Model { return Model(trained) }

// Model is a vocabulary, a fingerprint, a cost and a forest, laid out to be used where they lie, with no parsing:
//
//	Buckets × (check byte, four int8 weights)
//	FingerprintSize bytes, by which a test tells that the features are no longer those that it learned
//	the four float32 of a Cost
//	for each tree: 64 feature bytes, 64 int32 thresholds (node n has children 2n and 2n+1), 64 int16 leaves
type Model string

// The shape of a model.
const (
	Buckets         = 1 << bucketBits
	Depth           = 6
	FingerprintSize = 8 * FeatureCount

	bucketBits     = 15
	bucketSize     = 1 + len(Weights{})
	vocabularySize = Buckets * bucketSize

	costAt   = vocabularySize + FingerprintSize
	forestAt = costAt + 4*4

	leaves       = 1 << Depth
	thresholdsAt = leaves
	leavesAt     = thresholdsAt + 4*leaves
	treeSize     = leavesAt + 2*leaves

	// Weights and leaves are stored as whole numbers of these steps.
	weightStep = 1.0 / 48
	leafStep   = 1.0 / 8192
)

// Bucket returns where a token lives in the vocabulary.
func Bucket(token uint32) int { return int(token * golden >> (32 - bucketBits)) }

func (m Model) weights(token uint32) Weights {
	bucket := m[Bucket(token)*bucketSize:][:bucketSize]
	if bucket[0] != byte(token) {
		return Weights{}
	}
	weight := func(stored byte) float32 { return float32(int8(stored)) * weightStep }
	return Weights{weight(bucket[1]), weight(bucket[2]), weight(bucket[3]), weight(bucket[4])}
}

// Tree is a complete binary tree. A row goes right where its feature is above the threshold.
type Tree struct {
	Feature   [leaves]uint8
	Threshold [leaves]float32
	Leaf      [leaves]float32
}

// NewModel lays out a forest, and a vocabulary whose tokens each have a bucket to themselves.
// It has no fingerprint or cost yet.
func NewModel(vocabulary map[uint32]Weights, forest []Tree) Model {
	out := make([]byte, forestAt)
	for token, weights := range vocabulary {
		bucket := out[Bucket(token)*bucketSize:]
		bucket[0] = byte(token)
		for i, w := range weights {
			bucket[1+i] = byte(int8(quantise(w/weightStep, math.MaxInt8)))
		}
	}
	for i := range forest {
		out = forest[i].appendTo(out)
	}
	return Model(out)
}

func (t *Tree) appendTo(out []byte) []byte {
	out = append(out, t.Feature[:]...)
	for _, threshold := range t.Threshold {
		out = binary.LittleEndian.AppendUint32(out, uint32(keyOf(threshold)))
	}
	for _, leaf := range t.Leaf {
		out = binary.LittleEndian.AppendUint16(out, uint16(int16(quantise(leaf/leafStep, math.MaxInt16))))
	}
	return out
}

func quantise(x float32, limit float64) float64 {
	return max(-limit, min(limit, math.Round(float64(x))))
}

// Fingerprint returns the bytes that WithFingerprint was given.
func (m Model) Fingerprint() string { return string(m[vocabularySize:][:FingerprintSize]) }

// WithFingerprint returns the model with FingerprintSize bytes that say what its features were.
func (m Model) WithFingerprint(fingerprint string) Model {
	return m[:vocabularySize] + Model(fingerprint) + m[costAt:]
}

// Cost returns what WithCost was given.
func (m Model) Cost() Cost {
	number := func(n int) float32 {
		return math.Float32frombits(binary.LittleEndian.Uint32([]byte(m[costAt+4*n:][:4])))
	}
	return Cost{Bar: number(0), Article: number(1), Fact: number(2), Halfway: number(3)}
}

// WithCost returns the model with the numbers of its rule of cost.
func (m Model) WithCost(c Cost) Model {
	var stored []byte
	for _, number := range [...]float32{c.Bar, c.Article, c.Fact, c.Halfway} {
		stored = binary.LittleEndian.AppendUint32(stored, math.Float32bits(number))
	}
	return m[:costAt] + Model(stored) + m[forestAt:]
}

// Estimate returns how likely a reader is to want each block. It stops early, with any result, once ctx is done.
func (m Model) Estimate(ctx context.Context, v *Evidence) []float32 {
	return m.forest().predict(ctx, v)
}

// Weigh gathers the evidence on a page under the model's vocabulary.
func (m Model) Weigh(l *Layout) *Evidence { return newEvidence(l, l.LinearScores(m.weights)) }

func (m Model) forest() forest { return forest(m[forestAt:]) }
