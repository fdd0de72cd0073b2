package link

import (
	"slices"

	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/lists"
	"github.com/spvir/spvir/passes/internal/target"
	"github.com/spvir/spvir/spec"
)

// reconcile gives all modules the highest of their versions, and buffer addresses if any has them.
func reconcile(job *frame.Job, modules []*ir.Op) error {
	var highest spec.Version
	var addressed *ir.Attr
	for _, module := range modules {
		required, _ := availability.Requires(module)
		highest = max(highest, required.Version)
		if model := module.Attr("addressing_model"); spec.AddressingModel(model.Enum()) == spec.AddressingModelPhysicalStorageBuffer64 {
			addressed = model
		}
	}
	for _, module := range modules {
		if addressed != nil && spec.AddressingModel(module.Attr("addressing_model").Enum()) == spec.AddressingModelLogical {
			module.SetAttr(job.Module.Context, "addressing_model", addressed) // all other pointers stay logical under it
		}
		if _, stated := availability.Requires(module); stated {
			if err := target.RaiseVersion(job, module, highest); err != nil {
				return err
			}
		}
	}
	return nil
}

// combinedHeader returns the attributes of all the modules, with the requirements added up.
func combinedHeader(m *ir.Module, modules []*ir.Op) (*ir.Attr, error) {
	first := modules[0]
	all, stated := availability.Requires(first)
	var entries []ir.NamedAttr
	for _, module := range modules {
		if own, other := describeHeader(module), describeHeader(first); own != other {
			return nil, m.Errorf(module, "input modules differ in addressing model, memory model, and/or VCE triple: this one is %s, and the first %s", own, other)
		}
		required, _ := availability.Requires(module)
		all.Capabilities, all.Extensions = append(all.Capabilities, required.Capabilities...), append(all.Extensions, required.Extensions...)
		entries = append(entries, module.Attrs().Entries()...)
	}
	all.Capabilities, all.Extensions = lists.Union(all.Capabilities), lists.Union(all.Extensions)
	slices.Reverse(entries) // the last of a name counts
	if stated {
		entries = append(entries, ir.NamedAttr{Name: availability.RequiresAttr, Value: m.Context.VCEAttr(all)})
	}
	return m.Context.DictAttr(append(entries, ir.NamedAttr{Name: "sym_name"})...), nil
}

// describeHeader spells what modules must agree in.
func describeHeader(module *ir.Op) string {
	models := spec.AddressingModel(module.Attr("addressing_model").Enum()).String() + " " + spec.MemoryModel(module.Attr("memory_model").Enum()).String()
	if required, stated := availability.Requires(module); stated {
		return models + " " + required.Version.String()
	}
	return models + " without 'requires'"
}
