package intern

import "testing"

func TestThingsAreFoundAcrossGrowthAndCollisions(t *testing.T) {
	var table Table[int]
	hash := func(n int) uint32 { return -uint32(n / 3) } // threes collide, and wrap around the table's end
	find := func(n int) *int { return table.Find(hash(n), func(other *int) bool { return *other == n }) }
	for n := range 300 {
		if find(n) != nil {
			t.Fatalf("%d is found before it is added", n)
		}
		table.Add(hash(n), &n)
	}
	for n, thing := range table.All {
		if *thing != n || find(n) != thing {
			t.Errorf("place %d holds %d, and Find gives %v", n, *thing, find(n))
		}
	}
}
