package check

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// A Function is an OpFunction with all up to its end.
type Function struct {
	*stream.Inst
	Number     int // its place in [Context.Functions]
	Parameters []*stream.Inst
	Blocks     []Block        // none for a declaration
	Callees    []*Function    // once for each call
	Globals    []*stream.Inst // the module's variables that it names, be it through a constant or initializer, each once
}

// A Block is a label with all up to its terminator.
type Block struct {
	Function *Function
	Number   int           // its place in [Function.Blocks]
	Insts    []stream.Inst // from the label to the terminator
}

// Label returns the block's first instruction.
func (b *Block) Label() *stream.Inst { return &b.Insts[0] }

// Terminator returns the block's last instruction.
func (b *Block) Terminator() *stream.Inst { return &b.Insts[len(b.Insts)-1] }

// IsTerminator reports whether an opcode ends a block.
func IsTerminator(opcode spec.Opcode) bool {
	switch opcode {
	case spec.OpBranch, spec.OpBranchConditional, spec.OpSwitch, spec.OpReturn, spec.OpReturnValue, spec.OpKill, spec.OpUnreachable,
		spec.OpTerminateInvocation, spec.OpIgnoreIntersectionKHR, spec.OpTerminateRayKHR, spec.OpEmitMeshTasksEXT, spec.OpAbortKHR:
		return true
	}
	return false
}

// BlockOf returns the block that holds an instruction, or nil.
func (c *Context) BlockOf(in *stream.Inst) *Block {
	if place := c.blockOf[in.Index]; in.Exists() && place != 0 && place&headOfFunction == 0 {
		return &c.blocks[place-1]
	}
	return nil
}

// headOfFunction marks an entry of blockOf that holds a function's number, for what is in none of its blocks.
const headOfFunction = 1 << 31

// FunctionOf returns the function that an instruction is part of, or nil.
func (c *Context) FunctionOf(in *stream.Inst) *Function {
	switch place := c.blockOf[in.Index]; {
	case place == 0 || !in.Exists():
		return nil
	case place&headOfFunction != 0:
		return &c.Functions[place&^headOfFunction]
	default:
		return c.blocks[place-1].Function
	}
}

// Function returns the function with an id, or nil if the id is something else.
func (c *Context) Function(id stream.ID) *Function {
	if def := c.Def(id); def.Opcode == spec.OpFunction {
		return c.FunctionOf(def)
	}
	return nil
}

// Index finds the functions, blocks and entry points of a module in good form.
func (c *Context) Index() {
	functions, blocks := 0, 0
	for i := range c.Insts {
		switch c.Insts[i].Opcode {
		case spec.OpFunction:
			functions++
		case spec.OpLabel:
			blocks++
		}
	}
	c.Functions, c.blocks, c.blockOf = make([]Function, 0, functions), make([]Block, 0, blocks), make([]uint32, len(c.Insts))
	for i := 0; i < len(c.Insts); i++ {
		if in := &c.Insts[i]; in.Opcode == spec.OpFunction {
			i = c.indexFunction(i)
		} else if in.IsVariable() {
			c.Globals = append(c.Globals, in)
		}
	}
	addresses := c.findAddresses()
	for i := range c.Functions {
		c.link(&c.Functions[i], addresses)
	}
	c.indexEntryPoints()
}

func (c *Context) indexFunction(i int) (end int) {
	c.Functions = append(c.Functions, Function{Inst: &c.Insts[i], Number: len(c.Functions)})
	f, firstBlock := &c.Functions[len(c.Functions)-1], len(c.blocks)
	for ; ; i++ {
		c.blockOf[i] = headOfFunction | uint32(f.Number)
		switch c.Insts[i].Opcode {
		case spec.OpFunctionEnd:
			f.Blocks = c.blocks[firstBlock:]
			return i
		case spec.OpFunctionParameter:
			f.Parameters = append(f.Parameters, &c.Insts[i])
		case spec.OpLabel:
			label, place := i, uint32(len(c.blocks)+1)
			for c.blockOf[i] = place; !IsTerminator(c.Insts[i].Opcode); c.blockOf[i] = place {
				i++
			}
			c.blocks = append(c.blocks, Block{f, len(c.blocks) - firstBlock, c.Insts[label : i+1]})
		}
	}
}

// link finds what a function names of the module's functions and variables.
func (c *Context) link(f *Function, addresses []address) {
	for _, block := range f.Blocks {
		for i := range block.Insts {
			in := &block.Insts[i]
			if in.Opcode == spec.OpFunctionCall && c.Function(in.ID(0)) != nil {
				f.Callees = append(f.Callees, c.Function(in.ID(0)))
			}
			if len(addresses) > 0 {
				c.noteGlobals(f, in, addresses)
			}
		}
	}
}
