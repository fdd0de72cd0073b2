package check

import "github.com/spvir/spvir/internal/stream"

// An address tells of an instruction at module scope whether it is a variable, or a constant made from one.
type address struct {
	held     bool
	lastUser int32 // one more than a function's number
}

// findAddresses returns a table by Inst.Index that ends at the last address.
func (c *Context) findAddresses() []address {
	if len(c.Functions) == 0 || len(c.Globals) == 0 {
		return nil
	}
	all, end := make([]address, c.Functions[0].Index), 0
	for i := int(c.Globals[0].Index); i < len(all); i++ {
		in := &c.Insts[i]
		all[i].held = in.IsVariable()
		if in.IsConstant() {
			for _, at := range c.IDOperands(in) {
				part := int(c.Def(stream.ID(in.Args[at])).Index)
				all[i].held = all[i].held || part < i && all[part].held
			}
		}
		if all[i].held {
			end = i + 1
		}
	}
	return all[:end]
}

// noteGlobals adds to a function's Globals those that one of its instructions leads to.
func (c *Context) noteGlobals(f *Function, in *stream.Inst, addresses []address) {
	var room [8]*stream.Inst
	for pending := append(room[:0], in); len(pending) > 0; {
		in, pending = pending[len(pending)-1], pending[:len(pending)-1]
		for _, at := range c.IDOperands(in) {
			def, user := c.Def(stream.ID(in.Args[at])), int32(f.Number+1)
			if int(def.Index) >= len(addresses) || !addresses[def.Index].held || addresses[def.Index].lastUser == user {
				continue
			}
			addresses[def.Index].lastUser, pending = user, append(pending, def)
			if def.IsVariable() {
				f.Globals = append(f.Globals, def)
			}
		}
	}
}
