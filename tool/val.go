package tool

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/spvir/spvir/internal/cli/command"
	"github.com/spvir/spvir/internal/cli/convert"
	"github.com/spvir/spvir/internal/cli/valflags"
)

const valHelp = `Examples:
  spv-val shader.spv                                  by SPIR-V's own rules
  spv-val --target-env vulkan1.3 shader.mlir          for Vulkan, with errors on the text's lines
  spv-val --target-env vulkan1.3 shaders              every .spv, .spvasm and .mlir under a folder

Says whether modules are valid. It prints nothing and exits with 0 if all are, and else exits with 1.
The flags are spirv-val's.`

// Val returns the spv-val command.
func Val() Command {
	return func(ctx context.Context, dir string, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
		s := convert.NewSession(command.Env{Context: ctx, Dir: dir, Stdin: stdin, Stdout: stdout, Stderr: stderr})
		cmd := &cobra.Command{Use: "spv-val [flags] [file|folder|-]...", Long: valHelp}
		cmd.Flags().SortFlags = false
		valflags.Bind(cmd.Flags(), &s.Validate)
		s.AddInputFlags(cmd.Flags())
		cmd.Flags().BoolVar(&s.AllModules, "all-modules", false, "spv-translate's name for --spirv-modules-only")
		return s.Main(cmd, args, func(inputs []string) error { return validateAll(s, inputs) })
	}
}

func validateAll(s *convert.Session, inputs []string) error {
	c := convert.Conversion{Takes: convert.TextOr(convert.BinaryInputs), Apply: validateOne}
	if len(inputs) == 0 || len(inputs) == 1 && inputs[0] == command.Standard {
		return s.Convert(c, command.Standard, "")
	}
	files, err := s.Find(c, inputs)
	if err == nil {
		_, err = s.Each(files, func(s *convert.Session, index int) error { return s.Convert(c, files[index].Name, "") })
	}
	return err
}

func validateOne(j *convert.Job) error {
	if j.In.Format != convert.Text {
		binary, err := j.In.Format.ToBinary(j, j.In)
		if err != nil {
			return err
		}
		return j.ValidateWords(binary, true)
	}
	m, err := j.Module(j.In)
	if err != nil {
		return err
	}
	modules, _, err := j.Modules(m)
	if err != nil {
		return err
	}
	return j.EachModule(modules, func(i int) error {
		_, err := j.Encode(modules[i], true)
		return err
	})
}
