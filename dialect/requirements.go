package dialect

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// CheckRequirements returns warnings about a verified spirv.module whose binary would be
// invalid: one for each thing that its requires lacks, and one for each branch that needs a
// merge, up to a cap. A valid module gets none. It only reads the module.
func CheckRequirements(m *ir.Module, module *ir.Op) diag.List {
	requires, found := availability.Requires(module)
	if !found {
		return nil
	}
	check := requirementCheck{module: m, declared: availability.Declared(requires), given: map[string]bool{}}
	availability.SurveyRequires(module, requires, check.demand)
	merges := mergeCheck{graphs: map[*ir.Region]*mergeGraph{}}
	var enter func(*ir.Region)
	if check.declared.Has(spec.CapabilityShader) {
		enter = merges.region
	}
	availability.Survey(m.Context, module, check.demand, enter)
	for _, branch := range merges.lacking {
		check.warn(branch, "%s in a Shader module needs a merge: put it first in a spirv.mlir.selection, or after a spirv.SelectionMerge",
			branch.Name())
	}
	return check.warnings
}

type requirementCheck struct {
	module   *ir.Module
	declared *availability.Env
	given    map[string]bool // the remedies so far
	warnings diag.List
}

func (c *requirementCheck) demand(d availability.Demand) {
	if d.Force != availability.Enforced || c.declared.Meets(d.Need) {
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
