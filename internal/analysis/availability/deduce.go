package availability

import (
	"fmt"
	"slices"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Deduce returns what a spirv.module should require: what MLIR would choose, in MLIR's order,
// then what else the module needs, and what it declares and may need. All of it lies within the
// nearest target or, without one, within what the module requires now.
func Deduce(m *ir.Module, module *ir.Op) (ir.VCE, error) {
	d := deduction{source: m, module: module, chosen: ir.VCE{Version: spec.V1_0}, have: Declared(ir.VCE{Version: spec.V1_0})}
	declared, hasRequires := Requires(module)
	if target, found := TargetOf(module); found {
		d.limit, d.hasTarget = Offered(target), true
	} else if hasRequires {
		d.limit = Declared(declared).withCoreExtensions()
		if declared.Version >= spec.V1_3 && d.limit.Has(spec.CapabilityShader) { // Vulkan 1.1 has it, and glslang may leave it out
			d.limit.enable(spec.CapabilityGroupNonUniform)
		}
	} else {
		return ir.VCE{}, m.Errorf(module, "missing '%s' attribute", TargetAttr)
	}
	d.survey()
	d.followMLIR()
	d.retain(declared)
	d.meetAll(func(n Need) bool { return len(n.Capabilities) > 0 })
	d.completeCapabilities()
	d.meetAll(func(n Need) bool { return len(n.Extensions) == 0 }) // a version first: it may spare extensions
	d.meetAll(func(Need) bool { return true })
	return d.chosen, d.err
}

type deduction struct {
	source    *ir.Module
	module    *ir.Op
	limit     *Env
	hasTarget bool
	ceiling   spec.Version // the last version within the limit in which the module is valid

	demands []Demand
	chosen  ir.VCE
	have    *Env // what chosen gives
	err     error
}

func (d *deduction) survey() {
	d.ceiling = d.limit.version
	s := newSurvey(d.source.Context, d.module, d.note)
	s.module(d.module)
	s.uses(d.module)
}

func (d *deduction) note(demand Demand) {
	if demand.Until != spec.VersionNone {
		d.ceiling = min(d.ceiling, demand.Until)
	}
	// MLIR's tests deduce for fragments without an entry point, under targets without Linkage.
	if demand.Op == d.module && slices.Contains(demand.Capabilities, spec.CapabilityLinkage) {
		demand.Force = Advised
	}
	d.demands = append(d.demands, demand)
}

func (d *deduction) followMLIR() {
	var types TypeLister
	for op := range InMLIROrder(d.module) {
		subject := "'" + op.Name() + "'"
		for _, need := range append(OfOp(op).needs(), types.OfTypes(op).needs()...) {
			if need.Until == spec.VersionNone {
				d.chooseAsMLIR(op, subject, need)
			}
		}
	}
}

// chooseAsMLIR holds only a target to MLIR's needs: many valid modules declare less.
func (d *deduction) chooseAsMLIR(op *ir.Op, subject string, need Need) {
	if !d.choose(need) && d.hasTarget && !d.limit.Meets(need) {
		d.fail(op, subject, need)
	}
}

// choose takes the first alternative that the limit allows, if there is one.
func (d *deduction) choose(need Need) bool {
	if i := slices.IndexFunc(need.Capabilities, d.mayDeclare); i >= 0 {
		d.addCapability(need.Capabilities[i])
		return true
	}
	if i := slices.IndexFunc(need.Extensions, d.mayExtend); i >= 0 {
		d.addExtension(need.Extensions[i])
		return true
	}
	// With a target, a capability is taken even if its extension is missing, for the error to say so.
	if i := slices.IndexFunc(need.Capabilities, d.limit.Has); i >= 0 && d.hasTarget {
		d.addCapability(need.Capabilities[i])
		return true
	}
	return need.alwaysMet() || d.raiseVersion(need.Since)
}

func (d *deduction) mayDeclare(capability spec.Capability) bool {
	return d.limit.Has(capability) && d.limit.Meets(toDeclare(capability))
}

func (d *deduction) mayExtend(extension string) bool {
	since, force := extensionSince(extension)
	return d.limit.hasExtension(extension) && (since <= d.ceiling || force == Advised)
}

func (d *deduction) addCapability(capability spec.Capability) {
	if !slices.Contains(d.chosen.Capabilities, capability) {
		d.chosen.Capabilities = append(d.chosen.Capabilities, capability)
		d.have.enable(capability)
	}
}

func (d *deduction) addExtension(extension string) {
	if !d.have.hasExtension(extension) {
		d.chosen.Extensions = append(d.chosen.Extensions, extension)
		d.have.extensions[extension] = true
		since, _ := extensionSince(extension)
		d.raiseVersion(min(since, d.ceiling))
	}
}

func (d *deduction) raiseVersion(since spec.Version) bool {
	if since == spec.VersionNone || since > d.ceiling {
		return false
	}
	d.chosen.Version = max(d.chosen.Version, since)
	d.have.version = d.chosen.Version
	return true
}

// retain keeps what is declared and may be needed. That includes each alternative of a need,
// since they can differ in which uses they allow.
func (d *deduction) retain(declared ir.VCE) {
	isAlternative := map[spec.Capability]bool{}
	for _, demand := range d.demands {
		for _, capability := range demand.Capabilities {
			isAlternative[capability] = true
		}
	}
	for _, capability := range declared.Capabilities {
		if d.limit.Has(capability) && (isAlternative[capability] || !surveyedCapabilities()[capability]) {
			d.addCapability(capability)
		}
	}
	for _, name := range declared.Extensions {
		if !d.limit.hasExtension(name) || isSurveyedExtension(name) {
			continue
		}
		d.addExtension(name)
		if extension := spec.FindExtension(name); extension == nil || !extension.InMLIR {
			d.raiseVersion(min(declared.Version, d.ceiling)) // nothing says how far down it may go
		}
	}
}

// completeCapabilities lists the implied capabilities, as MLIR does, and sees to what naming
// each capability needs.
func (d *deduction) completeCapabilities() {
	for _, capability := range d.chosen.Capabilities {
		for _, implied := range impliedInMLIR(capability) {
			if d.mayDeclare(implied) {
				d.addCapability(implied)
			}
		}
	}
	for _, capability := range d.chosen.Capabilities {
		listing := unrestricted()
		listing.addEnum(spec.KindCapability, uint32(capability))
		d.chooseAsMLIR(d.module, "Capability '"+capability.String()+"'", Need{Since: listing.MinVersion})
	}
	SurveyRequires(d.module, d.chosen, d.note)
}

func (d *deduction) meetAll(picks func(Need) bool) {
	for _, demand := range d.demands {
		if picks(demand.Need) && !d.have.Meets(demand.Need) && !d.choose(demand.Need) && demand.Force == Enforced {
			d.fail(demand.Op, demand.Subject(), demand.Need)
		}
	}
}

// fail keeps the first error, in MLIR's words.
func (d *deduction) fail(op *ir.Op, subject string, need Need) {
	if d.err != nil {
		return
	}
	limit, lack := "the module's 'requires'", ""
	if d.hasTarget {
		limit = "target environment"
	}
	switch {
	case len(need.Capabilities) > 0:
		lack = fmt.Sprintf("at least one capability in [%s] but none allowed in %s", Join(need.Capabilities, ", "), limit)
	case len(need.Extensions) > 0:
		lack = fmt.Sprintf("at least one extension in [%s] but none allowed in %s", Join(need.Extensions, ", "), limit)
	case need.Since > d.limit.version:
		lack = fmt.Sprintf("min version %v but %s allows up to %v", need.Since, limit, d.limit.version)
	default:
		last := d.demands[slices.IndexFunc(d.demands, func(other Demand) bool { return other.Until == d.ceiling })]
		lack = fmt.Sprintf("min version %v but %s is allowed only up to %v", need.Since, last.Subject(), last.Until)
	}
	d.err = d.source.Errorf(op, "%s requires %s", subject, lack)
}
