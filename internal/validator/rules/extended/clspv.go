package extended

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerClspv(s set) {
	for i := range s.Instructions {
		s.table.OnExtended(checkReflection, &s.Instructions[i])
	}
	s.on(checkKernel, "Kernel")
	s.table.On(checkReflectionImport, spec.OpExtInstImport)
}

const newestReflection = 7

// lastOfVersion holds the last instruction of each of the set's first versions. Later ones only add to the fifth.
var lastOfVersion = [...]uint32{24, 25, 33, 35}

// reflectionVersion returns the version that an import of the set names, and 0 if that is none.
func reflectionVersion(imported *stream.Inst) (version int, isReflection bool) {
	name, _ := imported.String(0)
	suffix, isReflection := strings.CutPrefix(name, "NonSemantic.ClspvReflection.")
	if version, _ = strconv.Atoi(suffix); version < 0 || version > newestReflection {
		version = 0
	}
	return version, isReflection
}

func checkReflectionImport(c *check.Context, in *stream.Inst) {
	if version, isReflection := reflectionVersion(in); isReflection && version == 0 {
		name, _ := in.String(0)
		c.Errorf(in, "%.80q must end in a version from 1 to %d", name, newestReflection)
	}
}

func checkReflection(c *check.Context, in *stream.Inst) {
	version, _ := reflectionVersion(c.Def(in.ID(0)))
	if version == 0 || !shape.Expect(c, in, result, shape.Void) {
		return
	}
	if needed, _ := slices.BinarySearch(lastOfVersion[:], in.Arg(1)); needed >= version {
		c.Errorf(in, "%s is not in the set before version %d, but the module imports version %d", c.Extended(in).Name, needed+1, version)
	}
	operands := c.Extended(in).Operands
	for i, id := range in.From(firstOperand) {
		operand := &operands[min(i, len(operands)-1)]
		if i >= len(operands) && operand.Quantifier != spec.Variadic {
			return
		}
		if want := reflectionMisfit(c, in, operand.Name, c.Def(stream.ID(id))); want != "" {
			c.Errorf(in, "operand '%s' of %s must be %s, but %v is not", operand.Name, c.Extended(in).Name, want, stream.ID(id))
			return
		}
	}
}

// reflectionMisfit says what an operand should be if it is not. Its name tells.
func reflectionMisfit(c *check.Context, in *stream.Inst, operand string, def *stream.Inst) string {
	unless := func(fits bool, want string) string {
		if fits {
			return ""
		}
		return want
	}
	is := func(name string) bool {
		other := c.Extended(def)
		return other != nil && other.Name == name && def.ID(0) == in.ID(0)
	}
	switch operand {
	case "kernel", "decl":
		if c.Extended(in).Name == "Kernel" {
			return unless(def.Opcode == spec.OpFunction, "a function")
		}
		return unless(is("Kernel"), "a Kernel of the same import")
	case "arg_info":
		return unless(is("ArgumentInfo"), "an ArgumentInfo of the same import")
	case "name", "type_name", "attributes", "data", "format_string":
		return unless(def.Opcode == spec.OpString, "an OpString")
	case "variable":
		return ""
	}
	return unless(def.Opcode == spec.OpConstant && shape.U32.Holds(c.Type(def.Type)), "an OpConstant of a 32-bit unsigned integer")
}

var entryPointsOf = check.Memo[map[stream.ID][]*check.EntryPoint]{Compute: func(c *check.Context) map[stream.ID][]*check.EntryPoint {
	all := map[stream.ID][]*check.EntryPoint{}
	for i := range c.EntryPoints {
		e := &c.EntryPoints[i]
		all[e.Target] = append(all[e.Target], e)
	}
	return all
}}

func checkKernel(c *check.Context, in *stream.Inst) {
	const firstWithProperties = 5
	function := in.ID(firstOperand)
	name, _ := c.Def(in.ID(firstOperand + 1)).String(0)
	entries := (*entryPointsOf.Of(c))[function]
	switch version, _ := reflectionVersion(c.Def(in.ID(0))); {
	case version == 0:
	case len(entries) == 0 || slices.ContainsFunc(entries, func(e *check.EntryPoint) bool { return e.Model != spec.ExecutionModelGLCompute }):
		c.Errorf(in, "the function of a Kernel must be an entry point of GLCompute alone, but %v is not", function)
	case !slices.ContainsFunc(entries, func(e *check.EntryPoint) bool { return e.Name == name }):
		c.Errorf(in, "the Kernel is named %.80q, but its entry point is %.80q", name, entries[0].Name).Notef(entries[0].Inst, "the entry point")
	case version < firstWithProperties && len(in.Args) > firstOperand+2:
		c.Errorf(in, "a Kernel has only a function and a name before version %d of its set, and the module imports version %d", firstWithProperties, version)
	}
}
