// Package form checks what all other rules take for granted: the header, each instruction's
// operands against the grammar, the definition of ids, and the order of a module's sections.
package form

import (
	"strings"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// An Observer sees each instruction whose operands fit the grammar, before the module is known to be
// in good form. It may be spared one whose opcode and enumerants are those of an earlier one.
type Observer func(c *check.Context, in *stream.Inst, operands []stream.Operand)

// Check reports whether a module is in good form.
func Check(c *check.Context, observe Observer) bool {
	checkHeader(c)
	var reader stream.OperandReader
	var precedents [256]precedent
	order, ids := layout{c: c}, idChecker{c: c, announced: map[stream.ID]bool{}}
	for i := range c.Insts {
		in := &c.Insts[i]
		if known := &precedents[int(in.Opcode)%len(precedents)]; known.fits(in) {
			c.RecordOperands(known.operands)
			ids.check(in, known.operands)
		} else if operands, err := reader.Read(c.Module, in); err != nil {
			c.RecordOperands(operands)
			c.Errorf(in, "%v", err)
		} else {
			c.RecordOperands(operands)
			observe(c, in, operands)
			ids.check(in, operands)
			known.set(in, operands)
		}
		order.add(in)
	}
	order.end()
	return !c.Failed()
}

func checkHeader(c *check.Context) {
	whole := c.Def(0)
	if err := c.CheckVersion(); err != nil {
		c.Errorf(whole, "%v", err)
	} else if c.Version() > c.Env.Version() {
		c.Lackf(whole, "the module is SPIR-V %v, but %v takes at most %v", c.Version(), c.Env, c.Env.Version())
	}
	if c.Bound() > c.MaxIDBound {
		c.Lackf(whole, "the bound on ids, %d, is above the limit of %d; --max-id-bound raises it", c.Bound(), c.MaxIDBound)
	}
}

type idChecker struct {
	c         *check.Context
	announced map[stream.ID]bool // by OpTypeForwardPointer; also those reported as undefined
}

func (x *idChecker) check(in *stream.Inst, operands []stream.Operand) {
	c, result := x.c, stream.ResultWord(in.Opcode.Instruction())
	if result != 0 {
		if err := c.CheckResult(in); err != nil {
			c.Errorf(in, "%v", err)
		}
	}
	if result == stream.TypedResultWord {
		switch def := c.Def(in.Type); {
		case !def.Exists() || def.At >= in.At:
			x.early(in, in.Type)
		case def.Type != 0 || !stream.DeclaresType(def.Opcode):
			c.Errorf(in, "the result type %v is an %v, not a type", in.Type, def.Opcode)
		}
	}
	if in.Opcode == spec.OpTypeForwardPointer {
		x.announced[in.ID(0)] = true
	}
	for i := range operands {
		operand := &operands[i]
		if !stream.IsID(operand.Kind) {
			continue
		}
		def := c.Def(in.ID(operand.At))
		switch {
		case !def.Exists() || def.At >= in.At && !x.mayPrecede(in, operand, def):
			x.early(in, in.ID(operand.At))
		case def.Type == 0 && !takesNonValue(c, in, operand, def):
			c.Errorf(in, "operand '%s' of %s must be a value, but %v is an %v", operand.Name, c.InstructionName(in), def, def.Opcode)
		}
	}
}

func (x *idChecker) early(in *stream.Inst, id stream.ID) {
	if def := x.c.Def(id); def.Exists() {
		x.c.Errorf(in, "%v is used before it is defined", id).Notef(def, "defined here")
	} else if !x.announced[id] || !x.c.Failed() {
		x.announced[id] = true
		x.c.Errorf(in, "%v is not defined", id)
	}
}

// mayPrecede reports whether an operand may name what is defined later.
func (x *idChecker) mayPrecede(in *stream.Inst, operand *stream.Operand, def *stream.Inst) bool {
	switch in.Opcode {
	case spec.OpLine, spec.OpSource:
		return false
	case spec.OpGroupDecorate, spec.OpGroupMemberDecorate:
		return operand.At > 0
	case spec.OpPhi, spec.OpExtInstWithForwardRefsKHR, spec.OpTypeForwardPointer, spec.OpGraphEntryPointARM,
		spec.OpConditionalEntryPointINTEL, spec.OpConditionalCapabilityINTEL, spec.OpConditionalExtensionINTEL:
		return operand.At > 0 || in.Opcode != spec.OpExtInstWithForwardRefsKHR
	case spec.OpExtInst:
		extended := x.c.Extended(in)
		return x.c.IsDebugInfo(in) && !x.c.IsNonSemantic(in) &&
			(operand.Name == "members" || operand.Name == "function" && extended.Name == "DebugFunction")
	}
	switch in.Opcode.Instruction().Class {
	case spec.ClassDebug, spec.ClassAnnotation, spec.ClassModeSetting:
		return true
	}
	if stream.DeclaresType(in.Opcode) {
		return x.announced[def.Result] && def != in
	}
	return def.Opcode == spec.OpLabel || def.Opcode == spec.OpFunction && def != in
}

// takesNonValue reports whether an operand may be a definition that has no type, such as a type, a label or a string.
func takesNonValue(c *check.Context, in *stream.Inst, operand *stream.Operand, def *stream.Inst) bool {
	switch class := in.Opcode.Instruction().Class; {
	case class == spec.ClassDebug, class == spec.ClassAnnotation, class == spec.ClassModeSetting, stream.DeclaresType(in.Opcode):
		return true
	case stream.IsExtInst(in.Opcode):
		return operand.At == 0 || c.Extended(in) == nil || c.IsNonSemantic(in) || c.IsDebugInfo(in) || def.Opcode == spec.OpString
	case def.Opcode == spec.OpLabel:
		return class == spec.ClassControlFlow
	case stream.DeclaresType(def.Opcode):
		return strings.Contains(operand.Name, "type") || in.Opcode == spec.OpUntypedArrayLengthKHR && operand.At == 0
	}
	return def.Opcode != spec.OpString && def.Opcode != spec.OpExtInstImport && def.Opcode != spec.OpDecorationGroup
}
