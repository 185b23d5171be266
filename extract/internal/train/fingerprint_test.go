package main

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"testing"

	"webfetch/extract/internal/content"
)

func TestEveryFeatureIsANamedFloat(t *testing.T) {
	if names := featureNames(); len(names) != content.FeatureCount {
		t.Fatalf("%d float32 fields, in a row of %d", len(names), content.FeatureCount)
	}
}

func TestTheModelIsNotStale(t *testing.T) {
	model := content.Trained()
	learned, sums := []byte(model.Fingerprint()), probeSums(model)
	for f, name := range featureNames() {
		checksum, sum := binary.LittleEndian.Uint32(learned[8*f:]), float64(math.Float32frombits(binary.LittleEndian.Uint32(learned[8*f+4:])))
		// Processors round differently.
		if checksum != crc32.ChecksumIEEE([]byte(name)) || math.Abs(sum-sums[f]) > 1e-3*(1+math.Abs(sum)) {
			t.Errorf(`feature %d, %s, is not the one that the model learned; run "just train"`, f, name)
		}
	}
}

func TestTheProbesTellAllFeaturesApart(t *testing.T) {
	names, seen := featureNames(), map[float64]string{0: "nothing"}
	for f, sum := range probeSums(content.Trained()) {
		if twin, found := seen[sum]; found {
			t.Errorf("%s is the same as %s on the probes", names[f], twin)
		}
		seen[sum] = names[f]
	}
}
