package spvbin

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/base/parallel"
	"github.com/spvir/spvir/ir"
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

// Encode returns the little-endian binary of a module that [dialect.Verify] accepts. Its
// root is a spirv.module, or a builtin module around exactly one.
func (o EncodeOptions) Encode(m *ir.Module) ([]byte, error) {
	module, err := moduleToEncode(m)
	if err != nil {
		return nil, err
	}
	e := newEncoder(m, module, o.Positions)
	var binary []byte
	var unmet diag.List
	jobs := []func(){func() { binary = e.encodeModule() }}
	if o.Strict || o.Warn != nil {
		jobs = append(jobs, func() { unmet = dialect.CheckRequirements(m, module) })
	}
	parallel.Each(len(jobs), parallel.Workers(len(jobs)), func(_, job int) { jobs[job]() })
	if e.err != nil {
		return nil, e.err
	}
	if err := o.report(append(unmet, e.warnings...)); err != nil {
		return nil, err
	}
	return binary, nil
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

func moduleToEncode(m *ir.Module) (*ir.Op, error) {
	module := m.Root
	if module.Opcode() == dialect.OpBuiltinModule && module.Body() != nil && module.Body().First() != nil {
		module = module.Body().First()
		if extra := module.Next(); extra != nil && module.Opcode() == dialect.OpModule {
			return nil, m.Errorf(extra, "a binary holds one 'spirv.module' op and nothing beside it, but found '%s'", extra.Name())
		}
	}
	if module.Opcode() != dialect.OpModule {
		return nil, m.Errorf(module, "expected a 'spirv.module' op, got '%s'", module.Name())
	}
	return module, nil
}
