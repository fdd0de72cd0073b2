// Package encode writes the IR as a binary. The encoder in module.go walks the symbols, and writes
// each type, constant and global when it is first needed.
package encode

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/base/parallel"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
)

// Options are spvbin's EncodeOptions, which explains them.
type Options struct {
	Positions bool
	Strict    bool
	Warn      func(*diag.Diagnostic)
}

// Module returns the binary of m, and fills in origins unless that is nil.
func Module(m *ir.Module, o Options, origins *stream.Origins) ([]byte, error) {
	module, err := moduleToEncode(m)
	if err != nil {
		return nil, err
	}
	e := newEncoder(m, module, o.Positions)
	e.origins = origins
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

func (o Options) report(warnings diag.List) error {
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
