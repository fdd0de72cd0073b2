package encode

import (
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// An outLine holds the operands of an OpLine. The zero value is OpNoLine.
type outLine struct{ file, line, column uint32 }

func (e *encoder) lineOf(op *ir.Op) outLine {
	if !e.keepNames && !e.positions {
		return outLine{}
	}
	loc := op.Loc()
	for loc.LocationKind() != ir.LocationFile && len(loc.Elems()) > 0 {
		loc = loc.Elems()[0]
	}
	switch {
	case loc.LocationKind() == ir.LocationFile:
		line, column := loc.LineColumn()
		return outLine{e.stringID(loc.Text()), line, column}
	case e.positions && op.Loc() == nil:
		if at := e.source.Position(op.Pos()); at.Line > 0 {
			return outLine{e.stringID(e.source.Name()), uint32(at.Line), uint32(at.Column)}
		}
	}
	return outLine{}
}

func (e *encoder) addLine(out *outWords, line outLine) {
	if line == (outLine{}) {
		e.add(out, spec.OpNoLine, nil)
	} else {
		e.add(out, spec.OpLine, []uint32{line.file, line.line, line.column})
	}
}

// moveToLineOf makes the line of op that of the next instructions in a function or a graph.
func (e *encoder) moveToLineOf(op *ir.Op, section outSection) {
	if line := e.lineOf(op); line != e.line {
		e.line = line
		e.addLine(&e.sections[section], line)
	}
}

// finishOnLineOf finishes a global instruction, and keeps its line from those that follow.
func (e *encoder) finishOnLineOf(op *ir.Op, out *outWords, start unfinished) {
	line := e.lineOf(op)
	if line == (outLine{}) {
		e.finishIn(out, start)
		return
	}
	e.addLine(out, line)
	e.finishIn(out, start)
	e.addLine(out, outLine{})
}
