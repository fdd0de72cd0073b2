// Package greedy applies folds and rewrite patterns from a work list until nothing changes.
package greedy

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/base/parallel"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/dead"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// A Cleanup says how far control flow is simplified.
type Cleanup uint8

const (
	CleanupDisabled   Cleanup = iota
	CleanupNormal             // unreachable blocks and unused arguments go
	CleanupAggressive         // also, equal blocks are merged
)

// A Driver applies folds and patterns until nothing changes.
type Driver struct {
	Pattern      Pattern
	Cleanup      Cleanup
	MostRounds   int // negative for no limit
	MostRewrites int // in one round; negative for no limit
	MustConverge bool
	Sequential   bool // the pattern may not run in two functions at once
}

// NewDriver returns one with the settings of --canonicalize.
func NewDriver(p Pattern) Driver {
	return Driver{Pattern: p, Cleanup: CleanupNormal, MostRounds: 10, MostRewrites: -1}
}

// Run works on root, then side by side on the isolated ops inside it, and so on inwards.
func (d Driver) Run(m *ir.Module, root *ir.Op) error {
	for scopes := []*ir.Op{root}; len(scopes) > 0; {
		inner, settled := make([][]*ir.Op, len(scopes)), make([]bool, len(scopes))
		rewriters := make([]Rewriter, parallel.Workers(len(scopes)))
		if d.Sequential {
			rewriters = rewriters[:1]
		}
		parallel.Each(len(scopes), len(rewriters), func(worker, i int) {
			r := &rewriters[worker]
			r.Context, r.rule = m.Context, d.Pattern
			r.waiting.Reset(scopes[i])
			settled[i] = d.settle(r, scopes[i])
			for op := range walk.InScope(scopes[i]) {
				if op.Has(ir.Isolated) && op.Opcode() != spec.OpSpecConstantOp {
					inner[i] = append(inner[i], op)
				}
			}
		})
		if i := slices.Index(settled, false); i >= 0 && d.MustConverge {
			return m.Errorf(scopes[i], "canonicalization did not converge within max-iterations=%d", d.MostRounds)
		}
		scopes = slices.Concat(inner...)
	}
	return nil
}

// settle reports whether a round went by without a change.
func (d Driver) settle(r *Rewriter, scope *ir.Op) bool {
	for round := 0; round != d.MostRounds; round++ {
		r.work = hoistConstants(scope, r.work[:0])
		changed := r.Drain(d.MostRewrites)
		if d.Cleanup != CleanupDisabled && cleanRegions(scope, d.Cleanup) {
			changed = true
		}
		if !changed {
			return true
		}
	}
	return false
}

// isLiteral tells the constants that MLIR gathers from the references to module scope,
// which it leaves where they are.
func isLiteral(op *ir.Op) bool {
	switch op.Opcode() {
	case spec.OpConstant, dialect.OpArithConstant, dialect.OpFuncConstant, dialect.OpPoison:
		return true
	}
	return false
}

// hoistConstants leaves one of each constant, at the start of its function, and appends the
// ops that remain to ops.
func hoistConstants(scope *ir.Op, ops []*ir.Op) []*ir.Op {
	type literal struct {
		home  *ir.Block
		info  *ir.OpInfo
		attrs *ir.Attr
		t     *ir.Type
	}
	kept := map[literal]*ir.Op{}
	var last *ir.Op // of the constants that already stand at the start
	for op := range walk.InScope(scope) {
		if isLiteral(op) {
			home := op.Enclosing(ir.Isolated | ir.Unregistered).Body()
			if home == nil {
				continue
			}
			key := literal{home, op.Info(), op.Attrs(), op.Type()}
			if first := kept[key]; first != nil {
				op.Result().ReplaceUsesWith(first.Result())
				op.Erase()
				continue
			}
			kept[key] = op
			if op == home.First() || op.Block() == home && op.Prev() == last {
				last = op
			} else {
				home.Insert(op, home.First())
			}
		}
		ops = append(ops, op)
	}
	return ops
}

// cleanRegions simplifies the control flow in scope, and reports whether anything changed.
func cleanRegions(scope *ir.Op, level Cleanup) bool {
	changed := dead.EraseBlocks(scope)
	regions := walk.BranchingRegions(scope)
	changed = dead.EraseArguments(scope, regions) || changed
	// Merged blocks would break the rules of structured control flow.
	if level == CleanupAggressive && walk.ModuleAttrs(scope) == nil {
		for _, region := range regions {
			changed = mergeEqualBlocks(region) || changed
		}
	}
	return changed
}
