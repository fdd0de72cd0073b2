// Command spv-translate translates between SPIR-V binaries and MLIR text.
package main

import (
	"os"

	_ "github.com/spvir/spvir/internal/cli/heap/firstpage"
	"github.com/spvir/spvir/tool"
)

func main() { os.Exit(tool.Run(tool.Translate())) }
