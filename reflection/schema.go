package reflection

import (
	"encoding/json"
	"strconv"
)

// A Module is what a pipeline must know of a binary. Its JSON is what spv-translate --reflect prints.
// Sizes and lengths are those of the specialization constants' defaults.
type Module struct {
	Version       string          `json:"version"` // of SPIR-V, such as "1.3"
	Capabilities  []string        `json:"capabilities"`
	Extensions    []string        `json:"extensions"`
	EntryPoints   []EntryPoint    `json:"entry_points"`
	Descriptors   []Descriptor    `json:"descriptors"` // by set, then binding
	PushConstants []PushConstants `json:"push_constants"`
	SpecConstants []SpecConstant  `json:"spec_constants"` // by id
	// References are the types that buffer references point to, each once, so that a cycle ends.
	References []Member `json:"references,omitempty"`
}

// An EntryPoint is one shader.
type EntryPoint struct {
	Name  string `json:"name"`
	Stage Stage  `json:"stage"`
	// WorkgroupSize has what the defaults of the specialization constants give.
	WorkgroupSize *[3]uint32 `json:"workgroup_size,omitempty"`
	// WorkgroupSizeSpecIDs has the id that sets each dimension, or nil.
	WorkgroupSizeSpecIDs [3]*uint32 `json:"workgroup_size_spec_ids,omitzero"`
	Inputs               []Variable `json:"inputs"` // by location, then the built-ins
	Outputs              []Variable `json:"outputs"`
	// Descriptors and PushConstants are the indexes, in the module's lists, of those that it or its callees use.
	Descriptors   []int `json:"descriptors"`
	PushConstants []int `json:"push_constants"`
}

// A Stage is a VkShaderStageFlagBits without its prefix and _BIT, such as "FRAGMENT" or "MESH_EXT"; or "KERNEL".
type Stage string

// A Format is a VkFormat without its prefix, such as "R32G32_SFLOAT".
type Format string

// A Variable is an input or an output. Each member of a block or struct is one of its own.
type Variable struct {
	Name      string  `json:"name"`
	Type      string  `json:"type"` // without the array over vertices or primitives
	BuiltIn   string  `json:"built_in,omitempty"`
	Location  *uint32 `json:"location,omitempty"`
	Locations uint64  `json:"locations,omitempty"` // how many it takes
	Component uint32  `json:"component"`
	Index     uint32  `json:"index,omitempty"`  // for dual-source blending
	Format    Format  `json:"format,omitempty"` // of an array's element and a matrix's column
	Patch     bool    `json:"patch,omitempty"`
}

// A DescriptorType is a VkDescriptorType without its prefix.
type DescriptorType string

// The descriptor types. A shader cannot tell a dynamic buffer from another.
const (
	Sampler               DescriptorType = "SAMPLER"
	CombinedImageSampler  DescriptorType = "COMBINED_IMAGE_SAMPLER"
	SampledImage          DescriptorType = "SAMPLED_IMAGE"
	StorageImage          DescriptorType = "STORAGE_IMAGE"
	UniformTexelBuffer    DescriptorType = "UNIFORM_TEXEL_BUFFER"
	StorageTexelBuffer    DescriptorType = "STORAGE_TEXEL_BUFFER"
	UniformBuffer         DescriptorType = "UNIFORM_BUFFER"
	StorageBuffer         DescriptorType = "STORAGE_BUFFER"
	InputAttachment       DescriptorType = "INPUT_ATTACHMENT"
	AccelerationStructure DescriptorType = "ACCELERATION_STRUCTURE_KHR"
	Tensor                DescriptorType = "TENSOR_ARM"
)

// A Descriptor is a variable with a binding. Several may share one.
type Descriptor struct {
	Set         uint32         `json:"set"`
	Binding     uint32         `json:"binding"`
	Name        string         `json:"name"`  // the variable's, or else its block's
	Type        DescriptorType `json:"type"`  // empty for what Vulkan has none for
	Count       uint64         `json:"count"` // 0 for a runtime array
	CountSpecID *uint32        `json:"count_spec_id,omitempty"`
	// Read and Write say what any function of the module may do to its contents.
	Read    bool     `json:"read"`
	Write   bool     `json:"write"`
	Image   *Image   `json:"image,omitempty"`
	Block   string   `json:"block,omitempty"` // the name of a buffer's struct
	Size    uint64   `json:"size,omitempty"`  // of a buffer, with its runtime array empty
	Members []Member `json:"members,omitempty"`
}

// An Image is the type of an image, a texel buffer or an input attachment.
type Image struct {
	Dim                  string  `json:"dim"` // SPIR-V's: 1D, 2D, 3D, Cube, Rect, Buffer or SubpassData
	Arrayed              bool    `json:"arrayed"`
	Multisampled         bool    `json:"multisampled"`
	Depth                bool    `json:"depth"`
	Texel                string  `json:"texel"`            // the type of a component
	Format               Format  `json:"format,omitempty"` // if the shader states one
	InputAttachmentIndex *uint32 `json:"input_attachment_index,omitempty"`
}

// A Member is a part of a block.
type Member struct {
	Name         string   `json:"name"`
	Type         string   `json:"type"`   // without arrays: f32, u32, vec3<f32>, mat4x3<f32> (4 columns), a struct's name
	Offset       uint64   `json:"offset"` // from the start of the struct that holds it
	Size         uint64   `json:"size"`
	Arrays       []Array  `json:"arrays,omitempty"` // the outermost first
	MatrixStride uint64   `json:"matrix_stride,omitempty"`
	RowMajor     bool     `json:"row_major,omitempty"`
	Members      []Member `json:"members,omitempty"`
	Reference    *int     `json:"reference,omitempty"` // for a buffer reference, its target's index in [Module.References]
}

// An Array is one dimension of a member.
type Array struct {
	Length uint64  `json:"length"` // 0 for a runtime array
	Stride uint64  `json:"stride"`
	SpecID *uint32 `json:"spec_id,omitempty"` // that sets the length
}

// PushConstants are a block, with the VkPushConstantRange that covers its members.
type PushConstants struct {
	Name    string   `json:"name"`
	Stages  []Stage  `json:"stages"` // of the entry points that use it
	Offset  uint64   `json:"offset"`
	Size    uint64   `json:"size"`
	Members []Member `json:"members"`
}

// A SpecConstant is a specialization constant that has an id.
type SpecConstant struct {
	ID      uint32  `json:"id"`
	Name    string  `json:"name"`
	Type    string  `json:"type"`
	Size    uint32  `json:"size"` // for its VkSpecializationMapEntry
	Default Literal `json:"default"`
}

// A Literal is a value as package strconv reads it: "true", "-3", "1.5" or "NaN".
// In JSON it is a Boolean or a number, or a string where JSON has no such number.
type Literal string

// MarshalJSON implements [json.Marshaler].
func (l Literal) MarshalJSON() ([]byte, error) {
	if json.Valid([]byte(l)) {
		return []byte(l), nil
	}
	return json.Marshal(string(l))
}

// UnmarshalJSON implements [json.Unmarshaler].
func (l *Literal) UnmarshalJSON(data []byte) error {
	text, err := strconv.Unquote(string(data))
	if *l = Literal(text); err != nil {
		*l = Literal(data)
	}
	return nil
}
