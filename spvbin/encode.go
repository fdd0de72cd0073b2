package spvbin

import (
	"github.com/spvir/spvir/diag"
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
	result, err := encode.Module(m, o.Positions, o.Strict || o.Warn != nil, nil)
	if err == nil {
		err = o.report(append(result.Unmet, result.Lost...))
	}
	if err != nil {
		return nil, err
	}
	return result.Binary, nil
}

func (o EncodeOptions) report(warnings diag.List) error {
	for _, warning := range warnings {
		if o.Strict {
			warning.Severity, warning.BeyondMLIR = diag.Error, false
		} else if o.Warn != nil {
			o.Warn(warning)
		}
	}
	return warnings.Err()
}
