package tool

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
)

// A translation is one of spv-translate's jobs.
type translation uint8

const (
	serialize translation = iota
	deserialize
	roundTrip
	roundTripWithLines
)

type translator struct {
	invocation
	steps      []translation // in the order of their flags; each takes the output of the last
	portable   bool
	outDir     string
	savePrefix string
	saved      atomic.Int64
}

const translateHelp = `Examples:
  spv-translate --deserialize shader.spv              print a binary as MLIR text
  spv-translate --serialize shader.mlir -o shader.spv write the binary of a text
  spv-translate --deserialize shaders --out-dir text  translate every .spv under a folder

Translates between SPIR-V binaries and the text of MLIR's spirv dialect, losing nothing.
Long flags also work with one dash, as in mlir-translate.`

// Translate returns the spv-translate command.
func Translate() Command {
	return func(ctx context.Context, dir string, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
		t := &translator{invocation: invocation{ctx: ctx, dir: dir, stdin: stdin, stdout: stdout, stderr: stderr}}
		cmd := &cobra.Command{
			Use:  "spv-translate --serialize|--deserialize|--roundtrip [file|-] [-o file]",
			Long: translateHelp,
			Args: cobra.ArbitraryArgs,
			RunE: func(_ *cobra.Command, inputs []string) error { return t.run(inputs) },

			DisableFlagsInUseLine: true,
		}
		t.addTranslations(cmd)
		t.addFlags(cmd, "")
		return t.execute(cmd, args)
	}
}

func (t *translator) addTranslations(cmd *cobra.Command) {
	flags := cmd.Flags()
	for _, flag := range [...]struct {
		name, usage string
		step        translation
	}{
		{"serialize", "text to binary", serialize},
		{"deserialize", "binary to text", deserialize},
		{"roundtrip", "text to binary and back", roundTrip},
		{"serialize-spirv", "MLIR's name for --serialize", serialize},
		{"deserialize-spirv", "MLIR's name for --deserialize", deserialize},
		{"test-spirv-roundtrip", "MLIR's name for --roundtrip", roundTrip},
		{"test-spirv-roundtrip-debug", "--roundtrip, with each op's place in the text as its OpLine", roundTripWithLines},
	} {
		flags.BoolFunc(flag.name, flag.usage, func(value string) error {
			wanted, err := strconv.ParseBool(value)
			if wanted {
				t.steps = append(t.steps, flag.step)
			}
			return err
		})
	}
	flags.BoolVar(&t.portable, "portable", false, "deserialize to text that MLIR 22 reads, without the names and lines it has no place for")
	flags.StringVar(&t.outDir, "out-dir", "", "translate every file under the input folders into this `folder`")
	flags.StringVar(&t.savePrefix, "spirv-save-validation-files-with-prefix", "", "also write each binary to a new file with this `prefix`")
}

func (t *translator) run(inputs []string) error {
	if len(t.steps) == 0 {
		return errors.New("say what to do: --serialize, --deserialize or --roundtrip; --help has examples")
	}
	t.print.NoAliases = t.portable
	c := conversion{
		takesBinary: func([]byte) bool { return t.steps[0] == deserialize },
		givesBinary: t.steps[len(t.steps)-1] == serialize,
		apply:       t.apply,
	}
	if t.outDir != "" {
		return t.convertFolders(c, inputs)
	}
	input, err := inputOf(inputs)
	if err != nil {
		return fmt.Errorf("%w; several need --out-dir", err)
	}
	if info, err := os.Stat(t.path(input)); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder; name another for the results with --out-dir", input)
	}
	return t.convert(c, input, t.output, t.stderr)
}

func (t *translator) apply(p piece, out io.Writer, report *reporter) error {
	last := len(t.steps) - 1
	for i, step := range t.steps[:last] {
		var between bytes.Buffer
		err := t.step(step, p, &between, report)
		if p = (piece{name: p.name, data: between.Bytes()}); err == nil && t.steps[i+1] != deserialize {
			p, err = textPiece(p.name, p.data)
		}
		if err != nil {
			return err
		}
	}
	return t.step(t.steps[last], p, out, report)
}

func (t *translator) step(step translation, p piece, out io.Writer, report *reporter) (err error) {
	binary := p.data
	if step != deserialize {
		if binary, err = t.serialize(p, step == roundTripWithLines, report); err != nil {
			return err
		}
	}
	if step == serialize {
		_, err := out.Write(binary)
		return err
	}
	options := t.decodeOptions(report)
	options.Portable = t.portable
	m, err := options.Decode(p.name, binary)
	if err != nil {
		return err
	}
	return t.print.Print(out, m)
}

func (t *translator) serialize(p piece, withLines bool, report *reporter) ([]byte, error) {
	m, err := t.readText(p)
	if err != nil {
		return nil, err
	}
	if t.read.NoImplicitModule && m.Root.Opcode() != dialect.OpModule {
		return nil, wrongRoot(m)
	}
	options := t.encodeOptions(report)
	options.Positions = withLines
	binary, err := options.Encode(m)
	if err == nil && t.savePrefix != "" {
		err = t.save(binary)
	}
	return binary, err
}

func wrongRoot(m *ir.Module) error {
	return m.Errorf(m.Root, "expected a 'spirv.module' op, got '%s'", m.Root.Name())
}

// save writes a binary to the first numbered file that does not exist yet.
func (t *translator) save(binary []byte) error {
	for {
		name := fmt.Sprintf("%s%06d.spv", t.savePrefix, t.saved.Add(1))
		file, err := os.OpenFile(t.path(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return err
		}
		_, err = file.Write(binary)
		return errors.Join(err, file.Close())
	}
}
