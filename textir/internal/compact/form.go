// Package compact holds what the reader of compact text infers. Package expand reads with it,
// and package condense leaves out only what it would give back. Stored texts depend on these
// answers, so one may be added where there is none, but none may change.
package compact

import (
	"strings"
	"sync"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/scan"
)

// A Form is how the ops of a row are written in an expression.
type Form struct {
	Row   *opdef.Row
	Shape *opdef.Shape
	Name  string
	Slots []Slot // what stands in the parentheses; other attributes follow as a dictionary
	// IsDebug is for the sets of debug instructions. If one begins with the symbol of another, its
	// symbols and its plain integers stand for themselves, as in the long form, and make no ops.
	IsDebug bool

	resultFrom int   // the operand field that gives the result's type, or -1
	alike      []int // for each operand field, the first that is tied to the same type
}

// A Slot is a field with a place among the operands.
type Slot struct {
	*opdef.Field
	Kind    SlotKind
	Operand int // the index of an operand field
}

// SlotKind says what stands in a slot.
type SlotKind uint8

// The kinds of slot.
const (
	SlotValues   SlotKind = iota
	SlotEnum              // <Device>
	SlotInteger           // 4
	SlotIntegers          // [0, 1]
)

// Parameters is the attribute for the numbers after the control of a spirv.LoopMerge.
const Parameters = "parameters"

const mlirPrefix = "mlir."

// ShortName returns the name of a row without its prefixes, or "" if it is not SPIR-V's.
func ShortName(row *opdef.Row) string {
	name, inDialect := strings.CutPrefix(row.Name, scan.DialectPrefix)
	switch {
	case row.Opcode == spec.OpFunction:
		return "Function"
	case row.Opcode == opdef.OpMerge, row.Opcode == opdef.OpYield, row.Opcode == opdef.OpSelection, row.Opcode == opdef.OpLoop:
		return name[len(mlirPrefix):]
	case inDialect && row.Syntax != opdef.SyntaxGeneric && isCapital(name[0]):
		return name
	}
	return ""
}

func isCapital(c byte) bool { return c >= 'A' && c <= 'Z' }

// Lookup is the reverse of [ShortName].
func Lookup(name string) *opdef.Row {
	switch {
	case name == "Function":
		return opdef.Lookup(scan.DialectPrefix + "func")
	case name == "merge", name == "yield", name == "selection", name == "loop":
		return opdef.Lookup(scan.DialectPrefix + mlirPrefix + name)
	case name != "" && isCapital(name[0]):
		return opdef.Lookup(scan.DialectPrefix + name)
	}
	return nil
}

var forms sync.Map // *opdef.Row to *Form

// FormOf returns nil for a row whose ops are no expressions.
func FormOf(row *opdef.Row) *Form {
	if known, found := forms.Load(row); found {
		return known.(*Form)
	}
	name := ShortName(row)
	if name == "" || row.Traits&(ir.InModule|ir.ConstantLike) != 0 || row.Regions > 0 && row.Opcode != opdef.OpSpecConstantOperation {
		return nil
	}
	f := &Form{Row: row, Shape: row.Shape(), Name: name, IsDebug: strings.Contains(name, ".Debug"), resultFrom: -1}
	if row.Syntax != opdef.SyntaxUniform {
		f.findSlots()
		f.findTies()
	}
	forms.Store(row, f)
	return f
}

// findSlots gives an attribute a slot only where the operands around it cannot be taken for it.
func (f *Form) findSlots() {
	operand, flexible := 0, false
	for i := range f.Row.Fields {
		slot := Slot{Field: &f.Row.Fields[i], Operand: operand}
		required, rest := slot.Quantifier == spec.One, f.Row.Fields[i+1:]
		switch {
		case slot.Attr == nil:
			operand, flexible = operand+1, flexible || !required
		case f.Row.Edges != 0 || f.Row.Opcode == spec.OpVariable:
			continue
		case slot.Attr.Kind == ir.AttrEnum && (required || !hasField(rest, isRequiredAttr)):
			slot.Kind = SlotEnum
		case slot.Attr.Kind == ir.AttrInt && !flexible && (required || !hasField(rest, isRequiredAttr) && !hasField(rest, isOperand)):
			slot.Kind = SlotInteger
		case slot.Attr.Kind == ir.AttrArray && !flexible && required:
			slot.Kind = SlotIntegers
		default:
			continue
		}
		f.Slots = append(f.Slots, slot)
	}
}

func isOperand(f *opdef.Field) bool      { return f.Attr == nil }
func isRequiredAttr(f *opdef.Field) bool { return f.Attr != nil && f.Quantifier == spec.One }

func hasField(fields []opdef.Field, is func(*opdef.Field) bool) bool {
	for i := range fields {
		if is(&fields[i]) {
			return true
		}
	}
	return false
}

func (f *Form) findTies() {
	result, first := &f.Row.Result, map[string]int{}
	for i, field := range f.Shape.Operands {
		class := field.Name
		if field.From != "" && field.Derive == nil {
			class = field.From
		}
		if _, seen := first[class]; !seen {
			first[class] = i
		}
		f.alike = append(f.alike, first[class])
		if f.resultFrom < 0 && (result.From == field.Name || result.Derive == nil && class == result.Name) {
			f.resultFrom = i
		}
	}
}

// IsEntry reports whether op is an entry point or one of its modes. These are written first,
// and stand last in the module, as in MLIR.
func IsEntry(op *ir.Op) bool {
	switch op.Opcode() {
	case spec.OpEntryPoint, spec.OpGraphEntryPointARM, spec.OpExecutionMode, spec.OpExecutionModeId:
		return true
	}
	return false
}

// IsCalledAfterBuiltIn reports whether the symbol of a declaration is the built-in that it
// declares. If it is written without the dialect's prefix, that symbol is no debug name.
func IsCalledAfterBuiltIn(op *ir.Op) bool {
	builtIn := op.Attr("built_in")
	return builtIn.Kind() == ir.AttrString && builtIn.Text() == op.SymbolName()
}
