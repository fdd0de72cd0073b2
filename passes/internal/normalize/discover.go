package normalize

import (
	"slices"

	"github.com/spvir/spvir/internal/opdef"
)

// discoverAll numbers the nodes: first what the entry points reach, then the rest.
func (w *web) discoverAll() {
	entryPoints := slices.DeleteFunc(slices.Clone(w.globals), func(n *node) bool { return sectionOf(n.op) != sectionEntryPoints })
	sortByKey(entryPoints, func(n *node) sortKey {
		return sortKey{name: n.op.Attr("name").Text(), rank: n.op.Attr("execution_model").Bits()}
	})
	count := 0
	var discover func(n *node)
	discover = func(n *node) {
		if n.number == 0 {
			count++
			n.number = count
			for _, ref := range n.refs {
				discover(ref)
			}
		}
	}
	for _, n := range entryPoints {
		discover(n)
	}
	rest := slices.DeleteFunc(slices.Clone(w.globals), func(n *node) bool { return n.number > 0 })
	w.refine(rest)
	sortByKey(rest, w.seedKey)
	for _, n := range rest {
		discover(n)
	}
}

// seedKey says which of the nodes that no entry point reaches to start from. Where it can, it
// goes by something that stays the same when the module is edited elsewhere.
func (w *web) seedKey(n *node) sortKey {
	key := sortKey{isUsed: n.isUsed, section: sectionOf(n.op), name: opdef.DebugName(n.op), rank: uint64(n.hash)}
	switch key.section {
	case sectionSources, sectionUnknown:
		return sortKey{isUsed: key.isUsed, section: key.section}
	case sectionStrings:
		key.name = n.op.Attr(opdef.Arguments).String()
	case sectionModes:
		key.name = orderedText(uint64(w.attr(n.op.Attr("fn")).number), n.op.Attr("execution_mode").Bits())
	case sectionVariables, sectionConstants:
		for _, decoration := range [...]string{"descriptor_set", "binding", "location", "spec_id"} {
			key.name += orderedText(n.op.Attr(decoration).Bits())
		}
		key.name += n.op.Attr("built_in").Text()
	}
	key.name += orderedText(uint64(n.content))
	return key
}

// refine mixes into each hash those of the nodes around it, until it tells all of some apart
// or has taken in all that is near.
func (w *web) refine(some []*node) {
	const mostRounds = 16
	sorted := make([]hash, len(some))
	for range mostRounds {
		w.mixNeighbours()
		for i, n := range some {
			sorted[i] = n.hash
		}
		if slices.Sort(sorted); len(slices.Compact(sorted)) == len(some) {
			return
		}
	}
}

func (w *web) mixNeighbours() {
	for _, n := range w.nodes {
		for at, ref := range n.refs {
			n.around += ref.hash.withNumbers(int64(at), 0)
			ref.around += n.hash.withNumbers(int64(at), 1)
			ref.isUsed = true
		}
		for _, variable := range n.listed {
			variable.around += n.hash.with(0)
		}
	}
	for _, n := range w.nodes {
		n.hash, n.around = n.hash.with(n.around), 0
	}
}
