package names

import (
	"strconv"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/compact"
)

// onDemand is the naming of compact text, where most values have no name. Each gets its own
// when it is first spelled, so that none comes twice in a function.
type onDemand struct {
	active, keep bool
	labels       ir.BlockTable[madeUpLabel]
	plainLabels  int
}

// A madeUpLabel is written ^part#number, or ^bb and the number if it has no part.
type madeUpLabel struct {
	part   string
	number int // counted from 1
}

// NameOnDemand is [Namer.NameAll] for a function in compact text.
func (n *Namer) NameOnDemand(function *ir.Op, keep bool) {
	n.forget(function)
	n.demand.active, n.demand.keep, n.demand.plainLabels = true, keep, 0
	n.demand.labels.Reset(function)
}

// NameBlocks must be given each region of that function.
func (n *Namer) NameBlocks(region *ir.Region) {
	index := uint32(0)
	for block := range region.Blocks() {
		n.current.blocks.Set(block, index)
		if index++; n.demand.keep && block.Name != "" {
			n.kept.addLabel(block)
		}
	}
}

// Propose calls a block after its part in a numbered construct, unless it has a name.
func (n *Namer) Propose(b *ir.Block, part string, construct int) {
	if b.Region() != nil && n.demand.labels.Get(b).number == 0 {
		n.demand.labels.Set(b, madeUpLabel{part, construct})
	}
}

func (n *Namer) nameNow(v *ir.Value) uint32 {
	switch op := v.Op(); {
	case op == nil:
		n.nameArgument(v, v.Block().Prev() == nil, n.demand.keep)
	case n.demand.keep && v.Name() != "" && CanBeNamed(op):
		name := n.kept.valueName(v.Name())
		name.quoted = name.quoted || compact.Swizzled(name.text) != "" // or it would look like an assignment
		n.current.values.Set(v, n.spell(name))
	default:
		n.current.values.Set(v, n.number())
	}
	return n.current.values.Get(v)
}

func (n *Namer) appendMadeUpLabel(dst []byte, b *ir.Block) []byte {
	label := n.demand.labels.Get(b)
	if label.number == 0 && b.Region() != nil {
		n.demand.plainLabels++
		label.number = n.demand.plainLabels
		n.demand.labels.Set(b, label)
	}
	if dst = append(dst, '^'); label.part == "" {
		dst = append(dst, LabelPrefix...)
	} else {
		dst = append(append(dst, label.part...), '#')
	}
	return strconv.AppendInt(dst, int64(label.number), 10)
}
