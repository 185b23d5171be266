package main

import (
	"context"
	"embed"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"reflect"

	"webfetch/extract"
	"webfetch/extract/internal/content"
	"webfetch/extract/internal/engine"
)

// The probes are pages that between them give each feature values of its own.
//
//go:embed probes/*.html
var probes embed.FS

// featureNames returns the name of each position in a row, such as "ancestor[1].linked".
func featureNames() (names []string) {
	var list func(t reflect.Type, name string)
	list = func(t reflect.Type, name string) {
		switch t.Kind() {
		case reflect.Struct:
			for field := range t.Fields() {
				list(field.Type, name+"."+field.Name)
			}
		case reflect.Array:
			for i := range t.Len() {
				list(t.Elem(), fmt.Sprintf("%s[%d]", name, i))
			}
		case reflect.Float32:
			names = append(names, name[1:])
		}
	}
	list(reflect.TypeFor[content.Features](), "")
	return names
}

// probeSums adds up each feature over the blocks of the probes, each block with a factor of its own.
// It changes when a feature does, or a pass before it.
func probeSums(model content.Model) (sums [content.FeatureCount]float64) {
	files, _ := probes.ReadDir("probes")
	factor := 1.0
	for _, file := range files {
		page, _ := probes.ReadFile("probes/" + file.Name())
		var c capture
		// The capture selects nothing, so this always ends in ErrNoContent.
		_, _ = extract.Extract(engine.With(context.Background(), &c), extract.Source{Body: page})
		v := model.Weigh(c.layout)
		var features content.Features
		for i := range v.All().To {
			v.Describe(&features, i)
			for f, value := range features.Row() {
				sums[f] += factor * math.Asinh(float64(value))
			}
			factor += 0.1
		}
	}
	return sums
}

// fingerprint records, for each feature, a checksum of its name and its sum on the probes.
func fingerprint(model content.Model) string {
	var out []byte
	sums := probeSums(model)
	for f, name := range featureNames() {
		out = binary.LittleEndian.AppendUint32(out, crc32.ChecksumIEEE([]byte(name)))
		out = binary.LittleEndian.AppendUint32(out, math.Float32bits(float32(sums[f])))
	}
	return string(out)
}
