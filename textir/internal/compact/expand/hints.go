package expand

import (
	"strings"

	"github.com/spvir/spvir/internal/base/suggest"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/compact"
	"github.com/spvir/spvir/textir/internal/scan"
)

// This file says what to write in place of what a shading language would take.

// OpHint ends the message about a name that is no op's. It may lack the prefix of its set, as GL.Normalize has.
func OpHint(name string) string {
	names := func(yield func(string) bool) {
		for row := range opdef.Rows() {
			if short := compact.ShortName(row); short != "" && !yield(short) {
				return
			}
		}
	}
	name, meant := strings.TrimPrefix(name, scan.DialectPrefix), ""
	for short := range names {
		set, rest, _ := strings.Cut(short, ".")
		switch {
		case strings.EqualFold(short, name):
			return "; did you mean '" + short + "'?"
		case strings.EqualFold(rest, name) && (meant == "" || set == "GL"):
			meant = short
		}
	}
	if meant != "" {
		return "; did you mean '" + meant + "'?"
	}
	return suggest.Hint(name, names)
}

// remedy ends the message about an operand of the wrong type.
func remedy(op *ir.Op, operand int, isLiteral bool) string {
	t := op.Operand(operand).Type()
	var others compact.Siblings
	hasVector := false
	for i, v := range op.Operands() {
		if i != operand {
			others.Add(v.Type())
			hasVector = hasVector || v.Type().Kind() == ir.TypeVector && v.Type().Elem() == t
		}
	}
	switch {
	case t.Kind() == ir.TypePointer:
		return "; write Load(...) for what it points to"
	case isLiteral && t.Scalar().IsInt() && others.Float != nil:
		return "; a float has a dot, as in 2.0"
	case t.IsFloat() && hasVector && op.Opcode() == spec.OpFMul:
		return "; VectorTimesScalar takes a vector and a float"
	case t.IsScalar() && hasVector:
		return "; make a vector of it, as in [2.0, 2.0] or CompositeConstruct(%x, %x)"
	}
	return ""
}

func (e *Expander) failNotInferred(d *draft, op *ir.Op) {
	switch name, isFallback := strings.CutPrefix(d.Name, "Op"); {
	case op.Opcode() == spec.OpVariable:
		e.failAt(d.at, "write what the variable holds, as in 'Variable : f32'")
	case isFallback && e.Form(name) != nil:
		e.failAt(d.at, "the type of this result cannot be inferred; write '%s', or '%s(...) : type'", name, d.Name)
	case op.Opcode() == spec.OpCompositeConstruct:
		for i, part := range op.Operands() {
			first, written := op.Operand(0).Type().Scalar(), &e.operands[d.first+i]
			if t := part.Type(); written.isLiteral() && t.IsInt() && first.IsFloat() {
				e.failAt(written.at, "this is '%s' among floats; write a dot, as in 2.0, or the type of a struct, as in 'CompositeConstruct(...) : type'", t)
			}
		}
	}
	e.failAt(d.at, "the type of this result cannot be inferred; write it as in '%.200s(...) : type'", d.at.text)
}
