package validator

import (
	"cmp"
	"slices"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/assembly"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/env"
	"github.com/spvir/spvir/spec"
)

// Assembled is [Run] for assembly: findings stand on its lines and use its names.
func Assembled(p *assembly.Program, options env.Options) diag.List {
	m, err := stream.FromWords(p.Source.Name(), p.Words)
	if err != nil {
		return diag.ListOf(p.Relocate(err))
	}
	return Run(m, options, check.Origin{Source: p.Source, Name: p.Name, Pos: func(in *stream.Inst) diag.Pos {
		return p.Pos(int(max(in.At, stream.HeaderWords)))
	}})
}

// Encoded is [Run] for what the serializer wrote: findings stand at the ops that it came from.
// Without positions they have no place, which is enough to learn whether there are any.
func Encoded(data []byte, from *stream.Origins, options env.Options) diag.List {
	m, err := stream.Borrow("", data)
	if err != nil {
		return diag.ListOf(err)
	}
	spelled := func(id stream.ID, member stream.Member) diag.Pos { return inAlias(m, from, id, member) }
	found := Run(m, options, check.Origin{Source: from.Source, Name: from.Name, IsIR: true, Member: spelled, Pos: func(in *stream.Inst) diag.Pos {
		switch {
		case from.Positions == nil:
			return 0
		case in.Opcode == spec.OpMemberDecorate:
			return cmp.Or(spelled(in.ID(0), stream.Member(in.Arg(1))), from.Positions[in.Index])
		}
		return cmp.Or(spelled(in.Result, stream.Whole), from.Positions[in.Index])
	}})
	if from.Source.IsBinary() { // warnings are about edits
		return slices.DeleteFunc(found, func(d *diag.Diagnostic) bool { return d.Severity == diag.Warning })
	}
	return found
}
