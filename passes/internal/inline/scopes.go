package inline

import (
	"slices"
	"strconv"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/spec"
)

// follow keeps track of the scope and the line along a block.
func (site *flatSite) follow(op *ir.Op) {
	switch edit.DebugName(op) {
	case "DebugScope":
		site.scope = op
	case "DebugNoScope":
		site.scope = nil
	case "DebugLine":
		site.line = op
	case "DebugNoLine":
		site.line = nil
	}
}

// hoistDefinition puts a function's DebugFunctionDefinition before its calls, as it must stay in the first block.
func hoistDefinition(function *ir.Op) {
	var firstCall *ir.Op
	for op := range function.Body().Ops() {
		if firstCall == nil && op.Opcode() == spec.OpFunctionCall {
			firstCall = op
		} else if firstCall != nil && edit.DebugName(op) == "DebugFunctionDefinition" {
			op.Block().Insert(op, firstCall)
		}
	}
}

// restoreScope repeats the caller's scope and line after a call, since the copy sets its own.
func (in *flatInliner) restoreScope(site flatSite) {
	for _, op := range [...]*ir.Op{site.line, site.scope} {
		if op != nil {
			in.builder.At(site.call.Next())
			edit.Settle(in.ctx, in.builder.Clone(op))
		}
	}
}

// rescope makes a debug instruction of a copy say where it was inlined. made holds, for this site,
// the DebugInlinedAt that stands for each of the callee's own, and under "" the one of the call.
func (in *flatInliner) rescope(op *ir.Op, site flatSite, made map[string]*ir.Attr) {
	edit.Settle(in.ctx, op)
	switch arguments := op.Attr(opdef.Arguments).Elems(); edit.DebugName(op) {
	case "DebugFunctionDefinition":
		op.Erase()
	case "DebugDeclare": // of a parameter, which may have become what it cannot name
		if op.NumOperands() > 0 && !isVariableOrParameter(op.Operand(0)) {
			op.Erase()
		}
	case "DebugScope":
		if site.scope != nil && len(arguments) > 0 && op.NumOperands() == 0 && site.scope.NumOperands() == 0 {
			op.SetAttr(in.ctx, opdef.Arguments, in.ctx.ArrayAttr(arguments[0], in.inlinedAt(arguments[1:], site, made)))
		}
	}
}

func isVariableOrParameter(v *ir.Value) bool {
	if v.Op() == nil {
		return v.Block().Prev() == nil
	}
	return v.Op().Opcode() == spec.OpVariable || v.Op().Opcode() == opdef.OpAddressOf
}

// inlinedAt returns a chain of DebugInlinedAt like inner, which has one symbol or none, that ends with the site.
func (in *flatInliner) inlinedAt(inner []*ir.Attr, site flatSite, made map[string]*ir.Attr) *ir.Attr {
	const lineAndScope = 2
	name, arguments := "", []*ir.Attr(nil)
	if len(inner) > 0 {
		if link := in.uses.Lookup(inner[0].Text()); link != nil && link.Attr(opdef.Arguments).Len() >= lineAndScope {
			name, arguments = link.SymbolName(), link.Attr(opdef.Arguments).Elems()
		}
	}
	if symbol := made[name]; symbol != nil {
		return symbol
	}
	symbol := in.freshSymbol()
	made[name] = in.ctx.SymbolAttr(symbol)
	if name == "" {
		arguments = slices.Concat([]*ir.Attr{in.lineOf(site)}, site.scope.Attr(opdef.Arguments).Elems())
	} else {
		arguments = append(arguments[:lineAndScope:lineAndScope], in.inlinedAt(arguments[lineAndScope:], site, made))
	}
	in.builder.At(site.call)
	in.builder.AtEnd(in.module.Body())
	in.declare(symbol, "DebugInlinedAt", site.scope, in.ctx.ArrayAttr(arguments...))
	return made[name]
}

// declare makes an instruction at module scope, of the set of another.
func (in *flatInliner) declare(symbol, instruction string, like *ir.Op, arguments *ir.Attr) {
	attrs := in.ctx.DictAttr(ir.NamedAttr{Name: "sym_name", Value: in.ctx.StringAttr(symbol)},
		ir.NamedAttr{Name: opdef.Arguments, Value: arguments},
		ir.NamedAttr{Name: opdef.ImportName, Value: like.Attr(opdef.ImportName)})
	in.builder.Loc = nil
	in.builder.Simple(opdef.ForInstruction(opdef.Instruction(like).Set().Find(instruction)).Info(), nil, attrs)
}

// forget makes the descriptions of a function that is to go say that it is no longer there.
func (in *flatInliner) forget(function *ir.Op) {
	for _, use := range in.uses.Of(function) {
		if edit.DebugName(use.Op) != "DebugFunction" {
			continue
		}
		none, arguments := in.freshSymbol(), slices.Clone(use.Op.Attr(opdef.Arguments).Elems())
		in.builder.At(use.Op)
		in.declare(none, "DebugInfoNone", use.Op, nil)
		for i, argument := range arguments {
			if argument.Kind() == ir.AttrSymbol && argument.Text() == function.SymbolName() {
				arguments[i] = in.ctx.SymbolAttr(none)
			}
		}
		use.Op.SetAttr(in.ctx, opdef.Arguments, in.ctx.ArrayAttr(arguments...))
	}
}

func (in *flatInliner) lineOf(site flatSite) *ir.Attr {
	if site.line != nil {
		if arguments := site.line.Attr(opdef.Arguments).Elems(); len(arguments) > 1 && arguments[1].Kind() == ir.AttrInt {
			return arguments[1]
		}
	}
	var line uint32
	if loc := site.call.Loc(); loc.LocationKind() == ir.LocationFile {
		line, _ = loc.LineColumn()
	}
	return in.ctx.I32Attr(int64(line))
}

func (in *flatInliner) freshSymbol() string {
	for {
		in.madeUp++
		if name := opdef.MadeUpOther + strconv.Itoa(in.madeUp); in.uses.Lookup(name) == nil {
			return name
		}
	}
}
