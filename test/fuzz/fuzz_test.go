// Package fuzz gives damaged text and binaries to the readers, and what they accept to the
// printer, the serializer and the passes. A plain "go test" runs the seeds only.
package fuzz

import (
	"strings"
	"testing"

	"github.com/spvir/spvir/internal/testkit/littest"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/textir"
)

// Each target takes an input and the seed of further damage, because Go's own mutations of
// bytes seldom leave whole tokens and words. Damage 0 is none.

func FuzzText(f *testing.F) {
	for i, text := range textSeeds(f) {
		f.Add(text, uint64(i%2))
		if m, err := read(text); err == nil && i%4 == 0 {
			text, _ = printed(textir.PrintOptions{Compact: true}, m)
			f.Add(text, uint64(i))
		}
	}
	f.Fuzz(func(t *testing.T, text string, damage uint64) {
		text = damageText(text, damage)
		if err := checkText(text); err != nil {
			t.Fatalf("%v\nfrom\n%s", err, text)
		}
	})
}

func FuzzBinary(f *testing.F) {
	for i, data := range binarySeeds(f) {
		f.Add(data, uint64(i%2))
	}
	f.Fuzz(func(t *testing.T, data []byte, damage uint64) {
		data = damageBinary(data, damage)
		if err := checkBinary(data); err != nil {
			t.Fatalf("%v\nfrom %x", err, data)
		}
	})
}

func FuzzPasses(f *testing.F) {
	for i, text := range textSeeds(f) {
		if _, err := read(text); err == nil {
			f.Add(text, uint64(i%2), uint64(i))
		}
	}
	f.Fuzz(func(t *testing.T, text string, damage, order uint64) {
		text = damageText(text, damage)
		if err := checkPasses(text, order); err != nil {
			t.Fatalf("%v\nfrom\n%s", err, text)
		}
	})
}

// textSeeds returns the chunks of all lit files, without their comments.
func textSeeds(t testing.TB) []string { return littest.Chunks(t, "../*/*.mlir") }

// binarySeeds serializes the chunks that are, or can be put in, a spirv.module.
func binarySeeds(t testing.TB) (binaries [][]byte) {
	for _, text := range textSeeds(t) {
		if !strings.Contains(text, "spirv.module") {
			text = "spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader], []> {\n" + text + "\n}"
		}
		if m, err := read(text); err == nil {
			if data, err := spvbin.Encode(m); err == nil {
				binaries = append(binaries, data)
			}
		}
	}
	return binaries
}
