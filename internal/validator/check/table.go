package check

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// A Rule checks one instruction, and reports through [Context.Errorf].
type Rule func(c *Context, in *stream.Inst)

// A Table holds the rules. Each family adds its own, once for the process.
type Table struct {
	place    [1 << 13]uint16 // by opcode; one more than an index in core
	core     [][]Rule
	extended map[*spec.Instruction][]Rule
	module   []func(*Context)
	exempt   map[*spec.Instruction]string
}

// On adds a rule for core instructions. The rules of one instruction run in the order in
// which they were added, until one finds an error; so a later one may rely on the earlier.
func (t *Table) On(rule Rule, opcodes ...spec.Opcode) {
	for _, opcode := range opcodes {
		if t.place[opcode] == 0 {
			t.core = append(t.core, nil)
			t.place[opcode] = uint16(len(t.core))
		}
		t.core[t.place[opcode]-1] = append(t.core[t.place[opcode]-1], rule)
	}
}

// OnExtended is like [Table.On] for instructions of an extended set, whose operands begin at Args[2].
func (t *Table) OnExtended(rule Rule, insts ...*spec.Instruction) {
	if t.extended == nil {
		t.extended = map[*spec.Instruction][]Rule{}
	}
	for _, inst := range insts {
		t.extended[inst] = append(t.extended[inst], rule)
	}
}

// OnModule adds a rule that runs once, after those of all instructions.
func (t *Table) OnModule(rule func(*Context)) { t.module = append(t.module, rule) }

// Exempt states why instructions have no rules of their own.
func (t *Table) Exempt(reason string, insts ...*spec.Instruction) {
	if t.exempt == nil {
		t.exempt = map[*spec.Instruction]string{}
	}
	for _, inst := range insts {
		t.exempt[inst] = reason
	}
}

// ExemptCore is [Table.Exempt] by opcode.
func (t *Table) ExemptCore(reason string, opcodes ...spec.Opcode) {
	for _, opcode := range opcodes {
		t.Exempt(reason, opcode.Instruction())
	}
}

// Covers reports whether an instruction has a rule or an exemption.
func (t *Table) Covers(inst *spec.Instruction) bool {
	return t.exempt[inst] != "" || t.extended[inst] != nil || inst.Set() == nil && t.place[inst.Opcode] != 0
}

// Run applies all rules. It passes over what depends on a faulty declaration.
func (c *Context) Run() {
	declarations := len(c.Insts)
	if len(c.Functions) > 0 {
		declarations = int(c.Functions[0].Index)
	}
	c.applyToEach(c.Insts[:declarations])
	if bodies := c.Insts[declarations:]; !c.passesSideBySide(bodies) {
		c.applyToEach(bodies)
		c.applyToModule()
	}
}

func (c *Context) applyToEach(insts []stream.Inst) {
	for i := range insts {
		in := &insts[i]
		if len(c.faulty) > 0 && c.dependsOnFault(in) {
			c.faulty[in.Index] = true
			continue
		}
		c.Apply(in)
	}
}

func (c *Context) applyToModule() {
	for _, rule := range c.table.module {
		rule(c)
	}
}

// Apply runs the rules for an instruction's opcode. It may be a changed copy of one of the module's.
func (c *Context) Apply(in *stream.Inst) {
	if place := c.table.place[in.Opcode]; place != 0 && !c.apply(c.table.core[place-1], in) {
		return
	}
	if extended := c.Extended(in); extended != nil {
		c.apply(c.table.extended[extended], in)
	}
}

func (c *Context) apply(rules []Rule, in *stream.Inst) bool {
	for _, rule := range rules {
		if rule(c, in); c.Faulty(in) {
			return false
		}
	}
	return true
}

// dependsOnFault reports whether an instruction uses a faulty type, or a value of one.
func (c *Context) dependsOnFault(in *stream.Inst) bool {
	if c.Faulty(c.Def(in.Type)) {
		return true
	}
	for _, at := range c.IDOperands(in) {
		def := c.Def(stream.ID(in.Args[at]))
		if def.Type != 0 {
			def = c.Def(def.Type)
		}
		if c.Faulty(def) && stream.DeclaresType(def.Opcode) {
			return true
		}
	}
	return false
}
