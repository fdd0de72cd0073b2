package declare

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

func registerNames(t *check.Table) {
	t.On(checkMemberName, spec.OpMemberName)
	t.On(fileAt(0), spec.OpLine)
	t.On(fileAt(2), spec.OpSource)
	t.On(checkContinuation, spec.OpSourceContinued)
	t.On(checkImport, spec.OpExtInstImport)
	t.On(checkForwardReferences, spec.OpExtInstWithForwardRefsKHR)
	t.ExemptCore("any text will do, on any id", spec.OpName, spec.OpString, spec.OpSourceExtension,
		spec.OpModuleProcessed, spec.OpNoLine)
	t.ExemptCore("the instruction that it calls has the rules", spec.OpExtInst)
}

func checkMemberName(c *check.Context, in *stream.Inst) {
	if t := c.Type(in.ID(0)); !t.IsStruct() {
		c.Errorf(in, "only a struct's members have names, and %v is an %v", in.ID(0), t.Opcode)
	} else if uint64(in.Arg(1)) >= uint64(len(t.Args)) {
		c.Errorf(in, "there is no member %d to name: %v has %d", in.Arg(1), in.ID(0), len(t.Args))
	}
}

func fileAt(operand int) check.Rule {
	return func(c *check.Context, in *stream.Inst) {
		if file := c.Def(in.ID(operand)); file.Exists() && file.Opcode != spec.OpString {
			c.Errorf(in, "the file of %v must be an OpString, but %v is an %v", in.Opcode, file, file.Opcode)
		}
	}
}

func checkImport(c *check.Context, in *stream.Inst) {
	switch name, _ := in.String(0); {
	case !strings.HasPrefix(name, "NonSemantic."):
		if c.Set(in.Result) == nil {
			c.Errorf(in, "unknown extended instruction set %.80q", name)
		}
	case c.Version() < spec.V1_6 && !c.Extends("SPV_KHR_non_semantic_info"):
		c.Errorf(in, "the set %.80q needs SPIR-V %v or the extension SPV_KHR_non_semantic_info", name, spec.V1_6)
	}
}

func checkForwardReferences(c *check.Context, in *stream.Inst) {
	if !c.IsNonSemantic(in) {
		c.Errorf(in, "%v is only for non-semantic sets", in.Opcode)
	} else if !slices.ContainsFunc(c.IDOperands(in), func(at uint32) bool { return c.Def(in.ID(int(at))).Index >= in.Index }) {
		c.Errorf(in, "%v names nothing that is defined later; use OpExtInst", in.Opcode)
	}
}
