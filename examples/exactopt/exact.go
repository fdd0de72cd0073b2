package main

import (
	"github.com/spvir/spvir/passes"
	"github.com/spvir/spvir/spec"
)

var exact = &passes.Pass{
	Name:    "exact",
	Summary: "keep a driver from fusing a multiplication with an addition",
	Run: func(job *passes.Job) error {
		c := job.Module.Context
		for op := range job.Op.Walk() {
			if op.Opcode() == spec.OpFMul {
				op.SetAttr(c, "no_contraction", c.UnitAttr())
			}
		}
		return nil
	},
}
