package availability

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Check returns a warning for each thing that the requires of a verified spirv.module lacks,
// and for each branch that needs a merge, up to a cap.
func Check(m *ir.Module, module *ir.Op) diag.List {
	requires, found := Requires(module)
	if !found {
		return nil
	}
	check := requirementCheck{module: m, declared: Declared(requires), given: map[string]bool{}}
	SurveyRequires(module, requires, check.demand)
	merges := mergeCheck{graphs: map[*ir.Region]*mergeGraph{}}
	s := newSurvey(m.Context, module, check.demand)
	if check.declared.Has(spec.CapabilityShader) {
		s.enter = merges.region
	}
	s.module(module)
	for _, branch := range merges.lacking {
		check.warn(branch, "%s in a Shader module needs a merge: put it first in a spirv.mlir.selection, or after a spirv.SelectionMerge",
			branch.Name())
	}
	return check.warnings
}

type requirementCheck struct {
	module   *ir.Module
	declared *Env
	given    map[string]bool // the remedies so far
	warnings diag.List
}

func (c *requirementCheck) demand(d Demand) {
	if d.Force != Enforced || c.declared.Meets(d.Need) {
		return
	}
	if remedy := d.Remedy(); !c.given[remedy] {
		c.given[remedy] = true
		c.warn(d.Op, "%s is not allowed by the module's 'requires': %s", d.Subject(), remedy)
	}
}

func (c *requirementCheck) warn(op *ir.Op, format string, args ...any) {
	if len(c.warnings) < limit.Errors {
		warning := c.module.Errorf(op, format, args...)
		warning.Severity, warning.BeyondMLIR = diag.Warning, true
		c.warnings = append(c.warnings, warning)
	}
}
