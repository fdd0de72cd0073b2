package check

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/stream/measure"
	"github.com/spvir/spvir/internal/validator/env"
	"github.com/spvir/spvir/spec"
)

var measures = Memo[*measure.Types]{func(c *Context) *measure.Types {
	return measure.NewWithDescriptors(c.Module, measure.Least, func(t stream.Type) (size, alignment uint32) {
		var layout env.DescriptorLayout
		switch t.Opcode {
		case spec.OpTypeBufferEXT, spec.OpTypeAccelerationStructureKHR:
			layout = c.BufferDescriptor
		case spec.OpTypeImage:
			layout = c.ImageDescriptor
		case spec.OpTypeSampler:
			layout = c.SamplerDescriptor
		case spec.OpTypeTensorARM:
			layout = c.TensorDescriptor
		}
		return layout.Size, layout.Alignment
	})
}}

// Measures returns the sizes, alignments and locations of the module's types.
func (c *Context) Measures() *measure.Types { return *measures.Of(c) }

// DecorationTarget names what a decoration is on.
func (c *Context) DecorationTarget(d *stream.Decoration) string {
	if d.Member != stream.Whole {
		return c.MemberLabel(d.Target, d.Member)
	}
	return c.Sprintf("%v", d.Target)
}

// HasBuiltInMembers reports whether a type is a struct of built-ins. One that mixes them with others is refused anyway.
func (c *Context) HasBuiltInMembers(t stream.Type) bool {
	return t.IsStruct() && c.MemberDecoration(t.Result, 0, spec.DecorationBuiltIn) != nil
}

// IsHeap reports whether a variable is one of the two heaps of descriptors.
func (c *Context) IsHeap(variable *stream.Inst) bool {
	builtIn := spec.BuiltIn(c.Decoration(variable.Result, spec.DecorationBuiltIn).Value())
	return builtIn == spec.BuiltInResourceHeapEXT || builtIn == spec.BuiltInSamplerHeapEXT
}

// OnAnyMember returns the first decoration of a kind on any member of a struct, or nil.
func (c *Context) OnAnyMember(t stream.Type, kind spec.Decoration) *stream.Decoration {
	if !t.IsStruct() {
		return nil
	}
	return (*onMembers.Of(c))[memberKind{t.Result, kind}]
}

type memberKind struct {
	id   stream.ID
	kind spec.Decoration
}

var onMembers = Memo[map[memberKind]*stream.Decoration]{func(c *Context) map[memberKind]*stream.Decoration {
	first, all := map[memberKind]*stream.Decoration{}, c.AllDecorations()
	for i := len(all) - 1; i >= 0; i-- {
		if d := &all[i]; d.Member != stream.Whole {
			first[memberKind{d.Target, d.Kind}] = d
		}
	}
	return first
}}
