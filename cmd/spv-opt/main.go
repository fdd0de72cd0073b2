// Command spv-opt verifies and transforms SPIR-V, as mlir-opt does for its spirv dialect.
package main

import (
	"os"

	_ "github.com/spvir/spvir/internal/cli/heap/firstpage"
	"github.com/spvir/spvir/tool"
)

func main() { os.Exit(tool.Run(tool.Opt())) }
