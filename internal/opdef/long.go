package opdef

import "github.com/spvir/spvir/ir"

// IsLong guesses, from how much input it was read from, whether a region holds enough ops
// to divide among goroutines.
func IsLong(m *ir.Module, r *ir.Region) bool {
	const textBytes, binaryWords = 256 << 10, 16 << 10 // some 3,000 ops
	if r == nil || r.First() == nil || r.Last().Last() == nil {
		return false
	}
	extent := int(r.Last().Last().Pos()) - int(r.Parent().Pos())
	return extent > textBytes || extent > binaryWords && m.Source.IsBinary()
}
