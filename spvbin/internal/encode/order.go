package encode

// A flatPlacement is where a block stands while the order of blocks is found.
type flatPlacement struct {
	reachable  bool
	branchedTo bool
	ready      bool // a predecessor is placed, and with it every dominator
	waiting    bool // its turn came before it was ready
	placed     bool
}

// arrange finds an order in which each block follows its dominators. It is that of the text,
// except that a block waits for a predecessor.
func (g *flatGraph) arrange() {
	g.findReachable()
	behind := 0 // how many reachable blocks are waiting; an unreachable one may use their values
	for i := range g.blocks {
		block := &g.blocks[i]
		if i == 0 || block.reachable && block.ready || !block.reachable && behind == 0 && (block.ready || !block.branchedTo) {
			behind -= g.place(int32(i))
			continue
		}
		block.waiting = true
		if block.reachable {
			behind++
		}
	}
	for _, rootsOnly := range [...]bool{true, false} {
		for i := range g.blocks {
			if block := &g.blocks[i]; !block.placed && (!rootsOnly || block.ready || !block.branchedTo) {
				g.place(int32(i))
			}
		}
	}
}

func (g *flatGraph) findReachable() {
	for _, target := range g.targets {
		g.blocks[target].branchedTo = true
	}
	g.blocks[0].reachable = true
	queue := append(g.order, 0)
	for i := 0; i < len(queue); i++ {
		for _, target := range g.targetsOf(&g.blocks[queue[i]]) {
			if !g.blocks[target].reachable {
				g.blocks[target].reachable = true
				queue = append(queue, target)
			}
		}
	}
	g.order = queue[:0]
}

// place puts a block next, then those that waited for it. It returns how many of these
// are reachable.
func (g *flatGraph) place(first int32) (released int) {
	g.blocks[first].placed = true
	next := len(g.order)
	for g.order = append(g.order, first); next < len(g.order); next++ {
		block := &g.blocks[g.order[next]]
		for _, index := range g.targetsOf(block) {
			target := &g.blocks[index]
			if target.reachable != block.reachable {
				continue
			}
			if target.ready = true; target.waiting && !target.placed {
				target.placed = true
				g.order = append(g.order, index)
				if target.reachable {
					released++
				}
			}
		}
	}
	return released
}
