package opdef

import (
	"math"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// A bareRange is the numbers of operands, from least to below end, with which an instruction is bare.
type bareRange struct{ least, end int }

// IsBare reports whether the instruction with so many words after its result is the op without
// attributes that has them as its operands. Most are, and need no walk through the grammar.
func (s *Shape) IsBare(operands int) bool { return s.bare.least <= operands && operands < s.bare.end }

func bareRangeOf(r *Row) bareRange {
	if r.Inst == nil || r.Syntax == SyntaxUniform || r.Regions != 0 || r.Edges != 0 {
		return bareRange{}
	}
	if id, typed := stream.Results(r.Inst); id != typed || typed != (r.Result.Name != "") {
		return bareRange{}
	}
	var inRow, inGrammar leadingValues
	for i := range r.Fields {
		inRow.add(r.Fields[i].Type != nil, r.Fields[i].Quantifier)
	}
	for _, operand := range r.Inst.Operands {
		if operand.Kind != spec.KindIdResultType && operand.Kind != spec.KindIdResult {
			inGrammar.add(operand.Kind == spec.KindIdRef, operand.Quantifier)
		}
	}
	return bareRange{max(inRow.least, inGrammar.least), min(inRow.most, inGrammar.most) + 1}
}

// leadingValues counts the values that a list of operands can begin with, if nothing follows them.
type leadingValues struct {
	least, most int
	ended       bool
}

func (l *leadingValues) add(isValue bool, quantifier spec.Quantifier) {
	const unbounded = math.MaxUint16
	switch l.ended = l.ended || !isValue; {
	case quantifier == spec.One && (l.ended || l.most > l.least):
		l.least, l.ended = unbounded+1, true
	case l.ended:
	case quantifier == spec.One:
		l.least, l.most = l.least+1, l.most+1
	case quantifier == spec.Optional:
		l.most++
	default:
		l.most, l.ended = unbounded, true
	}
}
