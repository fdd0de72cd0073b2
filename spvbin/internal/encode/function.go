package encode

import (
	"cmp"
	"math"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/structure"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// encodeBody writes a function or a graph.
func (e *encoder) encodeBody(op *ir.Op, id uint32) {
	e.at = op
	e.values.Reset(op)
	e.annotate(id, op)
	if signature := op.Attr("function_type").Type(); op.Opcode() == spec.OpGraphARM {
		e.encodeGraph(op, id, signature)
	} else {
		e.encodeFunction(op, id, signature)
	}
	e.line = outLine{}
}

func (e *encoder) encodeFunction(function *ir.Op, id uint32, signature *ir.Type) {
	g, entry := &e.graph, &flatBlock{}
	if function.Body() != nil {
		g.trace(function)
		entry = &g.blocks[0]
	}
	e.moveToLineOf(function, outFunctions)
	e.emit(outFunctions, spec.OpFunction, e.returnTypeID(signature), id, function.Attr("function_control").Enum(), e.typeID(signature))
	for i, t := range signature.Inputs() {
		e.encodeLeading(entry, i)
		e.at = function
		e.emit(outFunctions, spec.OpFunctionParameter, e.typeID(t), e.parameterID(function, i))
	}
	e.encodeLeading(entry, math.MaxInt)
	if function.Body() != nil {
		e.connect(g)
		g.arrange()
		for _, index := range g.order {
			g.blocks[index].label = e.own(e.newID(), owner{block: g.blocks[index].source})
		}
		for _, index := range g.order {
			e.encodeBlock(g, index)
		}
	}
	e.at = function
	e.emit(outFunctions, spec.OpFunctionEnd)
}

func (e *encoder) parameterID(function *ir.Op, index int) uint32 {
	id, name := e.newID(), ""
	if body := function.Body(); body != nil {
		arg := body.Args()[index]
		e.values.Set(arg, e.own(id, owner{value: arg}))
		name = arg.Name()
	}
	var dict *ir.Attr
	if dicts := function.Attr("arg_attrs").Elems(); index < len(dicts) {
		dict = dicts[index]
	}
	e.annotateWith(id, name, dict)
	return id
}

// firstOpOf returns the op that is nearest to the label of a block.
func (g *flatGraph) firstOpOf(block *flatBlock) *ir.Op {
	switch {
	case block.source != nil:
		return block.source.First()
	case block.detour != nil:
		return block.detour.Op()
	case block.firstOp < block.endOp:
		return g.ops[block.firstOp]
	}
	return cmp.Or(block.terminator, block.merge, g.blocks[0].source.Parent())
}

func (e *encoder) encodeBlock(g *flatGraph, index int32) {
	block := &g.blocks[index]
	e.at = g.firstOpOf(block)
	e.emit(outFunctions, spec.OpLabel, block.label)
	if block.source != nil {
		e.annotateWith(block.label, block.source.Name, block.source.Attrs)
	}
	next := block.firstOp
	if index == 0 {
		next = e.encodeVariables(g)
	} else if block.source != nil {
		e.encodePhis(g, block)
	}
	e.encodeLeading(block, math.MaxInt)
	for _, op := range g.ops[next:block.endOp] {
		switch {
		case e.err != nil:
			return
		case structure.IsRegionOp(op):
			e.annotateConstruct(op, block.label)
		case len(g.variables) == 0 || !isVariableOp(op):
			e.encodeOp(op, outFunctions)
		}
	}
	e.encodeExit(g, block)
	e.line = outLine{}
	for _, op := range block.trailing {
		e.encodeOp(op, outFunctions)
	}
}

// encodeLeading writes the debug instructions that stand before a parameter or a phi.
func (e *encoder) encodeLeading(block *flatBlock, argument int) {
	for len(block.leading) > 0 && block.leading[0].Attr(opdef.BeforeArgument).Int() <= int64(argument) {
		e.encodeOp(block.leading[0], outFunctions)
		block.leading = block.leading[1:]
	}
}

// annotateConstruct gives what is written on a region's entry block to the label that it is part of.
func (e *encoder) annotateConstruct(op *ir.Op, label uint32) {
	e.at = op
	e.warnOfLostDecorations(op)
	if entry := op.Body(); entry != nil {
		e.annotateWith(label, entry.Name, entry.Attrs)
	}
}

// encodeVariables writes all the function's variables at the top of its entry block. Debug
// instructions that stand among the first keep their place. It returns the next op to write.
func (e *encoder) encodeVariables(g *flatGraph) int32 {
	next := int32(0)
	for _, variable := range g.variables {
		for ; next < min(variable, g.blocks[0].endOp) && mayPrecedeVariables(g.ops[next]); next++ {
			e.encodeOp(g.ops[next], outFunctions)
		}
		e.encodeOp(g.ops[variable], outFunctions)
		if next == variable && next < g.blocks[0].endOp {
			next++
		}
	}
	return next
}

func mayPrecedeVariables(op *ir.Op) bool {
	return standsForGlobal(op) || opdef.IsDebugInfo(op)
}

func (e *encoder) encodePhis(g *flatGraph, block *flatBlock) {
	for i, arg := range block.source.Args() {
		e.encodeLeading(block, i)
		start := e.begin(spec.OpPhi, e.typeID(arg.Type()), e.valueID(arg))
		for link := block.firstIncoming; link != 0; link = g.incoming[link-1].next {
			incoming := &g.incoming[link-1]
			e.push(e.valueID(incoming.edge.Arg(i)))
			e.push(g.blocks[incoming.from].label)
		}
		e.finish(outFunctions, start)
		e.moveOrigin(outFunctions, arg.Pos())
		e.annotateWith(e.valueID(arg), arg.Name(), arg.Attrs())
	}
}

// encodeOp writes an op of a function or a graph that has no edges.
func (e *encoder) encodeOp(op *ir.Op, section outSection) {
	e.at = op
	result, row := op.Result(), opdef.Of(op)
	var id uint32
	if result != nil {
		if id = e.valueID(result); standsForGlobal(op) {
			return
		}
		if e.keepNames {
			e.name(id, result.Name())
		}
	} else if row.Inst != nil && stream.ResultWord(row.Inst) > 0 {
		id = e.newID()
	}
	if op.Attrs() == nil && row.Shape().IsBare(op.NumOperands()) {
		e.encodeBare(op, row.Inst, id, section)
		return
	}
	start := e.beginInstruction(op, op.Type(), id)
	if op.Attrs() != nil {
		e.annotate(id, op)
	}
	if row.Syntax == opdef.SyntaxUniform && stream.OnlyAtModuleScope(row.Inst) {
		e.finish(globalSectionOf(op), start)
		return
	}
	e.moveToLineOf(op, section)
	e.finish(section, start)
}

func (e *encoder) encodeGraph(graph *ir.Op, id uint32, signature *ir.Type) {
	if graph.Body() == nil || graph.Body().Next() != nil {
		e.failf("a graph in a binary has a body of one block")
		return
	}
	e.emit(outGraphs, spec.OpGraphARM, e.graphTypeID(signature), id)
	listsInputs := graph.Attr(opdef.SpecRules) != nil // as ops, in place of its arguments
	for i, t := range signature.Inputs() {
		if !listsInputs {
			e.emit(outGraphs, spec.OpGraphInputARM, e.typeID(t), e.parameterID(graph, i), e.wordID(uint32(i)))
		} else if graph.Body().Args()[i].IsUsed() {
			e.failf("a graph with %s reads its inputs with 'spirv.ARM.GraphInput', not from its arguments", opdef.SpecRules)
			return
		}
	}
	for op := range graph.Body().Ops() {
		if op.Opcode() != dialect.OpGraphOutputs {
			e.encodeOp(op, outGraphs)
			continue
		}
		e.at = op
		e.warnOfLostDecorations(op)
		e.moveToLineOf(op, outGraphs)
		for i, v := range op.Operands() {
			e.emit(outGraphs, spec.OpGraphSetOutputARM, e.valueID(v), e.wordID(uint32(i)))
		}
	}
	e.at = graph
	e.emit(outGraphs, spec.OpGraphEndARM)
}
