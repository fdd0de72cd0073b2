package availability

import (
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// typesOf returns the types that MLIR counts for an op.
func typesOf(op *ir.Op) []*ir.Type {
	var types []*ir.Type
	for _, operand := range op.Operands() {
		types = append(types, operand.Type())
	}
	for _, result := range op.Results() {
		types = append(types, result.Type())
	}
	if op.Opcode() == opdef.OpGlobalVariable {
		types = append(types, op.Attr("type").Type())
	}
	if signature := op.Attr("function_type").Type(); signature != nil {
		types = slices.Concat(types, signature.Inputs(), signature.Results())
	}
	return types
}

// A TypeLister gives MLIR's availability of types. It leaves out what it has listed before.
// The zero TypeLister is ready for use.
type TypeLister struct {
	listing Listing
	seen    map[storedType]bool
}

// A storedType is a type in the memory that the nearest pointer around it points into.
type storedType struct {
	*ir.Type
	class spec.StorageClass
}

// OfTypes returns what the types of an op's values need.
func (t *TypeLister) OfTypes(op *ir.Op) Listing {
	if t.seen == nil {
		t.seen = map[storedType]bool{}
	}
	t.listing = unrestricted()
	for _, typ := range typesOf(op) {
		t.add(typ, spec.StorageClassFunction)
	}
	t.listing.MinVersion = spec.V1_0 // MLIR asks no type for its version
	return t.listing
}

func (t *TypeLister) add(typ *ir.Type, class spec.StorageClass) {
	if typ.Kind() == ir.TypeInstruction || t.seen[storedType{typ, class}] {
		return
	}
	t.seen[storedType{typ, class}] = true
	l := &t.listing
	switch typ.Kind() {
	case ir.TypePointer:
		class = typ.Storage()
	case ir.TypeImage:
		l.addEnum(spec.KindDim, uint32(typ.Image().Dim))
		l.addEnum(spec.KindImageFormat, uint32(typ.Image().Format))
	}
	for part := range typ.Parts() {
		t.add(part, class)
	}
	l.addOwn(typ, class)
}

// addOwn adds what comes after the needs of a type's parts.
func (l *Listing) addOwn(t *ir.Type, class spec.StorageClass) {
	switch t.Kind() {
	case ir.TypeInt, ir.TypeFloat:
		l.addScalar(t, class)
	case ir.TypePointer:
		l.addEnum(spec.KindStorageClass, uint32(class))
	case ir.TypeVector:
		if t.Len() == 8 || t.Len() == 16 {
			l.addCapabilities(spec.CapabilityVector16)
		}
	case ir.TypeMatrix:
		l.addCapabilities(spec.CapabilityMatrix)
	case ir.TypeRuntimeArray:
		l.addCapabilities(spec.CapabilityShader)
	case ir.TypeCoopMatrix:
		l.addExtensions("SPV_KHR_cooperative_matrix")
		l.addCapabilities(spec.CapabilityCooperativeMatrixKHR)
	case ir.TypeTensorARM:
		l.addExtensions("SPV_ARM_tensors")
		l.addCapabilities(spec.CapabilityTensorsARM)
	}
}

type storedWidth struct {
	class spec.StorageClass
	width int
}

var storageCapabilities = map[storedWidth]spec.Capability{
	{spec.StorageClassPushConstant, 8}:   spec.CapabilityStoragePushConstant8,
	{spec.StorageClassPushConstant, 16}:  spec.CapabilityStoragePushConstant16,
	{spec.StorageClassStorageBuffer, 8}:  spec.CapabilityStorageBuffer8BitAccess,
	{spec.StorageClassStorageBuffer, 16}: spec.CapabilityStorageBuffer16BitAccess,
	{spec.StorageClassUniform, 8}:        spec.CapabilityUniformAndStorageBuffer8BitAccess,
	{spec.StorageClassUniform, 16}:       spec.CapabilityUniformAndStorageBuffer16BitAccess,
	{spec.StorageClassInput, 16}:         spec.CapabilityStorageInputOutput16,
	{spec.StorageClassOutput, 16}:        spec.CapabilityStorageInputOutput16,
}

func (l *Listing) addScalar(t *ir.Type, class spec.StorageClass) {
	if isBFloat16(t) {
		l.addExtensions(extBFloat16)
	}
	switch capability, stored := storageCapabilities[storedWidth{class, t.Width()}]; {
	case stored:
		l.addExtensions(toDeclare(capability).Extensions...)
		l.addCapabilities(capability)
	case isBFloat16(t):
		l.addCapabilities(spec.CapabilityBFloat16TypeKHR)
	default:
		l.addCapabilities(toComputeWith(t).Capabilities...)
	}
}
