package graph

import "slices"

// A solver runs Lengauer and Tarjan's algorithm. Its numbers count nodes in the order a search finds them.
type solver struct {
	found  []foundNode
	number []int32 // by node; None until found
	joins  []join
	stack  []searchStep
	path   []int32
}

type foundNode struct {
	node            int32
	parent, idom    int32
	semi            int32
	ancestor, best  int32 // the forest of nodes already handled
	bucket, sibling int32 // the list of nodes whose semidominator this is
	size, nextChild int32
	joins           int32 // the list of edges to it, but for the one that it was found by
}

// A join is an edge to a node that had been found already.
type join struct{ from, next int32 }

type searchStep struct{ node, parent int32 }

func (s *solver) solve(g *Graph, root int32) []foundNode {
	s.search(g, root)
	found := s.found
	for w := int32(len(found)) - 1; w > 0; w-- {
		f := &found[w]
		f.semi = f.parent
		for i := f.joins; i >= 0; i = s.joins[i].next {
			f.semi = min(f.semi, found[s.lowest(s.joins[i].from)].semi)
		}
		f.sibling, found[f.semi].bucket = found[f.semi].bucket, w
		f.ancestor = f.parent
		for v := found[f.parent].bucket; v >= 0; v = found[v].sibling {
			found[v].idom = f.parent
			if u := s.lowest(v); found[u].semi < found[v].semi {
				found[v].idom = u
			}
		}
		found[f.parent].bucket = -1
	}
	for w := 1; w < len(found); w++ {
		if f := &found[w]; f.idom != f.semi {
			f.idom = found[f.idom].idom
		}
	}
	return found
}

func (s *solver) search(g *Graph, root int32) {
	s.found, s.number, s.joins = slices.Grow(s.found[:0], int(g.Len())), filled(s.number, g.Len(), None), s.joins[:0]
	if root < g.Len() {
		s.stack = append(s.stack, searchStep{root, None})
	}
	for len(s.stack) > 0 {
		step := s.stack[len(s.stack)-1]
		s.stack = s.stack[:len(s.stack)-1]
		if known := s.number[step.node]; known != None {
			s.joins = append(s.joins, join{step.parent, s.found[known].joins})
			s.found[known].joins = int32(len(s.joins) - 1)
			continue
		}
		n := int32(len(s.found))
		s.number[step.node] = n
		s.found = append(s.found, foundNode{node: step.node, parent: step.parent, semi: n, ancestor: None, best: n, bucket: None, size: 1, joins: None})
		for edges := g.Edges(step.node); len(edges) > 0; edges = edges[:len(edges)-1] {
			s.stack = append(s.stack, searchStep{edges[len(edges)-1], n})
		}
	}
}

// lowest returns the node with the earliest semidominator on the way from v up its tree.
func (s *solver) lowest(v int32) int32 {
	found := s.found
	if above := found[v].ancestor; above < 0 || found[above].ancestor < 0 {
		return found[v].best
	}
	s.path = s.path[:0]
	for u := v; found[u].ancestor >= 0 && found[found[u].ancestor].ancestor >= 0; u = found[u].ancestor {
		s.path = append(s.path, u)
	}
	for i := len(s.path) - 1; i >= 0; i-- {
		f := &found[s.path[i]]
		above := &found[f.ancestor]
		if found[above.best].semi < found[f.best].semi {
			f.best = above.best
		}
		f.ancestor = above.ancestor
	}
	return found[v].best
}
