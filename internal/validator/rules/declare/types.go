package declare

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

func registerTypes(t *check.Table) {
	t.On(checkInt, spec.OpTypeInt)
	t.On(checkFloat, spec.OpTypeFloat)
	t.On(checkVector, spec.OpTypeVector)
	t.On(checkVectorByID, spec.OpTypeVectorIdEXT)
	t.On(checkMatrix, spec.OpTypeMatrix)
	t.On(checkArray, spec.OpTypeArray, spec.OpTypeRuntimeArray)
	t.On(checkStruct, spec.OpTypeStruct)
	t.On(func(c *check.Context, in *stream.Inst) { typeAt(c, in, 1, "what a pointer points to") }, spec.OpTypePointer)
	t.On(checkForwardPointer, spec.OpTypeForwardPointer)
	t.On(checkFunctionType, spec.OpTypeFunction)
	t.On(checkBuffer, spec.OpTypeBufferEXT)
	t.On(checkContinuation, spec.OpTypeStructContinuedINTEL, spec.OpConstantCompositeContinuedINTEL, spec.OpSpecConstantCompositeContinuedINTEL)
	t.ExemptCore("its operands are enumerants", spec.OpTypeUntypedPointerKHR)
	t.OnModule(checkUnique)
	for i := range spec.Instructions() {
		inst := &spec.Instructions()[i]
		if stream.DeclaresType(inst.Opcode) && !slices.ContainsFunc(inst.Operands[1:], func(o spec.Operand) bool { return stream.IsID(o.Kind) }) {
			t.Exempt("it names no id; the rule on repeated types judges it", inst)
		}
	}
}

// typeAt returns the type that an operand names, and reports an operand that names something else.
func typeAt(c *check.Context, in *stream.Inst, operand int, what string) (stream.Type, bool) {
	t := c.Type(in.ID(operand))
	if !stream.DeclaresType(t.Opcode) {
		c.Errorf(in, "%s must be a type, but %v is an %v", what, t.Inst, t.Opcode)
		return t, false
	}
	return t, true
}

// dataAt is like typeAt for a type that has values.
func dataAt(c *check.Context, in *stream.Inst, operand int, what string) (stream.Type, bool) {
	t, ok := typeAt(c, in, operand, what)
	if t.Opcode == spec.OpTypeVoid {
		c.Errorf(in, "%s cannot be void", what)
		return t, false
	}
	return t, ok
}

func checkVector(c *check.Context, in *stream.Inst) {
	const vuid = "StandaloneSpirv-None-12295"
	component, ok := typeAt(c, in, 0, "a vector's component")
	switch lanes := in.Arg(1); {
	case !ok:
	case !component.IsScalar() && !(component.IsPointer() && c.Can(spec.CapabilityMaskedGatherScatterINTEL)):
		c.Errorf(in, "a vector's components are numbers or Booleans, not %v", component)
	case lanes == 0:
		c.Errorf(in, "a vector cannot have 0 components")
	case 2 <= lanes && lanes <= 4 || c.Can(spec.CapabilityLongVectorEXT, spec.CapabilityVectorAnyINTEL):
	case lanes != 8 && lanes != 16:
		c.Lackf(in, "a vector has 2, 3 or 4 components; %d need the capability LongVectorEXT", lanes).VUID(vuid)
	case !c.Can(spec.CapabilityVector16):
		c.Lackf(in, "a vector of %d components needs the capability Vector16 or LongVectorEXT", lanes).VUID(vuid)
	}
}

func checkVectorByID(c *check.Context, in *stream.Inst) {
	switch component, ok := typeAt(c, in, 0, "a vector's component"); {
	case !ok:
	case !component.IsScalar() || component.IsBool() && !c.Can(spec.CapabilityLongVectorEXT):
		c.Errorf(in, "the components of %v are numbers, or with LongVectorEXT Booleans, not %v", in.Opcode, component)
	case checkLength(c, in, "a vector") && c.TypeOf(in.ID(1)).Width() != 32:
		c.Errorf(in, "the length of a vector must have 32 bits, and %v is %v", in.ID(1), c.TypeOf(in.ID(1)))
	}
}

func checkLength(c *check.Context, in *stream.Inst, of string) bool {
	length := c.Def(in.ID(1))
	t := c.Type(length.Type)
	value, known := c.Integer(length.Result)
	switch {
	case !length.IsConstant() || !t.IsInt():
		c.Errorf(in, "the length of %s must be an integer constant, which %v is not", of, length)
	case known && t.Width() <= 64 && (value == 0 || int64(value) < 0 && !t.IsUnsigned() && in.Opcode == spec.OpTypeArray):
		c.Errorf(in, "the length of %s must be at least 1, not %d", of, int64(value))
	default:
		return true
	}
	return false
}

