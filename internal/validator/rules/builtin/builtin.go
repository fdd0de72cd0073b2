// Package builtin checks built-in variables: their types, their storage classes, and the
// stages that have them. Nearly all of that is Vulkan's, and is stated in one table.
package builtin

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// Register adds the family's rules.
func Register(t *check.Table) { t.OnModule(checkBuiltIns) }

func checkBuiltIns(c *check.Context) {
	all, onMembers := c.AllDecorations(), false
	for i := range all {
		d := &all[i]
		if d.Kind != spec.DecorationBuiltIn || c.Faulty(d.Inst) || c.Faulty(c.Def(d.Target)) || c.Def(d.Target).Opcode == spec.OpDecorationGroup {
			continue
		}
		if d.Member != stream.Whole {
			onMembers = true
		}
		if spec.BuiltIn(d.Value()) == spec.BuiltInWorkgroupSize {
			checkWorkgroupSize(c, d)
		} else if c.Vulkan() {
			checkDeclaration(c, d)
		}
	}
	if onMembers {
		checkStructs(c)
	}
	if c.Vulkan() {
		for i := range c.EntryPoints {
			checkEntryPoint(c, &c.EntryPoints[i])
		}
	}
}

// A builtIn is one BuiltIn decoration with its row.
type builtIn struct {
	*stream.Decoration
	row
	which spec.BuiltIn
}

func lookUp(d *stream.Decoration) (b builtIn, known bool) {
	b.Decoration, b.which = d, spec.BuiltIn(d.Value())
	b.row, known = rows[b.which]
	return b, known
}

func (b *builtIn) vuid(number int) string { return vuid(b.which, number) }

func (b *builtIn) isMember() bool { return b.Member != stream.Whole }

func (b *builtIn) typeIn(c *check.Context) stream.Type {
	if b.isMember() {
		return c.Type(b.Target).Member(int(b.Member))
	}
	return c.DataType(c.Def(b.Target))
}

// has reports whether the variable or member has another decoration too.
func (b *builtIn) has(c *check.Context, kind spec.Decoration) bool {
	return c.MemberDecoration(b.Target, b.Member, kind) != nil
}

// heldBy returns the BuiltIn decorations on a variable, or on the members of its block.
func heldBy(c *check.Context, v *stream.Inst) []*stream.Decoration {
	if d := c.Decoration(v.Result, spec.DecorationBuiltIn); d != nil {
		return []*stream.Decoration{d}
	}
	return onMembersOf(c, c.Measures().Leaf(c.DataType(v)))
}

var byStruct = check.Memo[map[stream.ID][]*stream.Decoration]{Compute: func(c *check.Context) map[stream.ID][]*stream.Decoration {
	found, all := map[stream.ID][]*stream.Decoration{}, c.AllDecorations()
	for i := range all {
		d := &all[i]
		if d.Kind != spec.DecorationBuiltIn || d.Member == stream.Whole || c.Faulty(d.Inst) {
			continue
		}
		// A struct with more members than there are built-ins repeats one of these.
		if len(found[d.Target]) <= len(spec.KindBuiltIn.Enumerants()) {
			found[d.Target] = append(found[d.Target], d)
		}
	}
	return found
}}

func onMembersOf(c *check.Context, t stream.Type) []*stream.Decoration {
	if !c.HasBuiltInMembers(t) {
		return nil
	}
	return (*byStruct.Of(c))[t.Result]
}
