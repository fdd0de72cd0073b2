package pointers

import (
	"cmp"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/access"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// facts are what is known of all the objects that a pointer can point to. They only grow.
type facts struct {
	origin   stream.ID // the one variable that it points into; 0 for none so far
	several  bool      // it can point into more than one
	variable bool      // it is a variable pointer
	inMatrix bool
}

func (f facts) with(other facts) facts {
	f.several = f.several || other.several || f.origin != 0 && other.origin != 0 && f.origin != other.origin
	f.origin = cmp.Or(f.origin, other.origin)
	f.variable, f.inMatrix = f.variable || other.variable, f.inMatrix || other.inMatrix
	return f
}

// A node is a pointer, what a function returns, or with held set the pointers in the object behind a pointer.
type node struct {
	id   stream.ID
	held bool
}

// A flow follows logical pointers through a module: across calls, and through the variables that hold them.
type flow struct {
	c     *check.Context
	facts map[node]facts
	edges map[node][]node
	dirty []node
}

func newFlow(c *check.Context) *flow {
	f := &flow{c: c, facts: map[node]facts{}, edges: map[node][]node{}}
	for i := range c.Insts {
		f.connect(&c.Insts[i])
	}
	// A node's facts grow at most four times, so this is linear.
	for ; len(f.dirty) > 0; f.dirty = f.dirty[1:] {
		for _, to := range f.edges[f.dirty[0]] {
			f.learn(to, f.facts[f.dirty[0]])
		}
	}
	return f
}

func (f *flow) learn(n node, news facts) {
	if grown := f.facts[n].with(news); grown != f.facts[n] {
		f.facts[n], f.dirty = grown, append(f.dirty, n)
	}
}

// pass lets a value, if it is a logical pointer, flow to a node.
func (f *flow) pass(value stream.ID, to node) {
	if access.IsLogical(f.c, f.c.TypeOf(value)) {
		f.link(node{id: value}, to)
	}
}

func (f *flow) link(from, to node) { f.edges[from] = append(f.edges[from], to) }

func (f *flow) heldBy(pointer stream.ID) node { return node{access.Root(f.c, pointer).Result, true} }

func (f *flow) connect(in *stream.Inst) {
	c, result := f.c, node{id: in.Result}
	switch in.Opcode {
	case spec.OpStore:
		f.pass(in.ID(1), f.heldBy(in.ID(0)))
	case spec.OpCopyMemory:
		f.link(f.heldBy(in.ID(1)), f.heldBy(in.ID(0)))
	case spec.OpReturnValue:
		f.pass(in.ID(0), node{id: c.FunctionOf(in).Result})
	case spec.OpFunctionCall:
		f.connectCall(in)
	}
	if !access.IsLogical(c, c.Type(in.Type)) {
		return
	}
	f.learn(result, facts{variable: access.MakingOf(in.Opcode) == access.Chosen, inMatrix: reachesMatrix(c, in)})
	switch in.Opcode {
	case spec.OpVariable, spec.OpUntypedVariableKHR:
		f.learn(result, facts{origin: in.Result})
		f.pass(access.Initializer(in), node{in.Result, true})
	case spec.OpLoad:
		f.link(f.heldBy(in.ID(0)), result)
	case spec.OpFunctionCall:
		f.pass(in.ID(0), result)
	case spec.OpSelect, spec.OpPhi:
		for _, id := range in.Args {
			f.pass(stream.ID(id), result)
		}
	default:
		f.pass(access.Base(in), result)
	}
}

func (f *flow) connectCall(in *stream.Inst) {
	callee := f.c.Function(in.ID(0))
	for i := 0; callee != nil && i < min(len(callee.Parameters), len(in.Args)-1); i++ {
		argument, parameter := in.ID(i+1), callee.Parameters[i].Result
		if f.c.TypeOf(argument).IsPointer() {
			f.pass(argument, node{id: parameter})
			f.link(f.heldBy(argument), node{parameter, true})
			f.link(node{parameter, true}, f.heldBy(argument))
		}
	}
}

// reachesMatrix reports whether an instruction is an access chain that reaches a matrix.
func reachesMatrix(c *check.Context, in *stream.Inst) bool {
	t, indexes := access.Indexes(c, in)
	for _, index := range indexes {
		if t.IsMatrix() {
			return true
		}
		if member, _ := c.Integer(stream.ID(index)); t.IsStruct() {
			t = t.Member(int(member))
		} else {
			t = t.Element()
		}
	}
	return t.IsMatrix()
}
