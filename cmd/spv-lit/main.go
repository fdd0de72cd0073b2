// Command spv-lit runs test files that hold their own RUN lines, as LLVM's lit does.
package main

import (
	"context"
	"os"
	"os/signal"

	"github.com/spvir/spvir/lit"
	"github.com/spvir/spvir/tool"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	status := lit.Main(ctx, lit.Config{Tools: tool.Standard()}, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}
