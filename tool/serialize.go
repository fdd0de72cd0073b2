package tool

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/cli/convert"
	"github.com/spvir/spvir/spvbin"
)

func (t *translator) serialize(j *convert.Job) error {
	binary, err := t.encodeText(j, spvbin.EncodeOptions{})
	if err != nil {
		return err
	}
	return j.WriteBinary(binary)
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
	binary, err := t.encodeText(j, options)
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
		return j.WriteBinary(binary)
	}
	return j.Print.Print(j.Out, m)
}

func (t *translator) encodeText(j *convert.Job, options spvbin.EncodeOptions) ([]byte, error) {
	m, err := j.Module(j.In)
	if err != nil {
		return nil, err
	}
	if j.Read.NoImplicitModule && m.Root.Opcode() != dialect.OpModule {
		return nil, m.Errorf(m.Root, "expected a 'spirv.module' op, got '%s'", m.Root.Name())
	}
	binary, err := j.Encode(m, options)
	if err == nil && t.savePrefix != "" {
		err = t.save(j, binary)
	}
	return binary, err
}

// save writes a binary to the first numbered file that does not exist yet.
func (t *translator) save(j *convert.Job, binary []byte) error {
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
