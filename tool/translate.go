package tool

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync/atomic"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/spvir/spvir/internal/cli/command"
	"github.com/spvir/spvir/internal/cli/convert"
)

// A translation is one of the things that spv-translate can do.
type translation struct {
	flag, usage  string
	mlirFlag     string // MLIR's name for the flag, if it has another
	takes, gives []*convert.Format
	apply        func(t *translator, j *convert.Job) error
}

var (
	onlyText = []*convert.Format{convert.Text}

	translations = []translation{
		{"serialize", "text to binary", "serialize-spirv", onlyText, convert.BinaryOutputs, (*translator).serialize},
		{"deserialize", "binary to text", "deserialize-spirv", convert.BinaryInputs, convert.TextOr(convert.BinaryOutputs), (*translator).deserialize},
		{"assemble", "Khronos's assembly to binary, valid or not", "", onlyAssembly, convert.BinaryOutputs, (*translator).assemble},
		{"disassemble", "binary, valid or not, to Khronos's assembly", "", onlyBinary, onlyAssembly, (*translator).disassemble},
		{"reflect", "a module's entry points, descriptors and constants, as JSON", "", convert.TextOr(convert.BinaryInputs), onlyJSON, (*translator).reflect},
		{"roundtrip", "text to binary and back", "test-spirv-roundtrip", onlyText, convert.TextOr(convert.BinaryOutputs), (*translator).roundTrip},
		{"test-spirv-roundtrip-debug", "--roundtrip, with each op's place in the text as its OpLine", "", onlyText, convert.TextOr(convert.BinaryOutputs), (*translator).roundTripWithLines},
	}
)

// A translator holds the flags of spv-translate. Its jobs run side by side.
type translator struct {
	steps      []translation // in the order of their flags; each takes the output of the last
	assembly   assemblyFlags
	savePrefix string
	saved      atomic.Int64
}

const translateHelp = `Examples:
  spv-translate --deserialize shader.spv              print a binary as MLIR text
  spv-translate --serialize shader.mlir -o shader.spv write the binary of a text
  spv-translate --disassemble shader.spv              list a binary as Khronos's assembly
  spv-translate --deserialize shaders --out-dir text  translate every .spv under a folder

Translates between SPIR-V binaries and the text of MLIR's spirv dialect, or Khronos's assembly.
Long flags also work with one dash, as in mlir-translate.`

// Translate returns the spv-translate command.
func Translate() Command {
	return func(ctx context.Context, dir string, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
		s := convert.NewSession(command.Env{Context: ctx, Dir: dir, Stdin: stdin, Stdout: stdout, Stderr: stderr})
		t := new(translator)
		cmd := &cobra.Command{Use: "spv-translate --serialize|--deserialize|--assemble|--disassemble|--reflect|--roundtrip [file|-] [-o file]", Long: translateHelp}
		t.addFlags(s, cmd.Flags())
		s.AddFlags(cmd.Flags(), "")
		return s.Main(cmd, args, func(inputs []string) error { return t.run(s, inputs) })
	}
}

func (t *translator) addFlags(s *convert.Session, flags *pflag.FlagSet) {
	for _, step := range translations {
		choose := func(on bool) {
			if on {
				t.steps = append(t.steps, step)
			}
		}
		command.Switch(flags, step.flag, step.usage, choose)
		if step.mlirFlag != "" {
			command.Switch(flags, step.mlirFlag, "MLIR's name for --"+step.flag, choose)
		}
	}
	t.assembly.add(flags)
	flags.BoolVar(&s.AllModules, "all-modules", false, "serialize each spirv.module, at any depth, to a file under --out-dir that is named after it")
	flags.BoolVar(&s.Portable, "portable", false, "deserialize to text that MLIR 22 reads, without the names and lines it has no place for")
	flags.StringVar(&t.savePrefix, "spirv-save-validation-files-with-prefix", "", "also write each binary to a new file with this `prefix`")
}

func (t *translator) run(s *convert.Session, inputs []string) error {
	if len(t.steps) == 0 {
		return errors.New("say what to do: --serialize, --deserialize, --assemble, --disassemble, --reflect or --roundtrip; --help has examples")
	}
	if s.AllModules {
		if len(t.steps) > 1 || t.steps[0].flag != "serialize" {
			return errors.New("--all-modules goes with --serialize alone")
		}
		return s.WriteAllModules(inputs, t.writeBinary)
	}
	s.Print.NoAliases = s.Portable
	return s.Run(convert.Conversion{Takes: t.steps[0].takes, Gives: t.steps[len(t.steps)-1].gives, Done: "translated", Apply: t.apply}, inputs)
}

func (t *translator) apply(j *convert.Job) (err error) {
	last, out := len(t.steps)-1, j.Out
	for i, step := range t.steps[:last] {
		var between bytes.Buffer
		j.Out = &convert.Output{Writer: &between, Format: step.gives[0]}
		if err := step.apply(t, j); err != nil {
			return err
		}
		if j.In, err = convert.NewPiece(j.In.Name, between.Bytes(), t.steps[i+1].takes); err != nil {
			return err
		}
	}
	j.Out = out
	return t.steps[last].apply(t, j)
}
