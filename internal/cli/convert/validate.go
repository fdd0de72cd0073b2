package convert

import (
	"fmt"
	"slices"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/cli/command"
	"github.com/spvir/spvir/internal/validator"
	"github.com/spvir/spvir/internal/validator/env"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/validate"
)

// Demanding reports whether the flags make an invalid binary an error, and not only worth a warning.
func (s *Session) Demanding() bool { return s.Strict || s.Validate.Env != env.Universal }

// WriteModule serializes a verified module, validates the binary, writes it and returns it.
func (j *Job) WriteModule(m *ir.Module) ([]byte, error) {
	m, err := j.OneModule(m)
	if err != nil {
		return nil, err
	}
	binary, err := j.Encode(m, j.Demanding())
	if err != nil {
		return nil, err
	}
	return binary, j.write(binary)
}

// WriteWords validates and writes the binary that the input spells.
func (j *Job) WriteWords(binary []byte, demanding bool) error {
	if err := j.ValidateWords(binary, demanding); err != nil {
		return err
	}
	return j.write(binary)
}

// write needs an output whose format has [Format.FromBinary].
func (j *Job) write(binary []byte) error {
	if j.Out.binaries++; j.Out.binaries > 1 && !j.Out.isStream && j.verifyDiagnostics == "" { // a test's output is not used
		return fmt.Errorf("%s can hold only one module, but %s has several parts", j.Out.Name, j.In.Name)
	}
	return j.Out.Format.FromBinary(j, binary)
}

// ValidateWords reports the faults of the binary that the input spells, as errors if demanding.
func (j *Job) ValidateWords(binary []byte, demanding bool) error {
	switch program := j.reporter.assembled[j.In.Name]; {
	case j.noValidate:
		return nil
	case program != nil:
		return j.judge(validator.Assembled(program, j.Validate), demanding)
	}
	return j.judge(validator.Binary(j.In.Name, binary, j.Validate), demanding)
}

// Encode serializes a verified module and reports the faults of its binary, as errors if demanding.
func (j *Job) Encode(m *ir.Module, demanding bool) ([]byte, error) {
	options := spvbin.EncodeOptions{Strict: j.Strict, Warn: j.Report}
	if j.noValidate || j.verifyDiagnostics != "" {
		// The serializer's own warnings remain, and under --strict a test has to expect them.
		if binary, err := options.Encode(m); err != nil || j.noValidate {
			return binary, err
		}
		options = spvbin.EncodeOptions{}
	}
	binary, found, err := options.EncodeAndValidate(m, validate.Options(j.Validate))
	if err != nil {
		return nil, err
	}
	return binary, j.judge(found, demanding)
}

// judge reports findings, and fails if any is an error. A test need not expect them, and goes on in spite of them.
func (j *Job) judge(found diag.List, demanding bool) error {
	for _, d := range found {
		if !demanding {
			d.Severity = diag.Warning
		}
		j.reporter.addIfExpected(d, true)
	}
	if j.verifyDiagnostics == "" && slices.ContainsFunc(found, func(d *diag.Diagnostic) bool { return d.Severity == diag.Error }) {
		return command.ErrReported
	}
	return nil
}
