package main

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
)

// extSet is an extended instruction set. Its grammar does not hold its import string.
type extSet struct {
	file       string // extinst.<file>.grammar.json
	importName string
	versioned  bool   // the final number of the import string may be any
	kindPrefix string // for its kinds that contradict an earlier set's of the same name
	*grammar
}

var extSetSources = []extSet{
	{file: "glsl.std.450", importName: "GLSL.std.450"},
	{file: "opencl.std.100", importName: "OpenCL.std"},
	{file: "opencl.debuginfo.100", importName: "OpenCL.DebugInfo.100"},
	{file: "debuginfo", importName: "DebugInfo", kindPrefix: "Legacy"},
	// The unnumbered grammar is the newest, and only adds to version 100.
	{file: "nonsemantic.shader.debuginfo", importName: "NonSemantic.Shader.DebugInfo.100", versioned: true, kindPrefix: "Shader"},
	{file: "nonsemantic.clspvreflection", importName: "NonSemantic.ClspvReflection.7", versioned: true},
	{file: "nonsemantic.vkspreflection", importName: "NonSemantic.VkspReflection.4", versioned: true},
	{file: "nonsemantic.graph.debuginfo", importName: "NonSemantic.Graph.DebugInfo.1", versioned: true},
	{file: "nonsemantic.debugbreak", importName: "NonSemantic.DebugBreak"},
	{file: "nonsemantic.debugprintf", importName: "NonSemantic.DebugPrintf"},
	{file: "spv-amd-gcn-shader", importName: "SPV_AMD_gcn_shader"},
	{file: "spv-amd-shader-ballot", importName: "SPV_AMD_shader_ballot"},
	{file: "spv-amd-shader-explicit-vertex-parameter", importName: "SPV_AMD_shader_explicit_vertex_parameter"},
	{file: "spv-amd-shader-trinary-minmax", importName: "SPV_AMD_shader_trinary_minmax"},
	{file: "tosa.001000.1", importName: "TOSA.001000.1"},
	{file: "arm.motion-engine.100", importName: "Arm.MotionEngine.100"},
	{file: "arm.experimental-ml-operations", importName: "Arm.ExperimentalMLOperations.1", versioned: true},
}

// model is all grammars, sorted by number and with their kinds merged.
type model struct {
	core  *grammar
	sets  []extSet
	kinds []*kind
	mlir  mlirFacts
}

func load(dir string) (*model, error) {
	core, err := readGrammar(filepath.Join(dir, "spirv.core.grammar.json"))
	if err != nil {
		return nil, err
	}
	m := &model{core: core, kinds: core.Kinds}
	if err := json.Unmarshal(mlirJSON, &m.mlir); err != nil {
		return nil, err
	}
	for i := range core.Instructions {
		inst := &core.Instructions[i]
		inst.Name = strings.TrimPrefix(inst.Name, "Op")
		for j, alias := range inst.Aliases {
			inst.Aliases[j] = strings.TrimPrefix(alias, "Op")
		}
	}
	sortByOpcode(core.Instructions)
	for _, set := range extSetSources {
		if set.grammar, err = readGrammar(filepath.Join(dir, "extinst."+set.file+".grammar.json")); err != nil {
			return nil, err
		}
		sortByOpcode(set.Instructions)
		m.addKinds(set)
		m.sets = append(m.sets, set)
	}
	for _, k := range m.kinds {
		slices.SortFunc(k.Enumerants, func(a, b enumerant) int { return cmp.Compare(a.Value, b.Value) })
	}
	return m, nil
}

func sortByOpcode(list []instruction) {
	slices.SortFunc(list, func(a, b instruction) int { return cmp.Compare(a.Opcode, b.Opcode) })
}

func (m *model) kind(name string) *kind {
	if i := slices.IndexFunc(m.kinds, func(k *kind) bool { return k.Name == name }); i >= 0 {
		return m.kinds[i]
	}
	return nil
}

// addKinds merges the set's kinds into those of the same name, or renames them where they disagree.
func (m *model) addKinds(set extSet) {
	for _, k := range set.Kinds {
		if earlier := m.kind(k.Name); earlier != nil {
			if earlier.merge(k) {
				continue
			}
			set.renameKind(k, set.kindPrefix+k.Name)
		}
		m.kinds = append(m.kinds, k)
	}
}

// merge adds the other kind's new enumerants to k, unless a shared value differs in meaning.
func (k *kind) merge(other *kind) bool {
	sameKind := func(a, b operand) bool { return a.Kind == b.Kind }
	var added []enumerant
	for _, e := range other.Enumerants {
		i := slices.IndexFunc(k.Enumerants, func(own enumerant) bool { return own.Value == e.Value })
		if i < 0 {
			added = append(added, e)
		} else if own := k.Enumerants[i]; own.Name != e.Name || !slices.EqualFunc(own.Parameters, e.Parameters, sameKind) {
			return false
		}
	}
	k.Enumerants = append(k.Enumerants, added...)
	return true
}

func (g *grammar) renameKind(k *kind, name string) {
	for _, inst := range g.Instructions {
		for i := range inst.Operands {
			if inst.Operands[i].Kind == k.Name {
				inst.Operands[i].Kind = name
			}
		}
	}
	k.Name = name
}
