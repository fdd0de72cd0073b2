package decorate

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// checkOpcode asks that OpDecorateId be used exactly for the decorations whose parameters are ids.
func checkOpcode(c *check.Context, in *stream.Inst) {
	if in.Opcode == spec.OpMemberDecorateIdEXT {
		if kind := spec.Decoration(in.Arg(2)); kind != spec.DecorationOffsetIdEXT {
			c.Errorf(in, "OpMemberDecorateIdEXT is only for OffsetIdEXT, not %v", kind)
		}
		return
	}
	kind, takesIDs := spec.Decoration(in.Arg(1)), len(c.IDOperands(in)) > 1
	switch {
	case kind == spec.DecorationConditionalINTEL && in.Opcode == spec.OpDecorate: // as its extension writes it
	case takesIDs && in.Opcode != spec.OpDecorateId:
		c.Errorf(in, "the parameter of %v is an id, so it needs OpDecorateId", kind)
	case !takesIDs && in.Opcode == spec.OpDecorateId:
		c.Errorf(in, "%v has no id among its parameters, so it needs OpDecorate", kind)
	case in.Opcode == spec.OpDecorateId && c.Def(in.ID(0)).Opcode == spec.OpDecorationGroup:
		c.Errorf(in, "OpDecorateId cannot decorate the group %v", in.ID(0))
	}
}

func checkTakesString(c *check.Context, in *stream.Inst) {
	kind := in.Arg(1)
	if in.Opcode == spec.OpMemberDecorateString {
		kind = in.Arg(2)
	}
	if !slices.ContainsFunc(spec.KindDecoration.Lookup(kind).Parameters, func(p spec.Operand) bool { return p.Kind == spec.KindLiteralString }) {
		c.Errorf(in, "%v is for decorations that take a string, and %v takes none", in.Opcode, spec.Decoration(kind))
	}
}

func checkMemberDecorate(c *check.Context, in *stream.Inst) { checkMember(c, in, in.ID(0), in.Arg(1)) }

func checkMember(c *check.Context, in *stream.Inst, id stream.ID, member uint32) {
	if t := c.Type(id); !t.IsStruct() {
		c.Errorf(in, "%v decorates a member of a struct, but %v is an %v", in.Opcode, id, t.Opcode)
	} else if !isMember(t, stream.Member(member)) {
		c.Errorf(in, "%v has no member %d; it has %d", id, member, len(t.Args))
	}
}

func checkParameterOrder(c *check.Context, in *stream.Inst) {
	for _, at := range c.IDOperands(in)[1:] {
		if parameter := c.Def(in.ID(int(at))); parameter.At >= c.Def(in.ID(0)).At {
			c.Errorf(in, "the decoration's parameter %v must be defined before its target %v", parameter, in.ID(0)).Notef(parameter, "defined here")
		}
	}
}

func checkGroup(c *check.Context, group *stream.Inst) {
	for _, use := range c.Uses(group.Result) {
		switch {
		case use.Opcode == spec.OpName, use.Opcode == spec.OpGroupDecorate, c.IsNonSemantic(use.Inst):
		case use.Opcode.Instruction().Class != spec.ClassAnnotation || use.Operand != 0:
			c.Errorf(use.Inst, "%v is a group of decorations, which %v cannot use", group, use.Opcode)
		}
	}
}

func checkGroupDecorate(c *check.Context, in *stream.Inst) {
	if group := c.Def(in.ID(0)); group.Opcode != spec.OpDecorationGroup {
		c.Errorf(in, "%v needs a group of decorations, but %v is an %v", in.Opcode, group, group.Opcode)
	}
	if in.Opcode == spec.OpGroupMemberDecorate {
		for at := 1; at < len(in.Args); at += 2 {
			checkMember(c, in, in.ID(at), in.Arg(at+1))
		}
		return
	}
	listed := map[stream.ID]bool{}
	for at := 1; at < len(in.Args); at++ {
		target := in.ID(at)
		if c.Def(target).Opcode == spec.OpDecorationGroup {
			c.Errorf(in, "a group cannot be applied to the group %v", target)
		} else if listed[target] {
			c.Errorf(in, "%v is listed twice", target)
		}
		listed[target] = true
	}
}
