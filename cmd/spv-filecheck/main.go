// Command spv-filecheck checks text against the CHECK lines of a file, as
// LLVM's FileCheck does.
package main

import (
	"context"
	"os"

	"github.com/spvir/spvir/lit/filecheck"
)

func main() {
	os.Exit(filecheck.Main(context.Background(), ".", os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
