// Command spv-val says whether SPIR-V is valid, as spirv-val does, and takes assembly and MLIR text too.
package main

import (
	"os"

	_ "github.com/spvir/spvir/internal/cli/heap/firstpage"
	"github.com/spvir/spvir/tool"
)

func main() { os.Exit(tool.Run(tool.Val())) }
