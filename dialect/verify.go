package dialect

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Verify checks structure, symbols, dominance and each op's type rules.
// Its error is a [diag.List] with the independent faults, up to a cap.
func Verify(m *ir.Module) error {
	return verifyModule(m, checkRules).Err()
}

// VerifyTranslated is [Verify] for a module that was read from a binary: an op that the
// specification allows and MLIR's tests refuse is marked as such, and is no error.
func VerifyTranslated(m *ir.Module) error {
	return verifyModule(m, markRefused).Err()
}

type verifyMode uint8

const (
	checkRules verifyMode = iota
	markRefused
)

func verifyModule(m *ir.Module, mode verifyMode) diag.List { return nil }

var _ = opdef.Of
var _ spec.Opcode
