package reflection

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/stream/measure"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

var stages = map[spec.ExecutionModel]Stage{
	spec.ExecutionModelVertex: "VERTEX", spec.ExecutionModelTessellationControl: "TESSELLATION_CONTROL",
	spec.ExecutionModelTessellationEvaluation: "TESSELLATION_EVALUATION", spec.ExecutionModelGeometry: "GEOMETRY",
	spec.ExecutionModelFragment: "FRAGMENT", spec.ExecutionModelGLCompute: "COMPUTE", spec.ExecutionModelKernel: "KERNEL",
	spec.ExecutionModelTaskNV: "TASK_EXT", spec.ExecutionModelTaskEXT: "TASK_EXT",
	spec.ExecutionModelMeshNV: "MESH_EXT", spec.ExecutionModelMeshEXT: "MESH_EXT",
	spec.ExecutionModelRayGenerationKHR: "RAYGEN_KHR", spec.ExecutionModelIntersectionKHR: "INTERSECTION_KHR",
	spec.ExecutionModelAnyHitKHR: "ANY_HIT_KHR", spec.ExecutionModelClosestHitKHR: "CLOSEST_HIT_KHR",
	spec.ExecutionModelMissKHR: "MISS_KHR", spec.ExecutionModelCallableKHR: "CALLABLE_KHR",
}

func (r *reflector) addEntryPoint(e *check.EntryPoint) {
	entry := EntryPoint{Name: e.Name, Stage: stages[e.Model], Descriptors: []int{}, PushConstants: []int{}}
	r.setWorkgroupSize(&entry, e)
	entry.Inputs, entry.Outputs = r.variables(e, spec.StorageClassInput), r.variables(e, spec.StorageClassOutput)
	for _, variable := range r.UsedGlobals(e) {
		switch i, listed := r.places[variable]; {
		case !listed:
		case spec.StorageClass(variable.Arg(0)) != spec.StorageClassPushConstant:
			entry.Descriptors = append(entry.Descriptors, i)
		default:
			entry.PushConstants = append(entry.PushConstants, i)
			if block := &r.result.PushConstants[i]; !slices.Contains(block.Stages, entry.Stage) {
				block.Stages = append(block.Stages, entry.Stage)
			}
		}
	}
	slices.Sort(entry.Descriptors)
	r.result.EntryPoints = append(r.result.EntryPoints, entry)
}

// workgroupSizeConstant is the constant that overrides the execution modes, or nil.
var workgroupSizeConstant = check.Memo[*stream.Inst]{Compute: func(c *check.Context) *stream.Inst {
	for _, d := range c.AllDecorations() {
		if def := c.Def(d.Target); d.Kind == spec.DecorationBuiltIn && spec.BuiltIn(d.Value()) == spec.BuiltInWorkgroupSize && def.IsConstant() {
			return def
		}
	}
	return nil
}}

func (r *reflector) setWorkgroupSize(entry *EntryPoint, e *check.EntryPoint) {
	var ids []uint32
	constant, mode := *workgroupSizeConstant.Of(r.Context), e.Mode(spec.ExecutionModeLocalSize, spec.ExecutionModeLocalSizeId)
	switch {
	case constant != nil && slices.Contains([]Stage{"COMPUTE", "KERNEL", "TASK_EXT", "MESH_EXT"}, entry.Stage):
		if ids = constant.Args; len(ids) == 1 { // replicated
			ids = slices.Repeat(ids, 3)
		}
	case mode == nil:
		return
	case spec.ExecutionMode(mode.Arg(1)) == spec.ExecutionModeLocalSize:
		entry.WorkgroupSize = &[3]uint32{mode.Arg(2), mode.Arg(3), mode.Arg(4)}
		return
	default:
		ids = mode.From(2)
	}
	entry.WorkgroupSize = new([3]uint32)
	for i := 0; i < 3 && len(ids) == 3 && (constant == nil || constant.Opcode != spec.OpSpecConstantOp); i++ {
		size, _ := r.measures.Default(stream.ID(ids[i]))
		entry.WorkgroupSize[i], entry.WorkgroupSizeSpecIDs[i] = uint32(size), r.specID(stream.ID(ids[i]))
	}
}

func (r *reflector) variables(e *check.EntryPoint, storage spec.StorageClass) []Variable {
	list, seen := []Variable{}, map[stream.ID]bool{}
	for _, id := range e.Interface {
		if def := r.Def(id); def.IsVariable() && spec.StorageClass(def.Arg(0)) == storage && !seen[id] {
			seen[id] = true
			t := measure.InterfaceType(r.Module, e.Model, def)
			if whole := r.DataType(def); whole.IsArray() && r.Has(id, spec.DecorationBuiltIn) && !whole.Element().IsArray() && isPerPatch(r.Decoration(id, spec.DecorationBuiltIn)) {
				t = whole
			}
			list, _ = r.appendVariable(list, Variable{Name: r.Name(id)}, t, r.Decorations(id), 0)
		}
	}
	place := func(v Variable) uint64 {
		if v.Location == nil {
			return math.MaxUint64
		}
		return uint64(*v.Location)<<32 | uint64(v.Component)
	}
	slices.SortStableFunc(list, func(a, b Variable) int { return cmp.Compare(place(a), place(b)) })
	return list
}

// isPerPatch reports whether a built-in's array is its own, with or without the Patch decoration.
func isPerPatch(builtIn *stream.Decoration) bool {
	return spec.BuiltIn(builtIn.Value()) == spec.BuiltInTessLevelInner || spec.BuiltIn(builtIn.Value()) == spec.BuiltInTessLevelOuter
}

// appendVariable lists v, which has what it inherits, or its members. It also returns the next free location.
func (r *reflector) appendVariable(list []Variable, v Variable, t stream.Type, decorations []stream.Decoration, depth int) ([]Variable, *uint32) {
	for _, d := range decorations {
		switch d.Kind {
		case spec.DecorationLocation:
			v.Location = new(d.Value())
		case spec.DecorationComponent:
			v.Component = d.Value()
		case spec.DecorationIndex:
			v.Index = d.Value()
		case spec.DecorationPatch:
			v.Patch = true
		case spec.DecorationBuiltIn:
			v.BuiltIn = spec.KindBuiltIn.Lookup(d.Value()).GrammarName()
		}
	}
	if t.IsStruct() {
		for i := 0; i < len(t.Args) && r.mayList(t, depth); i++ {
			member := v
			if member.Name = cmp.Or(r.MemberName(t.Result, stream.Member(i)), strconv.Itoa(i)); v.Name != "" {
				member.Name = v.Name + "." + member.Name
			}
			list, v.Location = r.appendVariable(list, member, t.Member(i), r.MemberDecorations(t.Result, stream.Member(i)), depth+1)
		}
		return list, v.Location
	}
	v.Type, v.Format = r.typeName(t), attributeFormat(r.measures.Leaf(t))
	if v.Location == nil {
		return append(list, v), nil
	}
	v.Locations = r.measures.Locations(t)
	return append(list, v), new(*v.Location + uint32(v.Locations))
}
