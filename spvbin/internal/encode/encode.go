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

// A Result is a binary with what the serializer has to say about it, as warnings.
type Result struct {
	Binary []byte
	Unmet  diag.List // what 'requires' lacks, and missing merges; only if asked for
	Lost   diag.List // what has no place in a binary
}

// Module returns the binary of m, and fills in origins unless that is nil.
func Module(m *ir.Module, positions, findUnmet bool, origins *stream.Origins) (result Result, err error) {
	module, err := moduleToEncode(m)
	if err != nil {
		return result, err
	}
	e := newEncoder(m, module, positions)
	e.origins = origins
	jobs := []func(){func() { result.Binary = e.encodeModule() }}
	if findUnmet {
		jobs = append(jobs, func() { result.Unmet = dialect.CheckRequirements(m, module) })
	}
	parallel.Each(len(jobs), parallel.Workers(len(jobs)), func(_, job int) { jobs[job]() })
	if e.err != nil {
		return Result{}, e.err
	}
	result.Lost = e.warnings
	return result, nil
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
