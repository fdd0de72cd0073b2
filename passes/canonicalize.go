package passes

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/base/parallel"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func init() {
	register(&Pass{
		Name:    "canonicalize",
		Title:   "Canonicalizer",
		Summary: "fold constants, simplify ops and remove dead code",
		// The order of the work list changes no result, so top-down is accepted and has no effect.
		Options: []string{"max-iterations", "max-num-rewrites", "region-simplify", "test-convergence", "top-down"},
		Run: func(job *Job) error {
			settings, err := canonicalizeSettings(job)
			if err != nil {
				return err
			}
			return settings.run(job.Module, job.Op)
		},
	})
}

// A cleanup says how far control flow is simplified.
type cleanup uint8

const (
	cleanupDisabled   cleanup = iota
	cleanupNormal             // unreachable blocks and unused arguments go
	cleanupAggressive         // also, equal blocks are merged
)

// A canonicalizer applies folds and patterns until nothing changes.
type canonicalizer struct {
	pattern      pattern
	cleanup      cleanup
	mostRounds   int // negative for no limit
	mostRewrites int // in one round; negative for no limit
	mustConverge bool
}

func newCanonicalizer(p pattern) canonicalizer {
	return canonicalizer{pattern: p, cleanup: cleanupNormal, mostRounds: 10, mostRewrites: -1}
}

func canonicalizeSettings(job *Job) (canonicalizer, error) {
	c := newCanonicalizer(canonicalPattern)
	level := slices.Index([]string{"disabled", "normal", "aggressive"}, job.Option("region-simplify", "normal"))
	if level < 0 {
		return c, errors.New("region-simplify must be disabled, normal or aggressive")
	}
	c.cleanup = cleanup(level)
	var errs [3]error
	c.mostRounds, errs[0] = strconv.Atoi(job.Option("max-iterations", strconv.Itoa(c.mostRounds)))
	c.mostRewrites, errs[1] = strconv.Atoi(job.Option("max-num-rewrites", strconv.Itoa(c.mostRewrites)))
	c.mustConverge, errs[2] = strconv.ParseBool(job.Option("test-convergence", "false"))
	if cmp.Or(errs[:]...) != nil {
		return c, errors.New("max-iterations and max-num-rewrites take a number, and test-convergence true or false")
	}
	return c, nil
}

// run works on root, then side by side on the isolated ops inside it, and so on inwards.
func (c canonicalizer) run(m *ir.Module, root *ir.Op) error {
	for scopes := []*ir.Op{root}; len(scopes) > 0; {
		inner, settled := make([][]*ir.Op, len(scopes)), make([]bool, len(scopes))
		simplifiers := make([]simplifier, parallel.Workers(len(scopes)))
		parallel.Each(len(scopes), len(simplifiers), func(worker, i int) {
			s := &simplifiers[worker]
			s.ctx, s.pattern = m.Context, c.pattern
			settled[i] = c.settle(s, scopes[i])
			for op := range opsInScope(scopes[i]) {
				if op.Has(ir.Isolated) && op.Opcode() != spec.OpSpecConstantOp {
					inner[i] = append(inner[i], op)
				}
			}
		})
		if i := slices.Index(settled, false); i >= 0 && c.mustConverge {
			return m.Errorf(scopes[i], "canonicalization did not converge within max-iterations=%d", c.mostRounds)
		}
		scopes = slices.Concat(inner...)
	}
	return nil
}

// settle reports whether a round went by without a change.
func (c canonicalizer) settle(s *simplifier, scope *ir.Op) bool {
	for round := 0; round != c.mostRounds; round++ {
		s.work = hoistConstants(scope, s.work[:0])
		changed := s.drain(c.mostRewrites)
		if c.cleanup != cleanupDisabled && cleanRegions(scope, c.cleanup) {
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
	for op := range opsInScope(scope) {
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
