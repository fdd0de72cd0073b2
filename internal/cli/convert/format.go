package convert

import (
	"slices"

	"github.com/spvir/spvir/internal/cli/batch"
	"github.com/spvir/spvir/internal/cli/embedding"
	"github.com/spvir/spvir/internal/stream"
)

// A Format is a kind of file that commands read or write.
type Format struct {
	Suffix string
	// Recognise, if set, tells the format by its content, whatever the file is called.
	Recognise func(data []byte) bool
	// ToBinary is set if the format spells the words of a binary and can be read.
	ToBinary func(j *Job, p Piece) ([]byte, error)
	// FromBinary is set if it spells them and can be written. It writes to j.Out.
	FromBinary func(j *Job, binary []byte) error
}

// The formats.
var (
	Text   = &Format{Suffix: ".mlir"}
	Binary = &Format{
		Suffix:     ".spv",
		Recognise:  stream.IsBinary,
		ToBinary:   func(_ *Job, p Piece) ([]byte, error) { return p.Data, nil },
		FromBinary: func(j *Job, binary []byte) error { _, err := j.Out.Write(binary); return err },
	}
	cHeader = &Format{Suffix: ".h", FromBinary: func(j *Job, binary []byte) error {
		return embedding.WriteC(j.Out, j.Out.Name, j.embedName, binary)
	}}
	cppHeader = &Format{Suffix: ".hpp", FromBinary: cHeader.FromBinary}
	goSource  = &Format{Suffix: ".go", FromBinary: func(j *Job, binary []byte) error {
		return embedding.WriteGo(j.Out, j.Path(j.Out.Name), j.embedName, j.embedPackage, binary)
	}}
)

// The formats that can stand wherever a binary does.
var (
	BinaryInputs  = []*Format{Binary, Assembly}
	BinaryOutputs = []*Format{Binary, Assembly, cHeader, cppHeader, goSource}
)

// TextOr returns [Text], as the default, and then formats.
func TextOr(formats []*Format) []*Format { return slices.Concat([]*Format{Text}, formats) }

// bySuffix returns the format that a file's name stands for, or nil.
func bySuffix(formats []*Format, name string) *Format {
	for _, format := range formats {
		if batch.HasSuffix(name, format.Suffix) {
			return format
		}
	}
	return nil
}

// byContent returns the format that recognises data, or nil.
func byContent(formats []*Format, data []byte) *Format {
	for _, format := range formats {
		if format.Recognise != nil && format.Recognise(data) {
			return format
		}
	}
	return nil
}
