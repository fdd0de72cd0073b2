package dialect

import (
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
)

// claims is the rule that a condition, which MLIR words as claim, is met.
func claims(claim string, condition func(*ir.Op) bool) opdef.Rule {
	return func(op *ir.Op, _ *opdef.Scope) error {
		if !condition(op) {
			return fmt.Errorf("failed to verify that %s", claim)
		}
		return nil
	}
}
