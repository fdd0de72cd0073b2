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
	var bytes, spare int64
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
		bytes, spare = perTextByte*info.Size(), sparePerByte*info.Size()
		if strings.HasSuffix(arg, ".spv") {
			bytes = perBinaryByte * info.Size()
		}
	}
	expect(bytes + min(spare, mostSpare))
}
