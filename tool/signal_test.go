//go:build unix

package tool_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/spvir/spvir/internal/base/outfile"
	"github.com/spvir/spvir/tool"
)

// writeHalf is a command that stops in the middle of its output.
func writeHalf(path string) tool.Command {
	return func(_ context.Context, _ string, _ []string, stdin io.Reader, stdout, _ io.Writer) int {
		file, _ := outfile.Create(path)
		fmt.Fprint(file, "half")
		fmt.Fprintln(stdout, "ready")
		_, _ = io.ReadAll(stdin)
		return 0
	}
}

func TestASignalLeavesNoUnfinishedOutput(t *testing.T) {
	const pathVariable = "SPVIR_TEST_OUTPUT"
	if path := os.Getenv(pathVariable); path != "" {
		os.Exit(tool.Run(writeHalf(path)))
	}
	folder := t.TempDir()
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), pathVariable+"="+filepath.Join(folder, "output"))
	_, _ = child.StdinPipe() // open until the child ends
	stdout, _ := child.StdoutPipe()
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	if during, _ := os.ReadDir(folder); line != "ready\n" || len(during) != 1 {
		t.Fatalf("the child says %q, and the folder holds %v", line, during)
	}
	_ = child.Process.Signal(syscall.SIGTERM)
	_ = child.Wait()
	if left, _ := os.ReadDir(folder); len(left) > 0 || child.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGTERM {
		t.Errorf("the child ends with %v, and leaves %v", child.ProcessState, left)
	}
}
