package dialect

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A row is being written. Its zero value stands for none.
type row struct{ *opdef.Row }

type field = opdef.Field

// mlirOp starts the row of an op that MLIR 22 has; the name lacks "spirv.".
// Its instruction is the one with that name: KHR.AssumeTrue is OpAssumeTrueKHR.
func mlirOp(name string, traits ir.Traits, fields ...field) row {
	r := extraOp(name, traits, fields...)
	r.InMLIR = true
	return r
}

// extraOp starts the row of an op that MLIR 22 lacks.
func extraOp(name string, traits ir.Traits, fields ...field) row {
	return row{&opdef.Row{OpInfo: ir.OpInfo{Name: "spirv." + name, Traits: traits}, Fields: fields}}
}

func (r row) returns(result field) row { r.Result = result; return r }

func (r row) format(format string) row { r.Syntax, r.Format = opdef.SyntaxFormat, format; return r }

func (r row) custom() row { r.Syntax = opdef.SyntaxCustom; return r }

func (r row) region() row { r.Regions = 1; return r }

func (r row) edges(count int) row { r.Edges = count; return r }

func (r row) verify(rules ...opdef.Rule) row { r.Verify = extend(r.Verify, rules); return r }

func (r row) verifyRegions(rules ...opdef.Rule) row {
	r.VerifyRegions = extend(r.VerifyRegions, rules)
	return r
}

func (r row) refuse(rules ...opdef.Rule) row { r.Refuse = extend(r.Refuse, rules); return r }

func (r row) portable(rules ...opdef.Rule) row { r.Portable = extend(r.Portable, rules); return r }

// available gives MLIR's availability, where it is not the grammar's.
func (r row) available(a spec.Availability) row { r.Availability = &a; return r }

func extend(first opdef.Rule, more []opdef.Rule) opdef.Rule {
	if first == nil && len(more) == 1 {
		return more[0]
	}
	return opdef.All(first, opdef.All(more...))
}

// value is an operand or a result.
func value(name string, constraint *opdef.TypeConstraint) field {
	return field{Name: name, Type: constraint}
}

// like is a value whose type, where the format does not spell it, is that of another.
func like(name string, constraint *opdef.TypeConstraint, from string) field {
	return field{Name: name, Type: constraint, From: from}
}

// derived is a value whose type follows from another's. An empty from gives derive any
// type of the op's context, for a type that is always the same.
func derived(name string, constraint *opdef.TypeConstraint, from string, derive opdef.Derivation) field {
	return field{Name: name, Type: constraint, From: from, Derive: derive}
}

// attr is an attribute that the instruction does not hold, or holds in a way of its own.
func attr(name string, constraint *opdef.AttrConstraint) field {
	return field{Name: name, Attr: constraint}
}

// literal is an attribute that the instruction holds as words.
func literal(name string, constraint *opdef.AttrConstraint) field {
	return field{Name: name, Attr: constraint, Wire: opdef.WireLiteral}
}

// constantID is an enum that the instruction holds as the id of a constant.
func constantID(name string, constraint *opdef.AttrConstraint) field {
	return field{Name: name, Attr: constraint, Wire: opdef.WireConstant}
}

// id is a symbol or a type that the instruction holds as its id.
func id(name string, constraint *opdef.AttrConstraint) field {
	return field{Name: name, Attr: constraint, Wire: opdef.WireID}
}

func optional(f field) field { f.Quantifier = spec.Optional; return f }

func variadic(f field) field { f.Quantifier = spec.Variadic; return f }

func alwaysBool(from *ir.Type, _ *ir.Attr) (*ir.Type, error) { return from.Context().Bool(), nil }

func alwaysI32(from *ir.Type, _ *ir.Attr) (*ir.Type, error) { return from.Context().I32(), nil }
