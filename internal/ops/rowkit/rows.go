// Package rowkit is the vocabulary in which rows are written: fields, classes of type and of
// attribute, and the rules that families share. The families import it with a dot.
package rowkit

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A Row is being written. Its zero value stands for none.
type Row struct{ *opdef.Row }

// A Family returns the row with a name, which lacks "spirv.", if it is one of its own.
type Family func(name string) Row

type Field = opdef.Field

// MlirOp starts the row of an op that MLIR 22 has; the name lacks "spirv.".
// Its instruction is the one with that name: KHR.AssumeTrue is OpAssumeTrueKHR.
func MlirOp(name string, traits ir.Traits, fields ...Field) Row {
	r := ExtraOp(name, traits, fields...)
	r.InMLIR = true
	return r
}

// ExtraOp starts the row of an op that MLIR 22 lacks.
func ExtraOp(name string, traits ir.Traits, fields ...Field) Row {
	return Row{&opdef.Row{OpInfo: ir.OpInfo{Name: "spirv." + name, Traits: traits}, Fields: fields}}
}

func (r Row) Returns(result Field) Row { r.Result = result; return r }

func (r Row) Format(format string) Row { r.Syntax, r.Row.Format = opdef.SyntaxFormat, format; return r }

func (r Row) Custom() Row { r.Syntax = opdef.SyntaxCustom; return r }

func (r Row) Region() Row { r.Regions = 1; return r }

func (r Row) Edges(count int) Row { r.Row.Edges = count; return r }

func (r Row) Verify(rules ...opdef.Rule) Row { r.Row.Verify = extend(r.Row.Verify, rules); return r }

func (r Row) VerifyRegions(rules ...opdef.Rule) Row {
	r.Row.VerifyRegions = extend(r.Row.VerifyRegions, rules)
	return r
}

func (r Row) Refuse(rules ...opdef.Rule) Row { r.Row.Refuse = extend(r.Row.Refuse, rules); return r }

func (r Row) Portable(rules ...opdef.Rule) Row {
	r.Row.Portable = extend(r.Row.Portable, rules)
	return r
}

// Available gives MLIR's availability, where it is not the grammar's.
func (r Row) Available(a spec.Availability) Row { r.Availability = &a; return r }

func extend(first opdef.Rule, more []opdef.Rule) opdef.Rule {
	if first == nil && len(more) == 1 {
		return more[0]
	}
	return opdef.All(first, opdef.All(more...))
}

// Value is an operand or a result.
func Value(name string, constraint *opdef.TypeConstraint) Field {
	return Field{Name: name, Type: constraint}
}

// Like is a value whose type, where the format does not spell it, is that of another.
func Like(name string, constraint *opdef.TypeConstraint, from string) Field {
	return Field{Name: name, Type: constraint, From: from}
}

// Derived is a value whose type follows from another's. An empty from gives derive any
// type of the op's context, for a type that is always the same.
func Derived(name string, constraint *opdef.TypeConstraint, from string, derive opdef.Derivation) Field {
	return Field{Name: name, Type: constraint, From: from, Derive: derive}
}

// Attr is an attribute that the instruction does not hold, or holds in a way of its own.
func Attr(name string, constraint *opdef.AttrConstraint) Field {
	return Field{Name: name, Attr: constraint}
}

// Literal is an attribute that the instruction holds as words.
func Literal(name string, constraint *opdef.AttrConstraint) Field {
	return Field{Name: name, Attr: constraint, Wire: opdef.WireLiteral}
}

// ConstantID is an enum that the instruction holds as the id of a constant.
func ConstantID(name string, constraint *opdef.AttrConstraint) Field {
	return Field{Name: name, Attr: constraint, Wire: opdef.WireConstant}
}

// ID is a symbol or a type that the instruction holds as its id.
func ID(name string, constraint *opdef.AttrConstraint) Field {
	return Field{Name: name, Attr: constraint, Wire: opdef.WireID}
}

func Optional(f Field) Field { f.Quantifier = spec.Optional; return f }

func Variadic(f Field) Field { f.Quantifier = spec.Variadic; return f }

func AlwaysBool(from *ir.Type, _ *ir.Attr) (*ir.Type, error) { return from.Context().Bool(), nil }

func AlwaysI32(from *ir.Type, _ *ir.Attr) (*ir.Type, error) { return from.Context().I32(), nil }

// ByExtension is the availability of an op that one extension brings.
func ByExtension(since spec.Version, extension string, anyOf ...spec.Capability) spec.Availability {
	return spec.Availability{MinVersion: since, Extensions: []string{extension}, Capabilities: anyOf}
}

var ExecutionScope = ConstantID("execution_scope", ScopeAttr)

// Folds gives an op the first of its laws that applies.
func (r Row) Folds(laws ...opdef.Folder) Row {
	r.Fold = func(op *ir.Op, constants []*ir.Attr) (*ir.Value, *ir.Attr) {
		if opdef.TouchesUnmodelledType(op) {
			return nil, nil // its types are not checked
		}
		for _, law := range laws {
			// A value of the other signedness cannot stand in for the result.
			if v, a := law(op, constants); a != nil || v != nil && v.Type() == op.Type() {
				return v, a
			}
		}
		return nil, nil
	}
	return r
}

// Infer gives a way to the result's type that the ties between fields do not.
func (r Row) Infer(inference opdef.Inference) Row { r.Row.Infer = inference; return r }
