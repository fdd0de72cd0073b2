package validator_test

import (
	"bytes"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator"
	"github.com/spvir/spvir/internal/validator/env"
	"github.com/spvir/spvir/internal/validator/ruletest"
)

// eachCase visits the modules of all families' tests.
func eachCase(t testing.TB, visit func(name string, options env.Options, words []uint32)) {
	files, _ := filepath.Glob("rules/*/testdata/*.cases")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, c := range ruletest.Load(t, files...) {
		options, program, err := c.Build()
		if err != nil {
			t.Fatalf("%s: %v", c.Name, err)
		}
		visit(c.Name, options, program.Words)
	}
}

// judge validates any bytes: that must end, and each finding must say what and where.
func judge(t *testing.T, name string, data []byte, options env.Options) {
	for _, found := range validator.Binary(name, data, options) {
		if found.Message == "" || found.Source == nil || strings.Contains(found.Message, "%!") && !bytes.Contains(data, []byte("%")) {
			t.Errorf("%s: a malformed finding: %v", name, found)
		}
	}
}

func FuzzValidate(f *testing.F) {
	eachCase(f, func(_ string, options env.Options, words []uint32) {
		f.Add(stream.AppendBytes(nil, words), uint8(options.Env))
	})
	f.Fuzz(func(t *testing.T, data []byte, environment uint8) {
		judge(t, "fuzz", data, env.Options{Env: env.Env(environment) % (env.OpenGL4_5 + 1)})
	})
}

// TestDamagedCases puts other ids in operands, which mostly keeps a module in good form, and so reaches the rules.
func TestDamagedCases(t *testing.T) {
	const mutants = 8
	random := rand.New(rand.NewPCG(15, 1))
	eachCase(t, func(name string, options env.Options, words []uint32) {
		for range mutants {
			damaged, bound := slices.Clone(words), words[stream.BoundWord]
			for changes := 1 + random.IntN(2); changes > 0; changes-- {
				// The later part has the types and the code.
				if at := len(words) - 1 - random.IntN((len(words)-stream.HeaderWords)*2/3+1); damaged[at] < bound {
					damaged[at] = random.Uint32N(bound)
				}
			}
			judge(t, name, stream.AppendBytes(nil, damaged), options)
		}
	})
}
