package llvmflag

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestNormalize(t *testing.T) {
	for in, want := range map[string]string{
		"-split a -prefix=X":     "--split a --prefix=X",
		"-prefix -split -split":  "--prefix -split --split",
		"--prefix -split -split": "--prefix -split --split",
		"-o -split -o=x -split":  "-o -split -o=x --split",
		"-o= -split":             "--output= --split",
		"- -unknown -ofile":      "- -unknown -ofile",
		"-split -- -split":       "--split -- -split",
		"-help -version":         "--help --version",
	} {
		cmd := &cobra.Command{Version: "1"}
		cmd.Flags().Bool("split", false, "")
		cmd.Flags().String("prefix", "", "")
		cmd.Flags().StringP("output", "o", "", "")
		if got := strings.Join(Normalize(cmd, strings.Fields(in)), " "); got != want {
			t.Errorf("%s: got %s, want %s", in, got, want)
		}
	}
}
