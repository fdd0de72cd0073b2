package check

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// An EntryPoint is an OpEntryPoint with what belongs to it.
type EntryPoint struct {
	*stream.Inst
	Model     spec.ExecutionModel
	Name      string
	Target    stream.ID
	Function  *Function      // nil if Target is no function
	Interface []stream.ID    // as listed
	Modes     []*stream.Inst // each OpExecutionMode and OpExecutionModeId on Target
}

// Mode returns the first instruction that sets any of the modes, or nil. Its parameters begin at Args[2].
func (e *EntryPoint) Mode(modes ...spec.ExecutionMode) *stream.Inst {
	for _, in := range e.Modes {
		if slices.Contains(modes, spec.ExecutionMode(in.Arg(1))) {
			return in
		}
	}
	return nil
}

func (c *Context) indexEntryPoints() {
	modes := map[stream.ID][]*stream.Inst{}
	for i := 0; i < len(c.Insts) && c.Insts[i].Opcode != spec.OpFunction; i++ {
		switch in := &c.Insts[i]; in.Opcode {
		case spec.OpEntryPoint:
			c.addEntryPoint(in, 0)
		case spec.OpConditionalEntryPointINTEL:
			c.addEntryPoint(in, 1)
		case spec.OpExecutionMode, spec.OpExecutionModeId:
			modes[in.ID(0)] = append(modes[in.ID(0)], in)
		}
	}
	for i := range c.EntryPoints {
		c.EntryPoints[i].Modes = modes[c.EntryPoints[i].Target]
	}
}

func (c *Context) addEntryPoint(in *stream.Inst, first int) {
	name, listed := in.String(first + 2)
	e := EntryPoint{Inst: in, Model: spec.ExecutionModel(in.Arg(first)), Name: name, Target: in.ID(first + 1)}
	e.Function, e.Interface = c.Function(e.Target), make([]stream.ID, len(listed))
	for i, id := range listed {
		e.Interface[i] = stream.ID(id)
	}
	c.EntryPoints = append(c.EntryPoints, e)
}

// Reach returns, for each function by its number, one of the chosen entry points that calls it
// at any depth, or nil. It takes linear time, so keep its result in a [Memo].
func (c *Context) Reach(chosen func(*EntryPoint) bool) []*EntryPoint {
	reach := make([]*EntryPoint, len(c.Functions))
	var pending []*Function
	for i := range c.EntryPoints {
		e := &c.EntryPoints[i]
		if e.Function == nil || !chosen(e) {
			continue
		}
		for pending = append(pending, e.Function); len(pending) > 0; {
			f := pending[len(pending)-1]
			if pending = pending[:len(pending)-1]; reach[f.Number] == nil {
				reach[f.Number], pending = e, append(pending, f.Callees...)
			}
		}
	}
	return reach
}

type modelReach struct {
	model spec.ExecutionModel
	reach []*EntryPoint
}

var reachByModel = Memo[[]modelReach]{func(c *Context) (all []modelReach) {
	for _, first := range c.EntryPoints {
		if !slices.ContainsFunc(all, func(r modelReach) bool { return r.model == first.Model }) {
			all = append(all, modelReach{first.Model, c.Reach(func(e *EntryPoint) bool { return e.Model == first.Model })})
		}
	}
	return all
}}

// RunIn returns an entry point of any of the models that can run an instruction, or nil.
func (c *Context) RunIn(in *stream.Inst, models ...spec.ExecutionModel) *EntryPoint {
	return c.runBy(in, models, true)
}

// RunOutside returns an entry point of none of the models that can run an instruction, or nil.
func (c *Context) RunOutside(in *stream.Inst, models ...spec.ExecutionModel) *EntryPoint {
	return c.runBy(in, models, false)
}

func (c *Context) runBy(in *stream.Inst, models []spec.ExecutionModel, among bool) *EntryPoint {
	if f := c.FunctionOf(in); f != nil {
		for _, r := range *reachByModel.Of(c) {
			if r.reach[f.Number] != nil && slices.Contains(models, r.model) == among {
				return r.reach[f.Number]
			}
		}
	}
	return nil
}

// OnlyIn reports an error if an entry point of none of the models can run an instruction,
// and else returns nil. What names the thing that is limited.
func (c *Context) OnlyIn(in *stream.Inst, what string, models ...spec.ExecutionModel) *Finding {
	e := c.RunOutside(in, models...)
	if e == nil {
		return nil
	}
	return c.Errorf(in, "%s is only for %v shaders, but the %v entry point %q reaches it", what, Or(models), e.Model, e.Name).
		Notef(e.Inst, "the entry point")
}

// Stages returns a rule that limits an instruction to some execution models.
func Stages(models ...spec.ExecutionModel) Rule {
	return func(c *Context, in *stream.Inst) {
		if c.RunOutside(in, models...) != nil {
			c.OnlyIn(in, c.InstructionName(in), models...)
		}
	}
}
