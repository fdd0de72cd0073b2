// Package reflection says what a binary needs of a Vulkan pipeline: its entry points with their
// inputs and outputs, its descriptors, push constants and specialization constants.
//
// Begin with [Reflect].
package reflection

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/stream/measure"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/env"
	"github.com/spvir/spvir/internal/validator/rules/form"
	"github.com/spvir/spvir/spec"
)

// A reflector borrows the validator's index of functions, entry points and uses.
type reflector struct {
	*check.Context
	result     *Module
	measures   *measure.Types
	places     map[*stream.Inst]int // of each variable in Descriptors or PushConstants
	references map[stream.Type]int
	pending    []stream.Type // the keys of references, in order
	parts      int
}

// Reflect describes a binary, which messages call name. The binary need only be well formed, not valid.
func Reflect(name string, data []byte) (*Module, error) {
	m, err := stream.Read(name, data)
	if err != nil {
		return nil, err
	}
	c := check.New(m, env.Options{MaxIDBound: 1<<32 - 1}, check.Origin{Source: m.Source(name)}, nil)
	if !form.Check(c, func(*check.Context, *stream.Inst, []stream.Operand) {}) {
		return nil, c.Diagnostics()
	}
	c.Index()
	r := reflector{Context: c, measures: measure.New(m, measure.Defaults), places: map[*stream.Inst]int{}, references: map[stream.Type]int{}}
	r.result = &Module{
		Version: strings.TrimPrefix(m.Version().String(), "v"), Capabilities: []string{}, Extensions: []string{}, EntryPoints: []EntryPoint{},
		Descriptors: []Descriptor{}, PushConstants: []PushConstants{}, SpecConstants: []SpecConstant{},
	}
	r.addDeclarations()
	r.addResources()
	for i := range c.EntryPoints {
		r.addEntryPoint(&c.EntryPoints[i])
	}
	for i := 0; i < len(r.pending); i++ { // which grows
		r.result.References = append(r.result.References, r.member(r.Name(r.pending[i].Result), measure.Member{Type: r.pending[i]}, 0))
	}
	if c.Failed() {
		return nil, c.Diagnostics()
	}
	return r.result, nil
}

func (r *reflector) addDeclarations() {
	for i := 0; i < len(r.Insts) && r.Insts[i].Opcode != spec.OpFunction; i++ {
		switch in := &r.Insts[i]; in.Opcode {
		case spec.OpCapability:
			r.result.Capabilities = append(r.result.Capabilities, spec.KindCapability.Lookup(in.Arg(0)).GrammarName())
		case spec.OpExtension:
			name, _ := in.String(0)
			r.result.Extensions = append(r.result.Extensions, name)
		case spec.OpSpecConstant, spec.OpSpecConstantTrue, spec.OpSpecConstantFalse:
			if id := r.specID(in.Result); id != nil {
				t := r.Type(in.Type)
				size := cmp.Or(t.Width()/8, 4) // a Boolean is a VkBool32
				r.result.SpecConstants = append(r.result.SpecConstants, SpecConstant{*id, r.Name(in.Result), r.typeName(t), size, r.literal(in)})
			}
		}
	}
	// Vulkan takes each id once, and glslang declares that of a workgroup's size twice. A name comes first.
	slices.SortStableFunc(r.result.SpecConstants, func(a, b SpecConstant) int {
		return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(min(len(b.Name), 1), min(len(a.Name), 1)))
	})
	r.result.SpecConstants = slices.CompactFunc(r.result.SpecConstants, func(a, b SpecConstant) bool { return a.ID == b.ID })
}

func (r *reflector) specID(id stream.ID) *uint32 {
	return valueOf(r.Decoration(id, spec.DecorationSpecId))
}

func valueOf(d *stream.Decoration) *uint32 {
	if d == nil {
		return nil
	}
	return new(d.Value())
}
