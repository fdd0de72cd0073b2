package command

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestCobraTakesNothingForItself(t *testing.T) {
	empty, full := t.TempDir(), t.TempDir()
	for _, name := range []string{"completion", "__complete"} {
		if err := os.WriteFile(filepath.Join(full, name), nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		dir, line string
		status    int
		want      string
	}{
		{empty, "completion", 0, "ran [completion] 0"},
		{empty, "help", 0, "ran [help] 0"},
		{empty, "__complete", 0, "ran [__complete] 0"},
		{empty, "-more completion bash -more", 0, "ran [completion bash] 2"},
		{full, "completion bash", 0, "ran [completion bash] 0"},
		{full, "__complete -more", 0, "ran [__complete] 1"},
		{empty, "-- -more", 0, "ran [-more] 0"},
		{empty, "completion bash", 0, "bash completion V2 for demo"},
		{empty, "__complete --mo", 0, "--more"},
		{empty, "-v a", 1, "demo: error: unknown flag --v"},
		{empty, "-test.v a", 1, "unknown flag --test.v"},
		{empty, "-mor", 1, "did you mean '--more'?"},
		{empty, "-version", 0, "demo version 7"},
		{empty, "-h", 0, "Usage:"},
	} {
		var out strings.Builder
		cmd := &cobra.Command{Use: "demo", Version: "7"}
		more := cmd.Flags().Count("more", "")
		cmd.Run = func(_ *cobra.Command, args []string) { fmt.Fprint(&out, "ran ", args, *more) }
		env := Env{Context: t.Context(), Dir: c.dir, Stdout: &out, Stderr: &out}
		if status := env.Main(cmd, strings.Fields(c.line)); status != c.status || !strings.Contains(strings.ReplaceAll(out.String(), "  ", " "), c.want) {
			t.Errorf("%s: status %d and %q, want %d and %q", c.line, status, &out, c.status, c.want)
		}
	}
}
