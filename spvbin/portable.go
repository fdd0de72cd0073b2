package spvbin

import "github.com/spvir/spvir/ir"

func checkPortable(*ir.Module) error { return nil }
