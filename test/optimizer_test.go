package test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/spvir/spvir/internal/base/private"
	"github.com/spvir/spvir/passes"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/validate"
)

// Results are compared after each pass of the optimizer, so that a fault names its pass.
func TestOptimizingKeepsResults(t *testing.T) {
	t.Parallel()
	peer := validator(t)
	optimizing := slices.DeleteFunc(passes.All(), func(pass *passes.Pass) bool { return !pass.Flat })
	rapid.Check(t, func(t *rapid.T) {
		original := mustEncode(t, mustRead(t, drawProgramWithData(t, 2)))
		want := results(original)
		apply := func(pass *passes.Pass, before []byte) []byte {
			m, err := spvbin.DecodeOptions{Flat: true}.Decode("program.spv", before)
			if err == nil {
				var manager passes.Manager
				private.Of(&manager).KeepFlat = true
				err = manager.Run(m, []passes.Step{{Pass: pass}})
			}
			if err != nil {
				t.Fatalf("--%s: %v\n%s", pass.Name, err, mustPrint(t, mustDecode(t, before)))
			}
			after := mustEncode(t, m)
			if slices.Equal(after, before) {
				return before
			}
			if err = validate.Binary("result.spv", after); err == nil {
				err = compareResults(after, want)
			}
			if err != nil {
				t.Fatalf("--%s: %v\n%s\nbecomes\n%s", pass.Name, err, mustPrint(t, mustDecode(t, before)), mustPrint(t, m))
			}
			return after
		}
		// A program takes a share of the passes alone, and the rest in a row.
		chained := original
		for i, pass := range rapid.Permutation(optimizing).Draw(t, "passes") {
			switch {
			case pass.Name == "O":
				peer(t, apply(pass, original))
			case pass.Steps != nil || i%4 == 0:
				apply(pass, original)
			default:
				chained = apply(pass, chained)
			}
		}
	})
}

func compareResults(module []byte, want [12]uint32) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the machine stops: %v", fault)
		}
	}()
	if got := results(module); got != want {
		return fmt.Errorf("results change from %v to %v", want, got)
	}
	return nil
}
