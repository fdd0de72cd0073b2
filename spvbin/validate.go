package spvbin

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator"
	"github.com/spvir/spvir/internal/validator/env"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spvbin/internal/encode"
	"github.com/spvir/spvir/validate"
)

// EncodeAndValidate is like [EncodeOptions.Encode], and also returns what the validator finds in the
// binary, at the ops to change and in their names. The binary is valid if findings.Err() is nil.
// What 'requires' lacks is among the findings, so Warn and Strict concern only what is left out of the binary.
func (o EncodeOptions) EncodeAndValidate(m *ir.Module, rules validate.Options) (binary []byte, findings diag.List, err error) {
	result, err := encode.Module(m, o.Positions, false, nil)
	if err == nil {
		err = o.report(result.Lost)
	}
	if err != nil {
		return nil, nil, err
	}
	// Most modules are valid, so places and names wait until there is a finding.
	origins := &stream.Origins{Source: m.Source}
	if len(validator.Encoded(result.Binary, origins, env.Options(rules))) == 0 {
		return result.Binary, nil, nil
	}
	if result, err = encode.Module(m, o.Positions, true, origins); err != nil {
		return nil, nil, err
	}
	return result.Binary, validator.InOwnWords(validator.Encoded(result.Binary, origins, env.Options(rules)), result.Unmet), nil
}
