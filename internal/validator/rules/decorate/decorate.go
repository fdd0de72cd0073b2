// Package decorate checks the instructions that decorate, what each decoration may sit on, and
// which decorations go together. Built-ins, interfaces and explicit layout have their own packages.
package decorate

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// Register adds the family's rules.
func Register(t *check.Table) {
	t.On(checkOpcode, spec.OpDecorate, spec.OpDecorateId, spec.OpDecorateString, spec.OpMemberDecorateIdEXT)
	t.On(checkMemberDecorate, spec.OpMemberDecorate, spec.OpMemberDecorateString, spec.OpMemberDecorateIdEXT)
	t.On(checkTakesString, spec.OpDecorateString, spec.OpMemberDecorateString)
	t.On(checkParameterOrder, spec.OpDecorateId, spec.OpMemberDecorateIdEXT)
	t.On(checkGLSLLayout, spec.OpDecorate)
	t.On(checkGroup, spec.OpDecorationGroup)
	t.On(checkGroupDecorate, spec.OpGroupDecorate, spec.OpGroupMemberDecorate)
	t.On(checkInvariantMembers, spec.OpVariable, spec.OpUntypedVariableKHR)
	t.OnModule(checkDecorations)
	t.OnModule(checkBlockNesting)
	t.OnModule(checkResources)
}

func checkDecorations(c *check.Context) {
	if in := c.GroupOverflow(); in != nil {
		c.Errorf(in, "the groups hand out more decorations than can be checked")
	}
	all, first := c.AllDecorations(), 0
	var seen company
	for i := range all {
		d := &all[i]
		if d.Target != all[first].Target || d.Member != all[first].Member {
			first, seen = i, seen[:0]
		}
		target := c.Def(d.Target)
		if c.Faulty(d.Inst) || c.Faulty(target) || d.Member != stream.Whole && !isMember(c.Type(d.Target), d.Member) {
			continue
		}
		if target.Opcode != spec.OpDecorationGroup {
			checkPlace(c, d, target)
		}
		seen.admit(c, d)
	}
}

func isMember(t stream.Type, member stream.Member) bool {
	return t.IsStruct() && member < stream.Member(len(t.Args))
}

// throughGroup reports whether a decoration reached its target by way of a group.
func throughGroup(d *stream.Decoration) bool { return d.Inst.ID(0) != d.Target }
