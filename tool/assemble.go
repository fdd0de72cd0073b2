package tool

import (
	"github.com/spf13/pflag"

	"github.com/spvir/spvir/internal/assembly"
	"github.com/spvir/spvir/internal/cli/convert"
	"github.com/spvir/spvir/internal/validator/env"
)

var (
	onlyAssembly = []*convert.Format{convert.Assembly}
	onlyBinary   = []*convert.Format{convert.Binary}
)

// assemblyFlags are those that spirv-as and spirv-dis call by the same names.
type assemblyFlags struct{ preserveNumericIDs, rawIDs bool }

func (f *assemblyFlags) add(flags *pflag.FlagSet) {
	flags.BoolVar(&f.preserveNumericIDs, "preserve-numeric-ids", false, "with --assemble, make %7 the id 7")
	flags.BoolVar(&f.rawIDs, "raw-id", false, "with --disassemble, give ids by number, not by name")
}

func (t *translator) assemble(j *convert.Job) error {
	options := assembly.Options{PreserveNumericIDs: t.assembly.preserveNumericIDs}
	if j.Validate.Env != env.Universal {
		options.Version = j.Validate.Env.Version()
	}
	binary, err := j.Assemble(j.In, options)
	if err != nil {
		return err
	}
	// Here the target only gives the version and the rules, since invalid modules are assembled too.
	return j.WriteWords(binary, j.Strict)
}

func (t *translator) disassemble(j *convert.Job) error {
	return j.Disassemble(j.In.Data, t.assembly.rawIDs)
}
