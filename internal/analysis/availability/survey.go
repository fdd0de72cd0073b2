package availability

import (
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Force says how sure it is that a module is invalid without a need.
type Force uint8

// The forces.
const (
	// Advised is asked for by the specification, but spirv-val lets it pass, or might.
	Advised Force = iota
	// Enforced makes spirv-val refuse the module.
	Enforced
)

// A Demand is a need with its cause.
type Demand struct {
	Need
	Force Force
	Op    *ir.Op
	// Cause is what has the need, in two words or phrases that are joined only for a message.
	Cause [2]string
}

// Subject names what has the need.
func (d *Demand) Subject() string { return strings.TrimSpace(d.Cause[0] + " " + d.Cause[1]) }

// A survey reports the demands of a spirv.module and of all in it, in order. What recurs may be
// reported only where it first occurs. It changes nothing.
type survey struct {
	ctx    *ir.Context
	report func(Demand)
	enter  func(*ir.Region) // if set, is called for each region, to spare another walk
	op     *ir.Op           // the one being looked at
	limit  Force            // the most that its demands have

	declared *Env
	kernel   bool // the memory model is OpenCL
	shader   bool // the capability is declared
	logical  bool // the addressing model
	vulkan   bool // the memory model

	symbols map[string]*ir.Op // made when first needed
	types   []typeState       // by ID; it grows, since reading an attribute can intern a type
	recent  [256]shape        // a hash table without chains: a miss only repeats work
}

// A shape is all that the needs of most ops depend on.
type shape struct {
	info   *ir.OpInfo
	attrs  *ir.Attr
	result *ir.Type
	limit  Force
}

func newSurvey(ctx *ir.Context, module *ir.Op, report func(Demand)) *survey {
	requires, _ := Requires(module)
	declared := Declared(requires)
	return &survey{
		ctx: ctx, report: report, op: module, limit: Enforced, declared: declared,
		shader:  declared.Has(spec.CapabilityShader),
		logical: spec.AddressingModel(module.Attr("addressing_model").Enum()) == spec.AddressingModelLogical,
		kernel:  spec.MemoryModel(module.Attr("memory_model").Enum()) == spec.MemoryModelOpenCL,
		vulkan:  spec.MemoryModel(module.Attr("memory_model").Enum()) == spec.MemoryModelVulkan,
	}
}

func (s *survey) demand(force Force, need Need, what, name string) {
	if !need.alwaysMet() {
		s.report(Demand{need, min(force, s.limit), s.op, [2]string{what, name}})
	}
}

func (s *survey) module(module *ir.Op) {
	s.visit(module)
	for op := range module.Body().Ops() {
		if op.Opcode() == spec.OpEntryPoint || op.Opcode() == spec.OpGraphEntryPointARM {
			return
		}
	}
	s.op = module
	s.demand(Enforced, anyOf(spec.CapabilityLinkage), "a module without an entry point", "")
}

// SurveyRequires reports the demands of the capabilities and extensions that a module declares.
func SurveyRequires(module *ir.Op, requires ir.VCE, report func(Demand)) {
	s := survey{report: report, op: module, limit: Enforced}
	for _, capability := range requires.Capabilities {
		s.demand(Enforced, toDeclare(capability), "the capability", capability.String())
	}
	for _, extension := range requires.Extensions {
		since, force := extensionSince(extension)
		s.demand(force, Need{Since: since}, "the extension", extension)
	}
}

// toDeclare returns what a module needs to name a capability.
func toDeclare(capability spec.Capability) Need {
	if enumerant := spec.KindCapability.Lookup(uint32(capability)); enumerant != nil {
		return versionOrExtension(&enumerant.Availability)
	}
	return Need{}
}

func versionOrExtension(a *spec.Availability) Need {
	return Need{Since: a.MinVersion, Extensions: a.Extensions}
}

func (s *survey) visit(op *ir.Op) {
	s.op = op
	row := opdef.Of(op)
	if s.isNewShape(row, op) {
		s.typ(op.Type())
		s.instruction(row)
		s.attributes(row)
	}
	if row.Inst != nil && row.Inst.Set() == nil {
		s.operandRules(row.Inst)
	}
	if len(op.Regions()) > 0 {
		s.regions(op)
	}
}

func (s *survey) isNewShape(row *opdef.Row, op *ir.Op) bool {
	current, hash := shape{op.Info(), op.Attrs(), op.Type(), s.limit}, int(row.Opcode)
	if row.Inst != nil {
		hash += 7 * int(row.Inst.Opcode)
	}
	if row.Opcode == spec.OpConstant && len(current.attrs.Entries()) == 1 {
		current.attrs = nil // many differ in value alone
	}
	if current.attrs != nil {
		hash += 31 * current.attrs.ID()
	}
	if current.result != nil {
		hash += 17 * current.result.ID()
	}
	slot := &s.recent[hash%len(s.recent)]
	if *slot == current {
		return false
	}
	*slot = current
	return true
}

func (s *survey) regions(op *ir.Op) {
	if op.Opcode() == spec.OpSpecConstantOp || op.Opcode() == opdef.OpSpecConstantOperation {
		s.specOperation(op)
		return
	}
	for _, region := range op.Regions() {
		if s.enter != nil {
			s.enter(region)
		}
		for block := range region.Blocks() {
			s.op = op
			s.block(block)
			for inner := range block.Ops() {
				s.visit(inner)
			}
		}
	}
}

func (s *survey) block(block *ir.Block) {
	s.dictionary(block.Attrs)
	for _, arg := range block.Args() {
		s.typ(arg.Type())
		s.dictionary(arg.Attrs())
	}
}

func (s *survey) instruction(row *opdef.Row) {
	switch inst := row.Inst; {
	case inst == nil:
	case inst.Set() != nil:
		s.extendedInstruction(inst)
	default:
		s.coreInstruction(inst, row.Name)
		s.shapeRules(inst)
		s.subgroupInstruction(row)
	}
}

// coreInstruction asks for no version or extension beside a capability, which has its own.
func (s *survey) coreInstruction(inst *spec.Instruction, name string) {
	a := &inst.Availability
	s.demand(Enforced, Need{Until: a.MaxVersion}, name, "")
	switch {
	case len(a.Capabilities) == 0:
		s.demand(Enforced, versionOrExtension(a), name, "")
	case inst.Class == spec.ClassGroup && strings.HasSuffix(inst.Name, "NonUniformAMD"):
		s.demand(Enforced, Need{Capabilities: a.Capabilities, Extensions: a.Extensions}, name, "")
	default:
		s.demand(Enforced, anyOf(a.Capabilities...), name, "")
		s.demand(Advised, versionOrExtension(a), name, "")
	}
}

func (s *survey) extendedInstruction(inst *spec.Instruction) {
	a, force := &inst.Availability, Advised
	if strings.HasPrefix(inst.Name, "InterpolateAt") {
		force = Enforced
	}
	s.demand(force, anyOf(a.Capabilities...), s.op.Name(), "")
	s.demand(Advised, Need{Extensions: a.Extensions}, s.op.Name(), "")
	s.importOf(inst.Set().Name)
}

func (s *survey) importOf(set string) {
	if opdef.IsNonSemanticSet(set) {
		s.demand(Enforced, Need{Since: spec.V1_6, Extensions: []string{extNonSemantic}}, "the instruction set", set)
	}
	if s.op.Attr(opdef.ForwardRefs) != nil {
		s.coreInstruction(spec.OpExtInstWithForwardRefsKHR.Instruction(), opdef.ForwardRefs)
	}
}
