package tool

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/cli/convert"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spvbin"
)

func (t *translator) serialize(j *convert.Job) error {
	m, err := moduleToEncode(j)
	if err != nil {
		return err
	}
	return t.writeBinary(j, m)
}

func (t *translator) writeBinary(j *convert.Job, m *ir.Module) error {
	binary, err := j.WriteModule(m)
	if err != nil {
		return err
	}
	return t.save(j, binary)
}

func (t *translator) deserialize(j *convert.Job) error {
	binary, err := j.In.Format.ToBinary(j, j.In)
	if err != nil {
		return err
	}
	return writeDecoded(j, binary)
}

func (t *translator) roundTrip(j *convert.Job) error {
	return t.thereAndBack(j, spvbin.EncodeOptions{})
}

func (t *translator) roundTripWithLines(j *convert.Job) error {
	return t.thereAndBack(j, spvbin.EncodeOptions{Positions: true})
}

func (t *translator) thereAndBack(j *convert.Job, options spvbin.EncodeOptions) error {
	m, err := moduleToEncode(j)
	if err != nil {
		return err
	}
	options.Strict, options.Warn = j.Strict, j.Report
	binary, err := options.Encode(m)
	if err == nil {
		err = t.save(j, binary)
	}
	if err != nil {
		return err
	}
	return writeDecoded(j, binary)
}

// writeDecoded prints a binary. An output that holds words gets them as they are, once they have decoded.
func writeDecoded(j *convert.Job, binary []byte) error {
	m, err := j.Decode(j.In.Name, binary)
	switch {
	case err != nil:
		return err
	case j.Out.Format != convert.Text:
		return j.WriteWords(binary, j.Demanding())
	}
	return j.Print.Print(j.Out, m)
}

func moduleToEncode(j *convert.Job) (*ir.Module, error) {
	m, err := j.Module(j.In)
	if err == nil {
		m, err = j.OneModule(m)
	}
	if err != nil {
		return nil, err
	}
	if j.Read.NoImplicitModule && m.Root.Opcode() != dialect.OpModule {
		return nil, m.Errorf(m.Root, "expected a 'spirv.module' op, got '%s'", m.Root.Name())
	}
	return m, nil
}

// save writes a binary to the first numbered file that does not exist yet, if that was asked for.
func (t *translator) save(j *convert.Job, binary []byte) error {
	if t.savePrefix == "" {
		return nil
	}
	for {
		name := fmt.Sprintf("%s%06d.spv", t.savePrefix, t.saved.Add(1))
		file, err := os.OpenFile(j.Path(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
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
