package availability

import (
	"cmp"
	"iter"
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A Listing is availability as MLIR 22 gives it: the range of versions, and one alternative
// from each list of extensions and of capabilities, are all needed.
type Listing struct {
	MinVersion, MaxVersion spec.Version
	Extensions             [][]string
	Capabilities           [][]spec.Capability
}

func unrestricted() Listing { return Listing{MinVersion: spec.V1_0, MaxVersion: spec.V1_6} }

func (l *Listing) add(a *spec.Availability) {
	l.MinVersion = max(l.MinVersion, a.MinVersion)
	l.MaxVersion = min(l.MaxVersion, cmp.Or(a.MaxVersion, spec.V1_6))
	l.addExtensions(a.Extensions...)
	l.addCapabilities(a.Capabilities...)
}

func (l *Listing) addExtensions(alternatives ...string) {
	if len(alternatives) > 0 {
		l.Extensions = append(l.Extensions, alternatives)
	}
}

func (l *Listing) addCapabilities(alternatives ...spec.Capability) {
	if len(alternatives) > 0 {
		l.Capabilities = append(l.Capabilities, alternatives)
	}
}

func (l *Listing) addEnum(kind spec.Kind, value uint32) {
	for enumerant := range enumerantsOf(kind, value) {
		if enumerant.InMLIR {
			l.add(cmp.Or(enumerant.MLIR, &enumerant.Availability))
		}
	}
}

func (l Listing) needs() []Need {
	var needs []Need
	if l.MinVersion > spec.V1_0 || l.MaxVersion < spec.V1_6 {
		needs = []Need{{Since: l.MinVersion}, {Until: l.MaxVersion}}
	}
	for _, alternatives := range l.Extensions {
		needs = append(needs, Need{Extensions: alternatives})
	}
	for _, alternatives := range l.Capabilities {
		needs = append(needs, anyOf(alternatives...))
	}
	return needs
}

// Allows reports whether e has all that l lists.
func (e *Env) Allows(l Listing) bool {
	return !slices.ContainsFunc(l.needs(), func(n Need) bool { return !e.Meets(n) })
}

// OfRow returns what every op of a row needs: MLIR's availability if MLIR has the op, and
// otherwise the grammar's.
func OfRow(row *opdef.Row) *spec.Availability {
	switch {
	case row.Availability != nil:
		return row.Availability
	case row.Inst != nil:
		return &row.Inst.Availability
	}
	return &spec.Availability{MinVersion: spec.V1_0}
}

// OfOp returns what MLIR lists for an op and the enums that it must have, without its types.
// An op or an enumerant that MLIR lacks adds nothing.
func OfOp(op *ir.Op) Listing {
	l, row := unrestricted(), opdef.Of(op)
	if !row.InMLIR {
		return l
	}
	l.add(OfRow(row))
	for _, field := range row.Shape().Attrs {
		if value := op.Attr(field.Name); field.Quantifier == spec.One && value.Kind() == ir.AttrEnum {
			l.addEnum(value.EnumKind(), value.Enum())
		}
	}
	switch opcode := op.Opcode(); {
	case opcode == spec.OpSelect && selectsWholeComposite(op):
		l.MinVersion = spec.V1_4
	case opcode == spec.OpDot && isBFloat16(op.Type()):
		l.addExtensions(extBFloat16)
		l.addCapabilities(spec.CapabilityBFloat16DotProductKHR)
	case isIntegerDot(opcode):
		l.addCapabilities(dotInputInMLIR(firstOperandType(op)))
	}
	return l
}

func dotInputInMLIR(factor *ir.Type) spec.Capability {
	switch {
	case factor.Kind() != ir.TypeVector:
		return spec.CapabilityDotProductInput4x8BitPacked
	case factor.Elem().Width() == 8:
		return spec.CapabilityDotProductInput4x8Bit
	}
	return spec.CapabilityDotProductInputAll
}

// impliedInMLIR returns all that a capability implies, the nearest first.
func impliedInMLIR(capability spec.Capability) []spec.Capability {
	implied := slices.Clone(capability.ImpliesInMLIR())
	for i := 0; i < len(implied); i++ {
		implied = append(implied, implied[i].ImpliesInMLIR()...)
	}
	return implied
}

// InMLIROrder yields op and all inside it as MLIR visits them: each after those that it holds.
func InMLIROrder(op *ir.Op) iter.Seq[*ir.Op] {
	return func(yield func(*ir.Op) bool) { innerFirst(op, yield) }
}

func innerFirst(op *ir.Op, yield func(*ir.Op) bool) bool {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			for inner := range block.Ops() {
				if !innerFirst(inner, yield) {
					return false
				}
			}
		}
	}
	return yield(op)
}