func checkMatrix(c *check.Context, in *stream.Inst) {
	switch column, ok := typeAt(c, in, 0, "a matrix's column"); {
	case !ok:
	case column.Opcode != spec.OpTypeVector || !column.Element().IsFloat():
		c.Errorf(in, "a matrix's columns are vectors of floats, not %v", column)
	case in.Arg(1) < 2 || in.Arg(1) > 4:
		c.Errorf(in, "a matrix has 2, 3 or 4 columns, not %d", in.Arg(1))
	}
}

const runtimeArrayVUID = "StandaloneSpirv-OpTypeRuntimeArray-04680"

func checkArray(c *check.Context, in *stream.Inst) {
	switch element, ok := dataAt(c, in, 0, "an array's element"); {
	case !ok:
	case c.Vulkan() && element.Opcode == spec.OpTypeRuntimeArray:
		c.Errorf(in, "in Vulkan, an array's elements cannot be runtime arrays").VUID(runtimeArrayVUID)
	case in.Opcode == spec.OpTypeArray:
		checkLength(c, in, "an array")
	}
}

func checkForwardPointer(c *check.Context, in *stream.Inst) {
	switch pointer, class := c.Type(in.ID(0)), spec.StorageClass(in.Arg(1)); {
	case !pointer.IsPointer():
		c.Errorf(in, "%v announces %v, which is an %v and no pointer type", in.Opcode, pointer.Inst, pointer.Opcode)
	case pointer.Index < in.Index:
		c.Errorf(in, "%v is announced after it is defined", pointer.Inst).Notef(pointer.Inst, "defined here")
	case isAnnouncedAgain(c, in):
		c.Errorf(in, "%v is announced twice", pointer.Inst)
	case pointer.Storage() != class:
		c.Errorf(in, "%v is announced as a pointer to %v, but points to %v", pointer.Inst, class, pointer.Storage()).Notef(pointer.Inst, "defined here")
	case pointer.Opcode == spec.OpTypePointer && !pointer.Pointee().IsStruct():
		c.Errorf(in, "a pointer that is announced must point to a struct, not to %v", pointer.Pointee())
	case c.Vulkan() && class != spec.StorageClassPhysicalStorageBuffer:
		c.Errorf(in, "in Vulkan, only PhysicalStorageBuffer pointers may be announced, not %v ones", class).VUID("StandaloneSpirv-OpTypeForwardPointer-04711")
	}
}

var announced = check.Memo[map[stream.ID]bool]{Compute: func(*check.Context) map[stream.ID]bool { return map[stream.ID]bool{} }}

func isAnnouncedAgain(c *check.Context, in *stream.Inst) bool {
	seen := *announced.Of(c)
	again := seen[in.ID(0)]
	seen[in.ID(0)] = true
	return again
}

func checkFunctionType(c *check.Context, in *stream.Inst) {
	typeAt(c, in, 0, "what a function returns")
	for i := 1; i < len(in.Args); i++ {
		dataAt(c, in, i, "a function's parameter")
	}
	if count := len(in.Args) - 1; uint64(count) > uint64(c.MaxFunctionArgs) {
		c.Lackf(in, "a function type has %d parameters, and the limit is %d; --max-function-args raises it", count, c.MaxFunctionArgs)
	}
}

func checkBuffer(c *check.Context, in *stream.Inst) {
	if class := spec.StorageClass(in.Arg(0)); class != spec.StorageClassUniform && class != spec.StorageClassStorageBuffer {
		c.Errorf(in, "a buffer descriptor is for Uniform or StorageBuffer, not %v", class)
	}
}

func checkContinuation(c *check.Context, in *stream.Inst) {
	if first := stream.Continued(in.Opcode); in.Index == 0 || c.Insts[in.Index-1].Opcode != first && c.Insts[in.Index-1].Opcode != in.Opcode {
		c.Errorf(in, "%v must follow the %v that it continues", in.Opcode, first)
	}
}

// checkUnique refuses a second declaration of a type that cannot be told from the first by decorations.
func checkUnique(c *check.Context) {
	if c.Extends("SPV_VALIDATOR_ignore_type_decl_unique") {
		return
	}
	first := map[string]*stream.Inst{}
	var key []byte
	for i := 0; i < len(c.Insts) && c.Insts[i].Opcode != spec.OpFunction; i++ {
		in := &c.Insts[i]
		if t := c.Type(in.Result); in.Type != 0 || !t.Exists() || t.IsArray() || t.IsStruct() || t.IsPointer() ||
			in.Opcode == spec.OpTypeNodePayloadArrayAMDX || !stream.DeclaresType(in.Opcode) {
			continue
		}
		key = stream.AppendBytes(append(key[:0], byte(in.Opcode), byte(in.Opcode>>8)), in.Args)
		if earlier := first[string(key)]; earlier == nil {
			first[string(key)] = in
		} else {
			c.Errorf(in, "the type %v is declared twice; only arrays, structs and pointers may be", c.Type(in.Result)).Notef(earlier, "first declared here")
		}
	}
}
