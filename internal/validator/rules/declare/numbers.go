package declare

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// A number is a width that needs one of some capabilities or extensions.
type number struct {
	width        uint32
	capabilities []spec.Capability
	extensions   []string
}

var integers = []number{
	{width: 32},
	{4, []spec.Capability{spec.CapabilityInt4TypeINTEL, spec.CapabilityArbitraryPrecisionIntegersALTERA}, nil},
	{8, []spec.Capability{spec.CapabilityInt8, spec.CapabilityStorageBuffer8BitAccess, spec.CapabilityStoragePushConstant8,
		spec.CapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR}, nil},
	{16, []spec.Capability{spec.CapabilityInt16, spec.CapabilityStorageBuffer16BitAccess, spec.CapabilityStoragePushConstant16,
		spec.CapabilityStorageInputOutput16, spec.CapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR}, nil},
	{64, []spec.Capability{spec.CapabilityInt64}, nil},
}

var floats = []number{
	{width: 32},
	{16, []spec.Capability{spec.CapabilityFloat16, spec.CapabilityFloat16Buffer, spec.CapabilityStorageBuffer16BitAccess,
		spec.CapabilityStoragePushConstant16, spec.CapabilityStorageInputOutput16, spec.CapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR,
		spec.CapabilityFloat16ImageAMD}, []string{"SPV_AMD_gpu_shader_half_float", "SPV_AMD_gpu_shader_half_float_fetch"}},
	{64, []spec.Capability{spec.CapabilityFloat64}, nil},
}

// encodedWidths has the width of each encoding of floats. The grammar has its capability.
var encodedWidths = map[spec.FPEncoding]uint32{
	spec.FPEncodingBFloat16KHR: 16, spec.FPEncodingFloat8E4M3EXT: 8, spec.FPEncodingFloat8E5M2EXT: 8, spec.FPEncodingFloat8UnsignedE8M0EXT: 8,
	spec.FPEncodingMXInt8EXT: 8, spec.FPEncodingFloat6E2M3EXT: 6, spec.FPEncodingFloat6E3M2EXT: 6, spec.FPEncodingFloat4E2M1EXT: 4,
}

// checkWidth reports whether a type's width is among the numbers, and asks for what that needs.
func checkWidth(c *check.Context, in *stream.Inst, numbers []number) (known bool) {
	for _, n := range numbers {
		if n.width != in.Arg(0) {
			continue
		}
		if n.capabilities != nil && !c.Can(n.capabilities...) && !c.Extends(n.extensions...) {
			c.Lackf(in, "the type %v needs the capability %v", c.Type(in.Result), n.capabilities[0])
		}
		return true
	}
	return false
}

func checkInt(c *check.Context, in *stream.Inst) {
	switch width, signedness := in.Arg(0), in.Arg(1); {
	case width == 0:
		c.Errorf(in, "an integer cannot have 0 bits")
	case !checkWidth(c, in, integers) && !c.Can(spec.CapabilityArbitraryPrecisionIntegersALTERA):
		c.Lackf(in, "an integer has 8, 16, 32 or 64 bits; %d need the capability ArbitraryPrecisionIntegersALTERA", width)
	case signedness > 1:
		c.Errorf(in, "the signedness of an integer is 0 or 1, not %d", signedness)
	case signedness == 1 && width == 32 && c.Can(spec.CapabilityKernel): // spirv-val lets other widths pass
		c.Lackf(in, "with the capability Kernel, integers have no sign, but %v has one", c.Type(in.Result))
	}
}

func checkFloat(c *check.Context, in *stream.Inst) {
	width, encoding := in.Arg(0), spec.FPEncoding(in.Arg(1))
	if len(in.Args) > 1 && width != encodedWidths[encoding] {
		c.Errorf(in, "a float encoded as %v has %d bits, not %d", encoding, encodedWidths[encoding], width)
	} else if len(in.Args) == 1 && !checkWidth(c, in, floats) {
		c.Errorf(in, "a float without an encoding has 16, 32 or 64 bits, not %d", width)
	}
}

// checkLiteral looks at the bits that fill a number's last word.
func checkLiteral(c *check.Context, in *stream.Inst) {
	t := c.LiteralType(in)
	spare, words := -t.Width()%32, int((uint64(t.Width())+31)/32)
	first, step := words-1, words
	if in.Opcode == spec.OpSwitch {
		first, step = words+1, words+1
	}
	for at := first; spare != 0 && at < len(in.Args); at += step {
		word, signed := in.Args[at], t.IsInt() && !t.IsUnsigned()
		if signed && word != uint32(int32(word<<spare)>>spare) || !signed && word != word<<spare>>spare {
			c.Errorf(in, "the literal %#x does not fit %v: the spare bits must be 0, or repeat the sign of a signed integer", word, t)
		}
	}
}
