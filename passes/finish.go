package passes

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/target"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/validate"
)

// Finish is the one call after editing a module: it returns a binary that is valid by rules, or says why there
// is none. It verifies m, adds to its requires what it lacks, and rebuilds the interface of each entry point.
// An extension is preferred to a higher version, and nothing that m requires is taken away.
func Finish(m *ir.Module, rules validate.Options) ([]byte, error) {
	if err := dialect.Verify(m); err != nil {
		return nil, err
	}
	if err := Run(m, &Pass{Name: "finish", On: dialect.OpModule, Run: adapt(target.Complete)}); err != nil {
		return nil, err
	}
	binary, findings, err := spvbin.EncodeOptions{}.EncodeAndValidate(m, rules)
	if err == nil {
		err = findings.Err()
	}
	if err != nil {
		return nil, err
	}
	return binary, nil
}
