package graph

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomGraphs(check func(*Graph)) {
	random := rand.New(rand.NewPCG(1, 2))
	var g Graph
	for range 1000 {
		g.Reset()
		count := 1 + random.Int32N(12)
		for range count {
			g.AddNode()
			for range random.IntN(4) {
				g.AddEdge(random.Int32N(count))
			}
		}
		check(&g)
	}
}

func reached(g *Graph, from, without int32) []bool {
	seen := make([]bool, g.Len())
	var visit func(int32)
	visit = func(n int32) {
		if n != without && !seen[n] {
			seen[n] = true
			for _, to := range g.Edges(n) {
				visit(to)
			}
		}
	}
	visit(from)
	return seen
}

func TestDominatorsAndFrontiersMatchTheirDefinitions(t *testing.T) {
	var tree Tree
	randomGraphs(func(g *Graph) {
		tree.Dominators(g, 0)
		frontiers := tree.Frontiers()
		for a := range g.Len() {
			var frontier, children []int32
			for i, around := range reached(g, 0, a) {
				b := int32(i)
				if tree.Dominates(a, b) == around {
					t.Fatalf("%v: Dominates(%d, %d) = %v", g, a, b, around)
				}
				if tree.Parent(b) == a {
					children = append(children, b)
				}
				for _, to := range g.Edges(b) {
					if !around && tree.Reachable(b) && (to == a || !tree.Dominates(a, to)) {
						frontier = append(frontier, to)
					}
				}
			}
			slices.Sort(frontier)
			if !slices.Equal(frontiers.Edges(a), slices.Compact(frontier)) || !slices.Equal(slices.Sorted(tree.Children(a)), children) {
				t.Fatalf("%v: node %d has frontier %v and children %v", g, a, frontiers.Edges(a), slices.Collect(tree.Children(a)))
			}
		}
	})
}

func TestPostDominatorsMatchTheirDefinition(t *testing.T) {
	var tree Tree
	randomGraphs(func(g *Graph) {
		tree.PostDominators(g)
		if len(tree.Preorder()) != int(g.Len())+1 {
			t.Fatalf("%v: the tree holds only %v", g, tree.Preorder())
		}
		exits := tree.reversed.Edges(g.Len())
		for a := range g.Len() {
			if len(g.Edges(a)) == 0 && !slices.Contains(exits, a) {
				t.Fatalf("%v: %d is no exit", g, a)
			}
			for b := range g.Len() {
				seen := reached(g, b, a)
				if escapes := slices.ContainsFunc(exits, func(n int32) bool { return seen[n] }); tree.Dominates(a, b) == escapes {
					t.Fatalf("%v: Dominates(%d, %d) = %v", g, a, b, escapes)
				}
			}
		}
	})
}

func TestOrderSearchAndComponents(t *testing.T) {
	var order Order
	var search Search
	randomGraphs(func(g *Graph) {
		order.Compute(g, 0)
		component := Components(g)
		for a := range g.Len() {
			if reached(g, 0, None)[a] != (order.Index(a) != None) {
				t.Fatalf("%v: order %v is wrong about %d", g, order.Nodes(), a)
			}
			beyond := search.Beyond(g, a)
			for b := range g.Len() {
				there, back := reached(g, a, None)[b], reached(g, b, None)[a]
				switch {
				case a != b && there != slices.Contains(beyond, b):
					t.Fatalf("%v: beyond %d lie %v", g, a, beyond)
				case (there && back) != (component[a] == component[b]), there && component[a] < component[b]:
					t.Fatalf("%v: components %v", g, component)
				case slices.Contains(g.Edges(a), b) && !back && order.Index(a) > order.Index(b) && order.Index(a) != None:
					t.Fatalf("%v: order %v", g, order.Nodes())
				}
			}
		}
	})
}
