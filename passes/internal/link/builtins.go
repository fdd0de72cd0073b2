package link

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/spec"
)

// builtInBlock returns the struct of built-ins that a pointer leads to, perhaps through an array, or nil.
func builtInBlock(pointer *ir.Type) *ir.Type {
	t := pointer.Elem()
	if t.Kind() == ir.TypeArray {
		t = t.Elem()
	}
	if t.Kind() != ir.TypeStruct || len(t.Members()) == 0 || builtInOf(t.Members()[0]) == nil {
		return nil
	}
	return t
}

func builtInOf(member ir.Member) *ir.Attr {
	for _, d := range member.Decorations {
		if d.Kind == spec.DecorationBuiltIn {
			return d.Args[0]
		}
	}
	return nil
}

// A block is a variable of built-ins.
type block struct {
	variable  *ir.Op
	addresses []*ir.Value
}

// mergeBuiltInBlocks leaves each entry point one block for its inputs and one for its outputs, although
// its modules declared other members. What cannot be merged is left for the validator to report.
func mergeBuiltInBlocks(job *frame.Job, module *ir.Op) {
	ctx, blocks := job.Module.Context, map[string]*block{}
	for op := range module.Body().Ops() {
		if op.Opcode() == dialect.OpGlobalVariable && builtInBlock(opdef.SymbolType(op)) != nil {
			blocks[op.SymbolName()] = &block{variable: op}
		}
	}
	if len(blocks) < 2 {
		return
	}
	for op := range module.Walk() {
		if b := blocks[op.Attr("variable").Text()]; b != nil && op.Opcode() == dialect.OpAddressOf {
			b.addresses = append(b.addresses, op.Result())
		}
	}
	replacements := map[string]string{}
	for _, variables := range variablesByEntryPoint(ctx, module) {
		firsts := map[spec.StorageClass]*block{}
		for _, op := range variables {
			b := blocks[op.SymbolName()]
			if b == nil {
				continue
			}
			storage := opdef.SymbolType(b.variable).Storage()
			if first := firsts[storage]; first == nil {
				firsts[storage] = b
			} else if first != b && first.absorb(ctx, b) {
				b.variable.Erase()
				for name, other := range blocks {
					if other == b {
						blocks[name], replacements[name] = first, first.variable.SymbolName()
					}
				}
			}
		}
	}
	job.Substitute.Reset()
	replaceSymbols(job, module, replacements)
}

// depth is the operand of an access chain that picks a member.
func (b *block) depth() int {
	if opdef.SymbolType(b.variable).Elem().Kind() == ir.TypeArray {
		return 2
	}
	return 1
}

// chains returns the uses of b by member, and whether all are access chains that pick one.
func (b *block) chains() (byMember [][]*ir.Op, ok bool) {
	byMember = make([][]*ir.Op, len(builtInBlock(opdef.SymbolType(b.variable)).Members()))
	for _, address := range b.addresses {
		for use := range address.Uses() {
			op := use.Op()
			if op.Opcode() != spec.OpAccessChain && op.Opcode() != spec.OpInBoundsAccessChain || op.NumOperands() <= b.depth() ||
				op.Operand(b.depth()).Op().Opcode() != spec.OpConstant {
				return nil, false
			}
			member := op.Operand(b.depth()).Op().Attr("value").Bits()
			byMember[member] = append(byMember[member], op)
		}
	}
	return byMember, b.variable.Attr("initializer") == nil
}

// absorb gives b the members that other uses, and those uses. It changes nothing if it cannot.
func (b *block) absorb(ctx *ir.Context, other *block) bool {
	pointer, otherPointer := opdef.SymbolType(b.variable), opdef.SymbolType(other.variable)
	own, ownOK := b.chains()
	chains, ok := other.chains()
	if !ok || !ownOK || b.depth() != other.depth() || b.depth() > 1 && pointer.Elem().Spec().Len != otherPointer.Elem().Spec().Len {
		return false
	}
	s := builtInBlock(pointer).Spec()
	s.Members = slices.Clone(s.Members)
	places := make([]int, len(chains))
	for i, member := range builtInBlock(otherPointer).Members() {
		at := slices.IndexFunc(s.Members, func(m ir.Member) bool { return builtInOf(m) == builtInOf(member) })
		switch {
		case len(chains[i]) == 0 && (at < 0 || s.Members[at].Type.Kind() != ir.TypeRuntimeArray): // a library leaves its distances unsized
		case at < 0:
			at, s.Members = len(s.Members), append(s.Members, member)
		case at >= len(own) || len(own[at]) == 0:
			s.Members[at] = member
		case len(chains[i]) > 0 && s.Members[at].Type != member.Type:
			return false
		}
		places[i] = at
	}
	var builder ir.Builder
	for i, ops := range chains {
		for _, op := range ops {
			builder.At(op)
			index := ctx.With(nil, "value", ctx.I32Attr(int64(places[i])))
			op.SetOperand(b.depth(), builder.Simple(dialect.Info(spec.OpConstant), ctx.I32(), index).Result())
		}
	}
	b.addresses = append(b.addresses, other.addresses...)
	b.retype(ctx, s)
	return true
}

func (b *block) retype(ctx *ir.Context, s ir.TypeSpec) {
	for (s.Name != "" || s.Distinct != 0) && ctx.IdentifiedStruct(s.Name, s.Distinct).HasBody() {
		s.Distinct++
	}
	pointer, t := opdef.SymbolType(b.variable), ctx.Type(s)
	if b.depth() > 1 {
		array := pointer.Elem().Spec()
		array.Elem = t
		t = ctx.Type(array)
	}
	pointer = ctx.Pointer(t, pointer.Storage())
	b.variable.SetAttr(ctx, "type", ctx.TypeAttr(pointer))
	for _, address := range b.addresses {
		address.SetType(pointer)
	}
}
