package test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"pgregory.net/rapid"
)

// A programWriter draws a valid module whose functions mix an i32 through nested selections,
// switches and loops, and through composites, floats and memory. It writes the flat form, with merge markers, and every loop ends.
type programWriter struct {
	t         *rapid.T
	text      strings.Builder
	names     int
	functions int

	open bool     // the current block has no terminator yet
	sum  string   // the value that is carried along
	live []string // the values that dominate the current block
	exits

	data      *rand.Rand // draws expressions, which are too many for rapid to shrink
	dataIn    int
	variables []typed
	recent    []typed // the values of the current statement
}

// exits are where a statement may jump; nil where it may not.
type exits struct {
	breaks, continues, leavesSwitch *join
	mayReturn                       bool
}

// A join is a block that takes the sum as its argument.
type join struct {
	label   string
	reached bool
	live    []string
}

// drawProgram is mostly control flow.
func drawProgram(t *rapid.T) string { return drawProgramWithData(t, 16) }

// drawProgramWithData works on composites, floats and memory in one of so many statements.
func drawProgramWithData(t *rapid.T, oneIn int) string {
	w := &programWriter{t: t, dataIn: oneIn, data: rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "data"), 0))}
	w.line("spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Linkage], []> {")
	w.line("spirv.GlobalVariable @global : !spirv.ptr<%s, Private>", record)
	for range w.pick(2) {
		w.function(fmt.Sprint("helper", w.functions), "")
		w.functions++
	}
	w.function("main", ` attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "main", linkage_type = <Export>>}`)
	w.line("}")
	return w.text.String()
}

func (w *programWriter) pick(most int) int { return rapid.IntRange(0, most).Draw(w.t, "") }

func (w *programWriter) line(format string, args ...any) { fmt.Fprintf(&w.text, format+"\n", args...) }

func (w *programWriter) fresh(prefix string) string {
	w.names++
	return fmt.Sprint(prefix, w.names)
}

