package debuginfo

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// A line and a column must lie within the text of their source, if the module holds that.
func registerPositions(t *check.Table) {
	t.OnExtended(checkRange, shaderSet.Find("DebugLine"))
	for i := range shaderSet.Instructions {
		instruction := &shaderSet.Instructions[i]
		at := slices.IndexFunc(instruction.Operands, func(o spec.Operand) bool { return o.Name == "column" })
		if at < 0 || isFree(instruction.Name) {
			continue
		}
		t.OnExtended(func(c *check.Context, in *stream.Inst) { // the source and the line come just before
			line, _ := number(c, in, at-1)
			column, _ := number(c, in, at)
			checkPosition(c, in, in.ID(firstOperand+at-2), line, column)
		}, instruction)
	}
}

func checkRange(c *check.Context, in *stream.Inst) {
	value := func(operand int) uint64 { return uint64(c.Def(in.ID(firstOperand + operand)).Arg(0)) }
	firstLine, lastLine, firstColumn, lastColumn := value(1), value(2), value(3), value(4)
	switch {
	case firstLine == 0:
		c.Errorf(in, "DebugLine begins on line 0, but lines count from 1")
	case lastLine < firstLine:
		c.Errorf(in, "DebugLine ends on line %d, before it begins on line %d", lastLine, firstLine)
	case lastLine == firstLine && lastColumn < firstColumn:
		c.Errorf(in, "DebugLine ends in column %d, before it begins in column %d", lastColumn, firstColumn)
	}
	checkPosition(c, in, in.ID(firstOperand), firstLine, firstColumn)
	checkPosition(c, in, in.ID(firstOperand), lastLine, lastColumn)
}

func checkPosition(c *check.Context, in *stream.Inst, source stream.ID, line, column uint64) {
	switch lengths := (*lineLengths.Of(c))[source]; {
	case len(lengths) == 0 || line == 0:
	case line > uint64(len(lengths)):
		c.Errorf(in, "%s is on line %d, but the text of its source has %d lines", nameOf(c, in), line, len(lengths))
	case column > uint64(lengths[line-1])+1:
		c.Errorf(in, "%s is in column %d, but line %d of its source has %d bytes", nameOf(c, in), column, line, lengths[line-1])
	}
}

// lineLengths holds the bytes of each line for each DebugSource.
var lineLengths = check.Memo[map[stream.ID][]uint32]{Compute: func(c *check.Context) map[stream.ID][]uint32 {
	all, ofString := map[stream.ID][]uint32{}, map[stream.ID][]uint32{}
	measure := func(id stream.ID) []uint32 {
		if _, known := ofString[id]; !known && c.Def(id).Opcode == spec.OpString {
			text, _ := c.Def(id).String(0)
			for line := range strings.SplitSeq(text, "\n") {
				ofString[id] = append(ofString[id], uint32(len(line)))
			}
		}
		return slices.Clip(ofString[id])
	}
	var open stream.ID
	room := 4 * len(c.Words) // no honest text has more lines than its module has bytes
	for i := range c.Insts {
		switch in := &c.Insts[i]; nameOf(c, in) {
		case "DebugSource":
			open = in.Result
			all[open] = measure(in.ID(firstOperand + 1))
		case "DebugSourceContinued":
			before, more := all[open], measure(in.ID(firstOperand))
			if room -= len(more); len(before) == 0 || len(more) == 0 || room < 0 {
				delete(all, open)
				continue
			}
			last := len(before) - 1
			if cap(before) == len(before) { // it may be shared, so it is copied
				room -= last
				before = slices.Grow(before, len(more))
			}
			before[last] += more[0]
			all[open] = append(before, more[1:]...)
		}
	}
	for id, lengths := range all {
		if last := len(lengths) - 1; last >= 0 && lengths[last] == 0 {
			all[id] = lengths[:last]
		}
	}
	return all
}}
