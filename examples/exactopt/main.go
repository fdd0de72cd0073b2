// Command exactopt is spv-opt with one more pass, --exact.
package main

import (
	"os"

	"github.com/spvir/spvir/tool"
)

func main() { os.Exit(tool.Run(tool.Opt(exact))) }
