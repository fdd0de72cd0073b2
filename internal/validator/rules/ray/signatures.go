package ray

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

var (
	structure = shape.Of(spec.OpTypeAccelerationStructureKHR)
	payloads  = []spec.StorageClass{spec.StorageClassRayPayloadKHR, spec.StorageClassIncomingRayPayloadKHR}
	point     = shape.F32.Vector(3)
)

// results gives the shape of a result by the first of these words that is in the instruction's name.
var results = []struct {
	words []string
	shape shape.Shape
}{
	{[]string{"Is", "Proceed", "Report", "FrontFace", "Opaque"}, shape.Bool},
	{[]string{"ObjectToWorld", "WorldToObject"}, point.Matrix(4)},
	{[]string{"TriangleVertexPositions"}, point.Array(3)},
	{[]string{"LSSPositions"}, point.Array(2)},
	{[]string{"LSSRadii"}, shape.F32.Array(2)},
	{[]string{"Origin", "Direction", "Position"}, point},
	{[]string{"Barycentric"}, shape.F32.Vector(2)},
	{[]string{"Handle"}, shape.I32.Vector(2)},
	{[]string{"Time", "TMin", "TMax", "IntersectionTKHR", "Radius", "HitValue"}, shape.F32},
	{[]string{""}, shape.I32},
}

func resultOf(name string) *shape.Shape {
	i := 0
	for !slices.ContainsFunc(results[i].words, func(word string) bool { return strings.Contains(name, word) }) {
		i++
	}
	return &results[i].shape
}

func checkSignature(c *check.Context, in *stream.Inst) {
	grammar := in.Opcode.Instruction()
	if in.Type != 0 {
		shape.Expect(c, in, shape.Result, *resultOf(grammar.Name))
	}
	operands := grammar.Operands[stream.ResultWord(grammar):]
	for i := 0; i < len(in.Args) && !c.Faulty(in); i++ {
		checkOperand(c, in, shape.Slot(i), operands[i].Name)
	}
}

func checkOperand(c *check.Context, in *stream.Inst, slot shape.Slot, name string) {
	instruction := in.Opcode.Instruction().Name
	onHitObject, ofNVIDIA := strings.HasPrefix(instruction, "HitObject"), strings.HasSuffix(instruction, "NV")
	want := shape.I32
	switch strings.ReplaceAll(name, "_", "") {
	case "rayquery":
		checkObject(c, in, slot, spec.OpTypeRayQueryKHR)
		return
	case "hitobject":
		checkObject(c, in, slot, pick(ofNVIDIA, spec.OpTypeHitObjectNV, spec.OpTypeHitObjectEXT))
		return
	case "hitobjectattribute", "hitobjectattributes":
		checkVariable(c, in, slot, pick(ofNVIDIA, spec.StorageClassHitObjectAttributeNV, spec.StorageClassHitObjectAttributeEXT))
		return
	case "payload":
		checkVariable(c, in, slot, pick(in.Opcode == spec.OpHitObjectExecuteShaderNV, payloads[:1], payloads)...)
		return
	case "callabledata":
		checkVariable(c, in, slot, spec.StorageClassCallableDataKHR, spec.StorageClassIncomingCallableDataKHR)
		return
	case "accel", "accelerationstructure":
		want = structure
	case "origin", "direction", "rayorigin", "raydirection":
		want = point
	case "tmin", "tmax", "raytmin", "raytmax", "time", "currenttime", "hit", "hitt":
		want = shape.F32
	case "barycentric":
		want = shape.I32.Vector(2)
	case "intersection":
		want = shape.I32.Constant()
	case "hitkind":
		want = shape.U32
	case "sbtindex":
		want = pick(in.Opcode == spec.OpExecuteCallableNV, shape.I32, shape.U32)
	case "sbtrecordindex":
		want = pick(ofNVIDIA, shape.U32, shape.I32)
	case "cullmask", "sbtoffset", "sbtstride", "sbtrecordoffset", "sbtrecordstride", "missindex":
		want = pick(onHitObject, shape.U32, shape.I32)
	}
	shape.Expect(c, in, slot, want)
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func checkObject(c *check.Context, in *stream.Inst, slot shape.Slot, kind spec.Opcode) {
	def := c.Def(in.ID(int(slot)))
	if c.Type(def.Type).Pointee().Opcode != kind {
		c.Errorf(in, "%v needs a pointer to an %v, and %v is %v", in.Opcode, kind, def, c.Type(def.Type))
	} else if !def.IsVariable() && def.Opcode != spec.OpFunctionParameter && def.Opcode != spec.OpAccessChain && def.Opcode != spec.OpInBoundsAccessChain {
		c.Errorf(in, "%v needs a variable, a parameter or an element of one, and %v is an %v", in.Opcode, def, def.Opcode)
	}
}

func checkVariable(c *check.Context, in *stream.Inst, slot shape.Slot, classes ...spec.StorageClass) {
	if def := c.Def(in.ID(int(slot))); !def.IsVariable() || !slices.Contains(classes, spec.StorageClass(def.Arg(0))) {
		c.Errorf(in, "%v needs a variable in %s, and %v is none", in.Opcode, check.Or(classes), def)
	}
}
