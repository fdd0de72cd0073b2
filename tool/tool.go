// Package tool is spv-opt, spv-translate and spv-val as functions, to run in process or to extend.
//
// Begin with [Opt]. A copy of spv-opt with a pass of one's own is
//
//	func main() { os.Exit(tool.Run(tool.Opt(myPass))) }
//
// and the same value runs lit files, as one of lit.Config.Tools.
package tool

import (
	"context"
	"io"
	"os"

	"github.com/spvir/spvir/internal/base/outfile"
	"github.com/spvir/spvir/internal/cli/command"
	"github.com/spvir/spvir/internal/cli/heap"
)

// A Command runs with args, which lack the program's name, resolves relative paths from
// dir, and returns its exit status. It may be called from several goroutines.
type Command = func(ctx context.Context, dir string, args []string, stdin io.Reader, stdout, stderr io.Writer) int

// Standard returns the commands by their own names and by MLIR's, for lit.Config.Tools.
func Standard() map[string]Command {
	opt, translate := Opt(), Translate()
	return map[string]Command{"spv-opt": opt, "mlir-opt": opt, "spv-translate": translate, "mlir-translate": translate, "spv-val": Val()}
}

// Run makes job the whole job of the process, and returns the status to exit with at
// once. It takes the process's arguments and streams, removes unfinished output before a
// signal ends the process, and tunes the garbage collector for a short life.
func Run(job Command) int {
	heap.Tune(os.Args[1:])
	outfile.BeforeFirst = command.CleanUpOnSignal
	return job(context.Background(), "", os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}
