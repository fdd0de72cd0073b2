package encode

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// rowAttrs is all that the decorations of an op depend on.
type rowAttrs struct {
	row   *opdef.Row
	attrs *ir.Attr
}

// name writes an OpName for each of the names, which NUL separates.
func (e *encoder) name(id uint32, names string) { e.emitNames(spec.OpName, names, id) }

func (e *encoder) emitNames(opcode spec.Opcode, names string, target ...uint32) {
	if names == "" {
		return
	}
	for name := range strings.SplitSeq(names, "\x00") {
		e.emitText(outNames, opcode, name, target...)
	}
}

// annotate writes the name and the decorations that the attributes of op give its result.
// An id of 0 says that the op has none.
func (e *encoder) annotate(id uint32, op *ir.Op) {
	decorations, name := e.decorationsOf(op), opdef.DebugName(op)
	if id == 0 && (len(decorations) > 0 || name != "") {
		e.warnf("'%s' op has no result to carry a name or a decoration, which is left out", op.Name())
		return
	}
	e.name(id, name)
	e.decorate(id, decorations)
}

func (e *encoder) decorationsOf(op *ir.Op) []ir.Decoration {
	key := rowAttrs{opdef.Of(op), op.Attrs()}
	if key.attrs != nil && *entryAt(&e.undecorated, key.attrs.ID()) == key.row {
		return nil
	}
	decorations, known := e.decorations[key]
	if known {
		return decorations
	}
	decorations, err := opdef.Decorations(e.ctx, op)
	if err != nil {
		e.failf("%v", err)
	}
	if stray := opdef.StrayAttribute(key.row, key.attrs); !mlirIgnoresAttrsOf(op) {
		e.refuseAttr(stray)
	}
	if key.attrs != nil && len(decorations) == 0 {
		e.undecorated[key.attrs.ID()] = key.row
	} else if op.SymbolName() == "" {
		e.decorations[key] = decorations
	}
	return decorations
}

// mlirIgnoresAttrsOf reports whether MLIR drops in silence what it does not know on op. Front
// ends rely on that: MLIR's own lowering leaves workgroup_attributions on a function.
func mlirIgnoresAttrsOf(op *ir.Op) bool {
	return op.NumResults() == 0 && op.Opcode() != dialect.OpGlobalVariable || standsForGlobal(op) || op.Opcode() == spec.OpFunctionCall
}

// refuseAttr does nothing for "".
func (e *encoder) refuseAttr(name string) {
	if name != "" {
		e.failf("unhandled attribute with name : %s; only decorations, named in snake case, have a place in a binary", name)
	}
}

// warnOfLostDecorations is for an op that can carry no decoration, and on which MLIR allows anything.
func (e *encoder) warnOfLostDecorations(op *ir.Op) {
	for _, entry := range op.Attrs().Entries() {
		if _, isDecoration := opdef.DecorationNamed(entry.Name); isDecoration && opdef.Of(op).Field(entry.Name) == nil {
			e.at = op
			e.warnf("attribute '%s' has no place in a binary, and is left out", entry.Name)
		}
	}
}

// annotateWith is for a parameter, a phi or a label, whose name counts only if names are kept.
func (e *encoder) annotateWith(id uint32, name string, dict *ir.Attr) {
	if e.keepNames {
		e.name(id, name)
	}
	if dict == nil {
		return
	}
	decorations, err := opdef.DecorationsIn(e.ctx, dict)
	if err != nil {
		e.failf("%v", err)
	}
	e.refuseAttr(opdef.StrayAttribute(nil, dict))
	e.name(id, dict.Get(opdef.Name).Text())
	// OpenCL's front ends put Constant on parameters, where spirv-val allows it only by way of a group.
	if slices.ContainsFunc(decorations, func(d ir.Decoration) bool { return d.Kind == spec.DecorationConstant }) {
		e.decorateThroughGroup(id, decorations)
	} else {
		e.decorate(id, decorations)
	}
}

func (e *encoder) decorateThroughGroup(id uint32, decorations []ir.Decoration) {
	group := e.newID()
	e.decorate(group, decorations)
	e.emit(outDecorations, spec.OpDecorationGroup, group)
	e.emit(outDecorations, spec.OpGroupDecorate, group, id)
}

func (e *encoder) annotateMember(t *ir.Type, structID, index uint32, member ir.Member) {
	e.emitNames(spec.OpMemberName, member.Name, structID, index)
	if member.HasOffset {
		e.emit(outDecorations, spec.OpMemberDecorate, structID, index, uint32(spec.DecorationOffset), member.Offset)
	}
	for _, decoration := range member.Decorations {
		start := e.begin(e.memberOpcode(t, decoration.Kind), structID, index)
		e.pushDecoration(decoration)
		e.finish(outDecorations, start)
	}
}

func (e *encoder) decorate(id uint32, decorations []ir.Decoration) {
	for _, decoration := range decorations {
		start := e.begin(e.decorateOpcode(decoration.Kind), id)
		e.pushDecoration(decoration)
		e.finish(outDecorations, start)
	}
}

func (e *encoder) decorateOpcode(kind spec.Decoration) spec.Opcode {
	switch operands := opdef.DecorationOperands(kind); {
	case kind == spec.DecorationConditionalINTEL: // its extension puts the id in a plain OpDecorate
	case len(operands) > 0 && operands[0].Kind.Category() == spec.CategoryID:
		return spec.OpDecorateId
	case (kind == spec.DecorationUserSemantic || kind == spec.DecorationUserTypeGOOGLE) && e.mayDecorateString():
		return spec.OpDecorateString
	}
	return spec.OpDecorate
}

// memberOpcode keeps OpMemberDecorateIdEXT for the one use that is allowed it: the offsets in a
// struct that holds descriptors. Any other id can only stand in a plain OpMemberDecorate.
func (e *encoder) memberOpcode(t *ir.Type, kind spec.Decoration) spec.Opcode {
	switch {
	case kind == spec.DecorationOffsetIdEXT && e.types[t.ID()].holdsDescriptor:
		return spec.OpMemberDecorateIdEXT
	case e.decorateOpcode(kind) == spec.OpDecorateString:
		return spec.OpMemberDecorateString
	}
	return spec.OpMemberDecorate
}

func (e *encoder) mayDecorateString() bool {
	needs := spec.OpDecorateString.Instruction().Availability
	return e.requires.Version >= needs.MinVersion ||
		slices.ContainsFunc(needs.Extensions, func(name string) bool { return slices.Contains(e.requires.Extensions, name) })
}

func (e *encoder) pushDecoration(decoration ir.Decoration) {
	if err := opdef.CheckDecoration(decoration); err != nil {
		e.failf("%v", err)
		return
	}
	e.push(uint32(decoration.Kind))
	operands := opdef.DecorationOperands(decoration.Kind)
	for i, arg := range decoration.Args {
		e.pushArgument(operands[min(i, len(operands)-1)].Kind, arg, firstOrCyclic)
	}
}
