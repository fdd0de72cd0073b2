package spvbin

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spvbin/internal/encode"
)

// EncodeOptions say how to serialize.
type EncodeOptions struct {
	// Positions gives each instruction an OpLine with the place where its op was read.
	Positions bool
	// Strict makes warnings errors.
	Strict bool
	// Warn, if not nil, is told what makes the binary invalid although it can be written,
	// such as a capability that the module does not require.
	Warn func(*diag.Diagnostic)
}

// Encode serializes a module with the default options.
func Encode(m *ir.Module) ([]byte, error) { return EncodeOptions{}.Encode(m) }

// Encode returns the little-endian binary of a module that dialect.Verify accepts. Its
// root is a spirv.module, or a builtin module around exactly one.
func (o EncodeOptions) Encode(m *ir.Module) ([]byte, error) {
	return encode.Module(m, encode.Options(o), nil)
}

// EncodeWithOrigins is like [EncodeOptions.Encode], and also says where in the module's source
// each instruction and id comes from, so that a fault of the binary can be reported there.
func (o EncodeOptions) EncodeWithOrigins(m *ir.Module) ([]byte, *stream.Origins, error) {
	origins := new(stream.Origins)
	data, err := encode.Module(m, encode.Options(o), origins)
	if err != nil {
		return nil, nil, err
	}
	return data, origins, nil
}
