// Package check is what the validator's rules share: the module with its indexes, the table
// that holds the rules, and the reporting of findings.
//
// Rules run only on a module in good form: each instruction has the operands of its grammar,
// stands in its section, and uses ids that are defined, and defined before it where they must
// be; each result type is a type; each block ends in a terminator. All else may be wrong.
package check

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/env"
	"github.com/spvir/spvir/spec"
)

// A Context is one validation of one module.
type Context struct {
	*stream.Module
	env.Options
	Origin Origin

	Addressing  spec.AddressingModel
	MemoryModel spec.MemoryModel
	Functions   []Function
	EntryPoints []EntryPoint
	Globals     []*stream.Inst // the variables at module scope

	capabilities [1 << 7]uint64 // a bit for each, implied ones too
	extensions   map[string]bool
	blocks       []Block
	blockOf      []uint32 // by Inst.Index; one more than a place in blocks
	references   references
	findings     []*Finding
	errors       int
	faulty       map[uint32]bool // by Inst.Index
	memos        map[memoKey]memoValue
	table        *Table
}

// New begins a validation.
func New(m *stream.Module, options env.Options, origin Origin, table *Table) *Context {
	c := &Context{Module: m, Options: options.Resolved(), Origin: origin, table: table, extensions: map[string]bool{}}
	for i := range m.Insts {
		switch in := &m.Insts[i]; in.Opcode {
		case spec.OpCapability:
			c.declare(spec.Capability(in.Arg(0)))
		case spec.OpConditionalCapabilityINTEL:
			c.declare(spec.Capability(in.Arg(1)))
		case spec.OpExtension:
			name, _ := in.String(0)
			c.extensions[name] = true
		case spec.OpConditionalExtensionINTEL:
			name, _ := in.String(1)
			c.extensions[name] = true
		case spec.OpMemoryModel:
			c.Addressing, c.MemoryModel = spec.AddressingModel(in.Arg(0)), spec.MemoryModel(in.Arg(1))
		case spec.OpFunction:
			return c
		}
	}
	return c
}

func (c *Context) declare(capability spec.Capability) {
	if int(capability/64) < len(c.capabilities) && !c.Can(capability) {
		c.capabilities[capability/64] |= 1 << (capability % 64)
		for _, implied := range capability.Implies() {
			c.declare(implied)
		}
	}
}

// Can reports whether the module declares or implies any of the capabilities.
func (c *Context) Can(capabilities ...spec.Capability) bool {
	for _, capability := range capabilities {
		if int(capability/64) < len(c.capabilities) && c.capabilities[capability/64]&(1<<(capability%64)) != 0 {
			return true
		}
	}
	return false
}

// Extends reports whether the module declares any of the extensions.
func (c *Context) Extends(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return c.extensions[name] })
}

// IsDebugInfo reports whether an instruction is a known one of the sets of debug information about functions.
// That about graphs follows them, as any non-semantic instruction may.
func (c *Context) IsDebugInfo(in *stream.Inst) bool {
	extended := c.Extended(in)
	return extended != nil && strings.Contains(extended.Set().Name, "DebugInfo") && !strings.Contains(extended.Set().Name, "Graph")
}

// Vulkan reports whether Vulkan's rules apply.
func (c *Context) Vulkan() bool { return c.Env.IsVulkan() }

// A Memo is something that rules compute once for a module, when one first asks. Declare it at package level.
type Memo[T any] struct {
	Compute func(*Context) T // nil gives the zero T
}

type (
	memoKey   interface{ isMemo() }
	memoValue interface{}
)

func (*Memo[T]) isMemo() {}

// Of returns the memo's value for a module. Rules may change it, but what one leaves for
// another must stay among the declarations: functions are checked in parts, with memos of their own.
func (memo *Memo[T]) Of(c *Context) *T {
	if value, known := c.memos[memo]; known {
		return value.(*T)
	}
	value := new(T)
	if memo.Compute != nil {
		*value = memo.Compute(c)
	}
	if c.memos == nil {
		c.memos = map[memoKey]memoValue{}
	}
	c.memos[memo] = value
	return value
}
