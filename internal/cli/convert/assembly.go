package convert

import (
	"strings"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/assembly"
	"github.com/spvir/spvir/internal/base/textfile"
)

// Assembly is Khronos's text. The target environment gives the version to one that states none.
var Assembly = &Format{
	Suffix:    ".spvasm",
	Recognise: isAssembly,
	ToBinary: func(j *Job, p Piece) ([]byte, error) {
		return j.Assemble(p, assembly.Options{DefaultVersion: j.Validate.Env.Version()})
	},
	FromBinary: func(j *Job, binary []byte) error { return j.Disassemble(binary, false) },
}

func isAssembly(data []byte) bool {
	const sample = 1 << 12
	text, _ := textfile.Decode(data[:min(len(data), sample)])
	_, found := textfile.FindAssembly(string(text))
	return found
}

// Assemble makes the binary of a piece. From then on, the job reports on the lines of the
// piece what is said about that binary.
func (j *Job) Assemble(p Piece, options assembly.Options) ([]byte, error) {
	program, err := assembly.Assemble(p.Name, p.Text(), options)
	if err != nil {
		if at := strings.Index(p.Text(), "spirv.module"); at >= 0 && !isAssembly(p.Data) {
			return nil, p.Source.Errorf(diag.At(p.Start+at), "this is MLIR text, not Khronos's assembly; use --serialize to make its binary")
		}
		return nil, err
	}
	if j.reporter.assembled == nil {
		j.reporter.assembled = map[string]*assembly.Program{}
	}
	j.reporter.assembled[p.Name] = program
	return program.Bytes(), nil
}

// Disassemble writes the listing of a binary.
func (j *Job) Disassemble(binary []byte, rawIDs bool) error {
	text, err := assembly.Disassemble(j.In.Name, binary, rawIDs)
	if err == nil {
		_, err = j.Out.Write(text)
	}
	return err
}