func (w *programWriter) value(format string, args ...any) string {
	name := w.fresh("%v")
	w.line("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

func (w *programWriter) constant(n int) string { return w.value("spirv.Constant %d : i32", n) }

func (w *programWriter) function(name, attributes string) {
	// Main lends a variable to the helpers.
	lent, global, parameter := typed{"%lent", record, "Function"}, typed{"%global", record, "Private"}, ""
	if name != "main" {
		parameter = ", %lent: " + lent.pointerType()
	}
	w.line(`spirv.func @%s(%%input: i32%s) -> i32 "None"%s {`, name, parameter, attributes)
	w.variables = []typed{lent, global}
	for range 3 {
		w.variables = append(w.variables, typed{w.fresh("%v"), oneOf(w, dataTypes...), "Function"})
	}
	for _, v := range w.variables {
		if v != global && (v != lent || name == "main") {
			w.line("%s = spirv.Variable init(%s) : %s", v.name, w.anyConstant(v.t).name, v.pointerType())
		}
	}
	w.line("%%cell = spirv.Variable init(%s) : !spirv.ptr<i32, Function>", w.constant(w.names))
	w.line("%%global = spirv.mlir.addressof @global : %s", global.pointerType())
	if name == "main" {
		w.line(`spirv.Store "Private" %%global, %s : %s`, w.anyConstant(record).name, record)
	}
	w.open, w.sum, w.live, w.exits = true, "%input", []string{"%input"}, exits{mayReturn: true}
	if w.statements(3); w.open {
		w.line("spirv.ReturnValue %s : i32", w.sum)
	}
	w.line("}")
}

func (w *programWriter) statements(depth int) {
	for left := w.pick(3); left > 0 && w.open; left-- {
		switch kind := w.pick(7); {
		case kind < 3 || depth == 0:
			w.compute()
		case kind < 5:
			w.selection(depth - 1)
		case kind < 6:
			w.multiway(depth - 1)
		default:
			w.loop(depth - 1)
		}
	}
}

func (w *programWriter) compute() {
	other := w.live[w.pick(len(w.live)-1)]
	switch kind := w.pick(3); {
	case w.data.IntN(w.dataIn) == 0:
		other = w.moveData()
	case kind == 0:
		w.line(`spirv.Store "Function" %%cell, %s : i32`, w.sum)
	case kind == 1:
		other = w.value(`spirv.Load "Function" %%cell : i32`)
	case w.functions > 0:
		other = w.value("spirv.FunctionCall @helper%d(%s, %%lent) : (i32, %s) -> i32", w.pick(w.functions-1), other, w.variables[0].pointerType())
	}
	scaled := w.value("spirv.IMul %s, %s : i32", w.sum, w.constant(2*w.names+1))
	w.sum = w.value("spirv.IAdd %s, %s : i32", w.value("spirv.IAdd %s, %s : i32", scaled, other), w.constant(w.names))
	w.live = append(w.live[:len(w.live):len(w.live)], w.sum)
}

func (w *programWriter) condition() string {
	if w.pick(7) == 0 {
		return w.value("spirv.Constant %t", w.pick(1) == 1)
	}
	bit := w.value("spirv.BitwiseAnd %s, %s : i32", w.sum, w.constant(1<<w.pick(4)))
	return w.value("spirv.ULessThan %s, %s : i32", bit, w.constant(1))
}

func (w *programWriter) newJoin() *join { return &join{label: w.fresh("^b")} }

// to records an edge from the current block, and returns it as a branch writes it.
func (w *programWriter) to(j *join) string {
	if !j.reached {
		j.reached, j.live = true, w.live
	}
	shared := 0
	for shared < min(len(j.live), len(w.live)) && j.live[shared] == w.live[shared] {
		shared++
	}
	j.live, w.open = j.live[:shared], false
	return fmt.Sprintf("%s(%s : i32)", j.label, w.sum)
}

func (w *programWriter) jump(j *join) {
	if w.open {
		w.line("spirv.Branch %s", w.to(j))
	}
}

func (w *programWriter) enter(j *join) {
	if w.open = j.reached; !j.reached {
		w.line("%s:\nspirv.Unreachable", j.label)
		return
	}
	w.sum = w.fresh("%v")
	w.live = append(j.live[:len(j.live):len(j.live)], w.sum)
	w.line("%s(%s: i32):", j.label, w.sum)
}

// arm writes a branch of a selection or a switch, which goes on to next unless it jumps away.
func (w *programWriter) arm(start, next *join, depth int) {
	w.enter(start)
	w.statements(depth)
	switch kind := w.pick(7); {
	case kind == 4 && w.breaks != nil:
		w.jump(w.breaks)
	case kind == 5 && w.continues != nil:
		w.jump(w.continues)
	case kind == 6 && w.leavesSwitch != nil:
		w.jump(w.leavesSwitch)
	case kind == 7 && w.mayReturn && w.open:
		w.line("spirv.ReturnValue %s : i32", w.sum)
		w.open = false
	}
	w.jump(next)
}

func (w *programWriter) selection(depth int) {
	condition, then, merge := w.condition(), w.newJoin(), w.newJoin()
	otherwise := merge
	if w.pick(1) == 1 {
		otherwise = w.newJoin()
	}
	w.line("spirv.SelectionMerge %s\nspirv.BranchConditional %s, %s, %s", merge.label, condition, w.to(then), w.to(otherwise))
	if w.arm(then, merge, depth); otherwise != merge {
		w.arm(otherwise, merge, depth)
	}
	w.enter(merge)
}

func (w *programWriter) multiway(depth int) {
	selector, merge := w.value("spirv.BitwiseAnd %s, %s : i32", w.sum, w.constant(3)), w.newJoin()
	w.line("spirv.SelectionMerge %s\nspirv.Switch %s : i32, [default: %s", merge.label, selector, w.to(merge))
	cases := make([]*join, w.pick(3))
	for i := range cases {
		cases[i] = w.newJoin()
		w.line(", %d: %s", i, w.to(cases[i]))
	}
	w.line("]")
	outer := w.exits
	w.leavesSwitch = merge
	for i, start := range cases {
		next := merge
		if i+1 < len(cases) && w.pick(2) == 2 {
			next = cases[i+1]
		}
		w.arm(start, next, depth)
	}
	w.exits = outer
	w.enter(merge)
}

// loop tests its count in the header, or else in the continue construct.
func (w *programWriter) loop(depth int) {
	header, count, body, next, merge := w.fresh("^b"), w.fresh("%v"), w.newJoin(), w.newJoin(), w.newJoin()
	w.line("spirv.Branch %s(%s, %s : i32, i32)", header, w.sum, w.constant(0))
	w.sum = w.fresh("%v")
	w.live = append(w.live[:len(w.live):len(w.live)], w.sum, count)
	w.line("%s(%s: i32, %s: i32):", header, w.sum, count)
	more, testsFirst := w.value("spirv.ULessThan %s, %s : i32", count, w.constant(2)), w.pick(1) == 0
	w.line("spirv.LoopMerge %s, %s%s", merge.label, next.label, oneOf(w, "", " control(Unroll)"))
	if testsFirst {
		w.line("spirv.BranchConditional %s, %s, %s", more, w.to(body), w.to(merge))
	} else {
		w.jump(body)
	}

	outer := w.exits
	w.exits = exits{breaks: merge, continues: next, mayReturn: outer.mayReturn}
	w.arm(body, next, depth)
	if w.exits = (exits{}); next.reached {
		w.enter(next)
		w.statements(min(depth, 1))
	} else {
		w.line("%s:", next.label)
		w.sum = count
	}
	back := fmt.Sprintf("%s(%s, %s : i32, i32)", header, w.sum, w.value("spirv.IAdd %s, %s : i32", count, w.constant(1)))
	if testsFirst || !next.reached {
		w.line("spirv.Branch %s", back)
	} else {
		w.line("spirv.BranchConditional %s, %s, %s", more, back, w.to(merge))
	}
	w.exits = outer
	w.enter(merge)
}
