package check

import (
	"cmp"
	"slices"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// An Origin says what a binary was made from, so that findings stand there and use its names.
type Origin struct {
	Source *diag.Source
	Pos    func(*stream.Inst) diag.Pos             // nil if Source is the binary itself
	Name   func(stream.ID) string                  // with its sigil, or ""; may be nil
	Member func(stream.ID, stream.Member) diag.Pos // where a struct's member is spelled, or 0; may be nil
	IsIR   bool                                    // the binary was encoded from IR, so its ids mean nothing to the user
}

// A Finding is an error or a warning. The methods of a nil Finding do nothing.
type Finding struct {
	c     *Context
	inst  *stream.Inst
	shown diag.Diagnostic
	vuid  string
}

// Errorf reports a broken rule at the instruction that the user should change; one that does not exist
// stands for the whole module. Among the args, a stream.ID, *stream.Inst, stream.Type, *Function
// or *Block is spelled with the origin's names. Only the first error of an instruction is kept.
func (c *Context) Errorf(in *stream.Inst, format string, args ...any) *Finding {
	if c.Faulty(in) {
		return nil
	}
	if c.faulty == nil {
		c.faulty = map[uint32]bool{}
	}
	if in.Exists() {
		c.faulty[in.Index] = true
	}
	if c.blamesFaultyValue(in, args) {
		return nil
	}
	return c.report(diag.Error, in, format, args)
}

// blamesFaultyValue reports whether a message would cite the type of an operand that has an error of its own.
func (c *Context) blamesFaultyValue(in *stream.Inst, args []any) bool {
	if c.blockOf == nil || c.BlockOf(in) == nil {
		return false
	}
	return slices.ContainsFunc(c.IDOperands(in), func(at uint32) bool {
		def := c.Def(in.ID(int(at)))
		return def.Type != 0 && def.Index < in.Index && c.Faulty(def) && slices.Contains(args, any(c.Type(def.Type)))
	})
}

// Lackf is like [Context.Errorf] for a fault that leaves the instruction fit for further
// rules, such as a missing capability. Equal messages are given once.
func (c *Context) Lackf(in *stream.Inst, format string, args ...any) *Finding {
	if len(c.findings) > limit.Errors {
		return nil
	}
	message := c.Sprintf(format, args...)
	if slices.ContainsFunc(c.findings, func(f *Finding) bool { return f.shown.Message == message }) {
		return nil
	}
	return c.report(diag.Error, in, "%s", []any{message})
}

// Warnf reports what is valid but never meant.
func (c *Context) Warnf(in *stream.Inst, format string, args ...any) *Finding {
	return c.report(diag.Warning, in, format, args)
}

// Faulty reports whether an instruction has an error, or was passed over because a type that it uses has one.
func (c *Context) Faulty(in *stream.Inst) bool {
	return len(c.faulty) > 0 && in.Exists() && c.faulty[in.Index]
}

// Failed reports whether any instruction is [Context.Faulty].
func (c *Context) Failed() bool { return c.faulty != nil }

func (c *Context) report(severity diag.Severity, in *stream.Inst, format string, args []any) *Finding {
	// Warnings never crowd out an error.
	if len(c.findings) > limit.Errors && (severity != diag.Error || c.errors > limit.Errors) {
		return nil
	}
	if severity == diag.Error {
		c.errors++
	}
	f := &Finding{c: c, inst: in, shown: diag.Diagnostic{
		Severity: severity, Source: c.Origin.Source, Pos: c.position(in), Message: c.Sprintf(format, args...), BeyondMLIR: true,
	}}
	c.findings = append(c.findings, f)
	return f
}

func (c *Context) position(in *stream.Inst) diag.Pos {
	if c.Origin.Pos != nil {
		return c.Origin.Pos(in)
	}
	return diag.At(int(in.At))
}

// VUID names the Vulkan rule, as in "StandaloneSpirv-None-04633". It shows only when Vulkan is the target.
func (f *Finding) VUID(id string) *Finding {
	if f != nil && id != "" && f.c.Vulkan() {
		f.vuid = " [VUID-" + id + "]"
	}
	return f
}

// OnMember moves a finding about a struct to one of its members, if the origin has a place for that.
func (f *Finding) OnMember(id stream.ID, member stream.Member) *Finding {
	if f != nil && f.c.Origin.Member != nil {
		f.shown.Pos = cmp.Or(f.c.Origin.Member(id, member), f.shown.Pos)
	}
	return f
}

// Notef adds a note at the other party.
func (f *Finding) Notef(in *stream.Inst, format string, args ...any) *Finding {
	if f != nil && in.Exists() {
		f.shown.Notef(f.c.position(in), "%s", f.c.Sprintf(format, args...))
	}
	return f
}

// Diagnostics returns the findings in the order of their places.
func (c *Context) Diagnostics() diag.List {
	var list diag.List
	for _, f := range c.findings {
		d := f.shown
		if d.Message += f.vuid; !c.Origin.IsIR || c.Origin.Source.IsBinary() {
			d.Message += c.sourceLine(f.inst)
		}
		list = append(list, &d)
	}
	slices.SortStableFunc(list, func(a, b *diag.Diagnostic) int { return cmp.Compare(a.Pos, b.Pos) })
	// Several instructions may come from one place in a text.
	return slices.CompactFunc(list, func(a, b *diag.Diagnostic) bool { return a.Pos == b.Pos && a.Message == b.Message })
}

// sourceLine cites the OpLine or DebugLine in force at an instruction.
func (c *Context) sourceLine(in *stream.Inst) string {
	for i := int(in.Index) - 1; i >= 0; i-- {
		line, name := &c.Insts[i], ""
		if extended := c.Extended(line); extended != nil {
			name = extended.Name
		}
		switch {
		case line.Opcode == spec.OpLine:
			file, _ := c.Def(line.ID(0)).String(0)
			return c.Sprintf(" (from %.200s:%d)", file, line.Arg(1))
		case name == "DebugLine":
			file, _ := c.Def(c.Def(line.ID(2)).ID(2)).String(0)
			number, _ := c.Integer(line.ID(3))
			return c.Sprintf(" (from %.200s:%d)", file, number)
		case line.Opcode == spec.OpNoLine || name == "DebugNoLine" || IsTerminator(line.Opcode):
			return ""
		}
	}
	return ""
}
