package availability

import (
	"slices"
	"testing"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func TestASurveySeesTypesThatAreInternedAfterItBegan(t *testing.T) {
	ctx := ir.NewContext()
	var subjects []string
	s := survey{ctx: ctx, declared: Declared(ir.VCE{}), limit: Enforced, report: func(d Demand) { subjects = append(subjects, d.Subject()) }}
	s.typ(ctx.Float(32))

	// The struct is older than its members, so the table grows while the struct is open.
	node := ctx.IdentifiedStruct("Node", 0)
	for i := range 1000 {
		ctx.IdentifiedStruct("Unused", i)
	}
	weight, next := ctx.Float(64), ctx.Pointer(node, spec.StorageClassPhysicalStorageBuffer)
	if err := node.SetBody([]ir.Member{{Type: weight}, {Type: next}}, nil); err != nil {
		t.Fatal(err)
	}
	s.typ(node)
	for _, want := range []string{"the type f64", "a recursive type"} {
		if !slices.Contains(subjects, want) {
			t.Errorf("%q is not among %q", want, subjects)
		}
	}

	subjects = nil
	if s.typ(node); subjects != nil {
		t.Errorf("a type that was done has the demands %q", subjects)
	}
}
