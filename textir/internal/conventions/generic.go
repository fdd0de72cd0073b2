package conventions

import "github.com/spvir/spvir/spec"

// ForeignProperties is the attribute that holds the <{...}> of an unregistered op.
const ForeignProperties = "<>"

// The generic form lists all operands together. These attributes say which of them go along
// which edge; in memory the edges say that.
const (
	OperandSegments = "operandSegmentSizes"
	CaseSegments    = "case_operand_segments"
)

func HasSegments(code spec.Opcode) bool {
	return code == spec.OpBranchConditional || code == spec.OpSwitch
}
