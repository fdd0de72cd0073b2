package specialize

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/lists"
	"github.com/spvir/spvir/spec"
)

// chosenValues returns the value that the options give each specialization constant in modules,
// and which of them were written with a minus sign.
func chosenValues(job *frame.Job, modules []*ir.Op) (chosen map[*ir.Op]*ir.Attr, negative map[*ir.Op]bool, err error) {
	byID, idsByName := map[uint64][]*ir.Op{}, map[string][]uint64{}
	for _, module := range modules {
		for op := range module.Body().Ops() {
			if id := op.Attr("spec_id"); id != nil && op.Opcode() == spec.OpSpecConstant {
				byID[id.Bits()] = append(byID[id.Bits()], op)
				for name := range strings.SplitSeq(cmp.Or(opdef.DebugName(op), op.SymbolName()), "\x00") {
					idsByName[name] = append(idsByName[name], id.Bits())
				}
			}
		}
	}
	chosen, negative = map[*ir.Op]*ir.Attr{}, map[*ir.Op]bool{}
	for _, option := range job.Options {
		id, err := idOf(option.Name, idsByName)
		if err != nil {
			return nil, nil, err
		}
		if byID[id] == nil {
			return nil, nil, fmt.Errorf("no specialization constant has id %d", id)
		}
		for _, op := range byID[id] {
			t := dialect.SymbolType(op)
			bits, ok := parseScalar(option.Value, t)
			if !ok {
				return nil, nil, job.Module.Errorf(op, "specialization constant %s has type '%s', which cannot hold %q", option.Name, t, option.Value)
			}
			chosen[op], negative[op] = job.Module.Context.NumberAttr(t, bits), strings.HasPrefix(option.Value, "-")
		}
	}
	return chosen, negative, nil
}

// idOf reads an id, or a name that stands for one: a host sets all the constants of an id together.
func idOf(key string, idsByName map[string][]uint64) (uint64, error) {
	if id, err := strconv.ParseUint(key, 10, 32); err == nil {
		return id, nil
	}
	switch ids := lists.Union(idsByName[key]); len(ids) {
	case 0:
		return 0, fmt.Errorf("no specialization constant with an id is named %q", key)
	case 1:
		return ids[0], nil
	default:
		return 0, fmt.Errorf("the specialization constants with ids %d and %d are both named %q: give the id", ids[0], ids[1], key)
	}
}

func parseScalar(text string, t *ir.Type) (bits uint64, ok bool) {
	switch {
	case constant.Width(t) == 0:
		return 0, false
	case t.IsFloat():
		return parseFloat(text, t)
	case t.IsInt():
		return parseInt(text, t)
	}
	truth, err := strconv.ParseBool(text)
	if truth {
		bits = 1
	}
	return bits, err == nil
}

// parseInt gives a signless type both ranges, as the text does.
func parseInt(text string, t *ir.Type) (bits uint64, ok bool) {
	base := 10 // so that a leading zero is not octal
	if strings.Contains(text, "0x") {
		base = 0
	}
	if n, err := strconv.ParseInt(text, base, t.Width()); err == nil && t.Sign() != ir.Unsigned {
		return uint64(n), true
	}
	n, err := strconv.ParseUint(text, base, t.Width())
	return n, err == nil && t.Sign() != ir.Signed
}

// parseFloat rounds to the nearest number, but refuses what is beyond the finite ones.
func parseFloat(text string, t *ir.Type) (bits uint64, ok bool) {
	var format *spelling.FloatFormat
	if t.IsFloat() {
		format = spelling.FloatOf(t.Width(), t.IsEncoded(), t.Spec().Encoding)
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || format == nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, false
	}
	if format.Width < 64 {
		value = roundedToOdd(text, value)
	}
	bits = format.Bits(value)
	return bits, !math.IsNaN(format.Value(bits))
}

// roundedToOdd takes the float64 nearest to text, and returns one that rounds to any narrower
// format as text itself does. The nearest may be a tie that the text is not.
func roundedToOdd(text string, nearest float64) float64 {
	if nearest == 0 || math.Float64bits(nearest)&1 == 1 {
		return nearest
	}
	exact, ok := new(big.Rat).SetString(text)
	if !ok {
		return nearest
	}
	if side := exact.Cmp(new(big.Rat).SetFloat64(nearest)); side != 0 {
		return math.Nextafter(nearest, math.Inf(side))
	}
	return nearest
}
