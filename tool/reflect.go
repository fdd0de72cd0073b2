package tool

import (
	"encoding/json"

	"github.com/spvir/spvir/internal/cli/convert"
	"github.com/spvir/spvir/reflection"
	"github.com/spvir/spvir/spvbin"
)

var onlyJSON = []*convert.Format{{Suffix: ".json"}}

func (t *translator) reflect(j *convert.Job) error {
	binary, err := binaryOf(j)
	if err != nil {
		return err
	}
	module, err := reflection.Reflect(j.In.Name, binary)
	if err != nil {
		return err
	}
	out := json.NewEncoder(j.Out)
	out.SetEscapeHTML(false)
	out.SetIndent("", "  ")
	return out.Encode(module)
}

func binaryOf(j *convert.Job) ([]byte, error) {
	if j.In.Format != convert.Text {
		return j.In.Format.ToBinary(j, j.In)
	}
	m, err := j.Module(j.In)
	if err == nil {
		m, err = j.OneModule(m)
	}
	if err != nil {
		return nil, err
	}
	return spvbin.Encode(m)
}
