package link

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/substitute"
	"github.com/spvir/spvir/passes/internal/symtab"
	"github.com/spvir/spvir/spec"
)

// A moduleSymbol is a definition on its way into the combined module.
type moduleSymbol struct {
	op     *ir.Op
	module *ir.Op
	name   string
	order  int // among the symbols of all modules
}

// A symbolSeparator picks names so that no two modules define the same symbol.
type symbolSeparator struct {
	taken   map[string]*moduleSymbol
	counter int
	job     *frame.Job
	policy  renamePolicy
}

// separateSymbols renames as MLIR does: of two definitions the earlier gives way, unless it is a function.
func separateSymbols(job *frame.Job, modules []*ir.Op, policy renamePolicy) {
	s := symbolSeparator{taken: map[string]*moduleSymbol{}, job: job, policy: policy}
	var all []*moduleSymbol
	for _, module := range modules {
		incoming := module.Symbols()
		for _, earlier := range s.givingWayTo(incoming) {
			delete(s.taken, earlier.name)
			s.rename(earlier, incoming)
		}
		for op := range module.Body().Ops() {
			symbol := &moduleSymbol{op, module, op.SymbolName(), len(all)}
			switch {
			case symbol.name == "":
				continue
			case s.taken[symbol.name] != nil:
				s.rename(symbol, incoming)
			}
			s.taken[symbol.name], all = symbol, append(all, symbol)
		}
	}
	applyNames(job, modules, all)
}

func (s *symbolSeparator) givingWayTo(incoming map[string]*ir.Op) []*moduleSymbol {
	var clashing []*moduleSymbol
	for name := range incoming {
		if earlier := s.taken[name]; earlier != nil && earlier.op.Opcode() != spec.OpFunction {
			clashing = append(clashing, earlier)
		}
	}
	slices.SortFunc(clashing, func(a, b *moduleSymbol) int { return cmp.Compare(a.order, b.order) })
	return clashing
}

func (s *symbolSeparator) rename(symbol *moduleSymbol, incoming map[string]*ir.Op) {
	old := symbol.name
	for s.taken[symbol.name] != nil || incoming[symbol.name] != nil {
		s.counter++
		symbol.name = old + "_" + strconv.Itoa(s.counter)
	}
	s.taken[symbol.name] = symbol
	if c := s.job.Module.Context; s.policy == keepNames {
		symbol.op.SetAttr(c, opdef.Name, c.StringAttr(opdef.DebugName(symbol.op)))
	} else {
		fmt.Fprintf(s.job.Output, "[%s] %s -> %s\n", symbol.module.SymbolName(), old, symbol.name)
	}
}

func applyNames(job *frame.Job, modules []*ir.Op, symbols []*moduleSymbol) {
	renamed := map[*ir.Op]map[string]string{}
	for _, module := range modules {
		renamed[module] = map[string]string{}
	}
	for _, symbol := range symbols {
		if old := symbol.op.SymbolName(); old != symbol.name {
			renamed[symbol.module][old] = symbol.name
		}
	}
	for _, module := range modules {
		replaceSymbols(job, module, renamed[module])
	}
}

func replaceSymbols(job *frame.Job, module *ir.Op, replacements map[string]string) {
	if len(replacements) > 0 {
		job.Substitute.Apply(module, substitute.Rules{Symbol: func(name string) string { return cmp.Or(replacements[name], name) }})
	}
}

// A namedEntryPoint remembers how a host picks an entry point, while symbols change.
type namedEntryPoint struct {
	op *ir.Op
	entryPointKey
}

type entryPointKey struct {
	model *ir.Attr // nil for a graph
	name  string
}

func entryPointsIn(modules []*ir.Op) []namedEntryPoint {
	var entryPoints []namedEntryPoint
	for _, module := range modules {
		for op := range module.Body().Ops() {
			if symtab.DeclaresEntryPoint(op) {
				entryPoints = append(entryPoints, namedEntryPoint{op, entryPointKey{op.Attr("execution_model"), symtab.EntryPointName(op)}})
			}
		}
	}
	return entryPoints
}

// restoreEntryPointNames gives each entry point its old name, or a numbered one if an earlier one has that.
func restoreEntryPointNames(job *frame.Job, entryPoints []namedEntryPoint) {
	owners, numbers := map[entryPointKey]*ir.Op{}, map[entryPointKey]int{}
	for _, e := range entryPoints {
		owners[e.entryPointKey] = cmp.Or(owners[e.entryPointKey], e.op)
	}
	for _, e := range entryPoints {
		key := e.entryPointKey
		for cmp.Or(owners[key], e.op) != e.op {
			numbers[e.entryPointKey]++
			key.name = e.name + "_" + strconv.Itoa(numbers[e.entryPointKey])
		}
		if owners[key] = e.op; key != e.entryPointKey {
			job.Warnf(e.op, "another entry point is named %q, so this one is now %q", e.name, key.name)
		}
		symtab.NameEntryPoint(job.Module.Context, e.op, key.name, e.op.Attr("fn").Text())
	}
}
