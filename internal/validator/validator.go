// Package validator says whether a binary is valid for an environment. The rules are in the
// packages under rules/, a family each; package check is what they share, and package shape
// states the rules about types as data.
package validator

import (
	"sync"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/env"
	"github.com/spvir/spvir/internal/validator/rules/builtin"
	"github.com/spvir/spvir/internal/validator/rules/compute"
	"github.com/spvir/spvir/internal/validator/rules/cooperative"
	"github.com/spvir/spvir/internal/validator/rules/debuginfo"
	"github.com/spvir/spvir/internal/validator/rules/declare"
	"github.com/spvir/spvir/internal/validator/rules/decorate"
	"github.com/spvir/spvir/internal/validator/rules/enable"
	"github.com/spvir/spvir/internal/validator/rules/extended"
	"github.com/spvir/spvir/internal/validator/rules/flow"
	"github.com/spvir/spvir/internal/validator/rules/form"
	"github.com/spvir/spvir/internal/validator/rules/group"
	"github.com/spvir/spvir/internal/validator/rules/image"
	"github.com/spvir/spvir/internal/validator/rules/interfaces"
	"github.com/spvir/spvir/internal/validator/rules/layout"
	"github.com/spvir/spvir/internal/validator/rules/memory"
	"github.com/spvir/spvir/internal/validator/rules/pointers"
	"github.com/spvir/spvir/internal/validator/rules/ray"
	"github.com/spvir/spvir/internal/validator/rules/stage"
	"github.com/spvir/spvir/internal/validator/rules/synchronize"
	"github.com/spvir/spvir/internal/validator/rules/tensor"
)

// families add their rules in this order, which is that in which the rules of one instruction run.
var families = []func(*check.Table){
	enable.Register,
	declare.Register,

	flow.Register,

	memory.Register,
	pointers.Register,

	compute.Register,

	extended.Register,
	debuginfo.Register,

	image.Register,

	synchronize.Register,
	group.Register,

	stage.Register,
	ray.Register,

	cooperative.Register,
	tensor.Register,

	decorate.Register,

	layout.Register,
	interfaces.Register,

	builtin.Register,
}

var table = sync.OnceValue(func() *check.Table {
	t := new(check.Table)
	for _, register := range families {
		register(t)
	}
	return t
})

// Run validates a module, and returns its errors and warnings.
func Run(m *stream.Module, options env.Options, origin check.Origin) diag.List {
	c := check.New(m, options, origin, table())
	if form.Check(c, enable.Observe) {
		c.Index()
		c.Run()
	}
	return onceForEachCapability(c.Diagnostics())
}

// Binary is [Run] for the bytes of a file.
func Binary(name string, data []byte, options env.Options) diag.List {
	m, err := stream.Read(name, data)
	if err != nil {
		return diag.ListOf(err)
	}
	return Run(m, options, check.Origin{Source: m.Source(name)})
}
