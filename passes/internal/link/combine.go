// Package link combines modules, and links their imports to their exports.
package link

import (
	"errors"
	"strconv"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/entrypoint"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/symtab"
	"github.com/spvir/spvir/spec"
)

// Combine merges the modules directly inside the job's op, and links imports to exports.
func Combine(job *frame.Job) error { return combineModules(job, keepNames) }

// CombineAsMLIR is Combine with MLIR's renaming, which it prints.
func CombineAsMLIR(job *frame.Job) error { return combineModules(job, reportNames) }

// renamePolicy says what follows from renaming a symbol.
type renamePolicy uint8

const (
	keepNames   renamePolicy = iota // its debug name, and the name of its entry point, stay
	reportNames                     // they change with it, as in MLIR, and the change is printed
)

// combineModules moves everything into the first of the modules directly inside job.Op.
func combineModules(job *frame.Job, policy renamePolicy) error {
	ctx := job.Module.Context
	library, err := strconv.ParseBool(job.Option("create-library", "true"))
	if err != nil {
		return errors.New("create-library takes true or false")
	}
	modules := modulesIn(ctx, job.Op)
	if len(modules) == 0 {
		return nil
	}
	if policy == keepNames {
		if err := reconcile(job, modules); err != nil {
			return err
		}
	}
	header, err := combinedHeader(job.Module, modules)
	if err != nil {
		return err
	}
	if err := confineWorkgroupSizes(job.Module, modules); err != nil {
		return err
	}
	entryPoints := entryPointsIn(modules)
	separateSymbols(job, modules, policy)
	combined := modules[0]
	combined.SetAttrs(header)
	for _, module := range modules[1:] {
		for op := range module.Body().Ops() {
			combined.Body().Insert(op, nil)
		}
		module.Erase()
	}
	job.Substitute.Reset()
	if err := link(job, combined); err != nil || policy != keepNames {
		return err
	}
	restoreEntryPointNames(job, entryPoints)
	if open := reportOpenImports(job, combined); !open && !library {
		dropLinkage(ctx, combined)
	}
	return nil
}

// modulesIn first takes away the plain builtin modules around single ones, which joining printed texts leaves.
func modulesIn(ctx *ir.Context, root *ir.Op) (modules []*ir.Op) {
	for op := range root.Body().Ops() {
		if body := op.Body(); op.Opcode() == dialect.OpBuiltinModule && op.Attrs() == nil &&
			body.First().Opcode() == dialect.OpModule && body.First() == body.Last() {
			wrapper := op
			op = body.First()
			root.Body().Insert(op, wrapper)
			wrapper.Erase()
		}
		if op.Opcode() == dialect.OpModule {
			modules = append(modules, op)
			opdef.SpellOutImports(ctx, op)
		}
	}
	return modules
}

// link makes one of all that the modules, now in one, had in common.
func link(job *frame.Job, module *ir.Op) error {
	ctx := job.Module.Context
	mergeDuplicates(job, module)
	linked, err := resolve(job, module)
	if err != nil {
		return err
	}
	if linked {
		mergeInterfaces(job, module)
		entrypoint.CompleteInterfaces(ctx, module)
	}
	mergeEqual(job, module, dialect.OpTypeNote)
	mergeEqual(job, module, spec.OpSamplerImageAddressingModeNV)
	symtab.EditInterfaces(ctx, module, func(_ *ir.Op, listed []*ir.Attr) []*ir.Attr { return listed })
	return nil
}
