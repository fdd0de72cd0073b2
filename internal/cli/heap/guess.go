package heap

import (
	"os"
	"strings"
)

// Tune guesses how much memory a run needs, from the files that its arguments name.
func Tune(args []string) {
	const perTextByte, perBinaryByte = 5, 26
	// Short lines and many types take more. What is not used costs only address space.
	const sparePerByte, mostSpare = 40, 128 << 20
	// What is faulted in ahead does cost memory, so that is about what the leanest job takes.
	const leastPerByte, leastBeyond, atHand = 3, 5 << 20, 1 << 20
	var bytes, spare, size int64
	for i, arg := range args {
		if strings.HasPrefix(arg, "-") || i > 0 && (args[i-1] == "-o" || strings.HasSuffix(args[i-1], "-output")) {
			continue
		}
		info, err := os.Stat(arg)
		if err != nil {
			continue
		}
		if info.IsDir() || bytes > 0 {
			expectMany()
			return
		}
		size = info.Size()
		bytes, spare = perTextByte*size, sparePerByte*size
		if strings.HasSuffix(arg, ".spv") {
			bytes = perBinaryByte * size
		}
	}
	expect(bytes+min(spare, mostSpare), min(2*bytes, leastPerByte*size+leastBeyond)-atHand)
}
