package read

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/textir/internal/conventions"
	"github.com/spvir/spvir/textir/internal/legacy"
	"github.com/spvir/spvir/textir/internal/names"
	"github.com/spvir/spvir/textir/internal/nametable"
)

// generic reads an op in the form that any op can take. Whether it has the right
// parts is for the verifier to say.
func (r *reader) generic() *ir.Op {
	offset := r.Offset()
	r.begin(r.genericName(), offset)
	r.Op = ""
	r.Expect('(', " to start operand list")
	r.useList()
	r.Expect(')', " to end operand list")
	if r.Accept('[') {
		for more := true; more; more = r.Accept(',') {
			r.successor()
		}
		r.Expect(']', "")
	}
	r.properties()
	regions := r.regionList()
	r.attrDict()
	r.genericType()
	op := r.fromLater(r.createGeneric(regions))
	if op.Opcode() == opdef.OpModule && !names.AreKept(op, false) {
		names.Forget(op)
	}
	return op
}

func (r *reader) genericName() *opdef.Row {
	offset := r.Offset()
	token := r.Scan()
	if token.Kind != lexer.String {
		r.FailBefore(offset, "expected operation name in quotes")
	}
	form := r.forms.Find(nametable.KeyOf(token.Text), 0)
	if form == nil {
		form = r.forms.Add(nametable.KeyOf(token.Text), opForm{row: r.lookUpGeneric(lexer.Unquote(token.Text), offset)})
	}
	return form.row
}

func (r *reader) lookUpGeneric(name string, offset int) *opdef.Row {
	if r.legacy != nil {
		name = legacy.ModernOpName(name)
	}
	if row := opdef.Lookup(name); row != nil {
		return row
	}
	if row := laterRow(name); row != nil {
		return row
	}
	switch owner, _, _ := strings.Cut(name, "."); {
	case name == "":
		r.FailAt(offset, "empty operation name is invalid")
	case owner == "spirv", owner+"." == legacy.Prefix:
		r.FailAt(offset, "unregistered operation '%s' found in dialect ('spirv') that does not allow unknown operations%s", name, opHint(name))
	case !r.AllowUnregistered && owner != "test": // MLIR's test dialect takes any op
		r.FailAt(offset, "operation being parsed with an unregistered dialect. If this is intended, "+
			"please use -allow-unregistered-dialect with the MLIR tool used%s", r.hostHint(name))
	}
	return opdef.Unregistered(name)
}

func (r *reader) properties() {
	if !r.Accept('<') {
		return
	}
	offset := r.Offset()
	switch properties := r.ReadAttr(nil); {
	case r.draft.row.Traits&ir.Unregistered != 0:
		r.set(conventions.ForeignProperties, properties)
	case properties.Kind() == ir.AttrDict:
		r.draft.attrs = append(r.draft.attrs, properties.Entries()...)
	default:
		r.FailAt(offset, "expected DictionaryAttr to set properties")
	}
	r.Expect('>', " to close properties")
}

// regionList puts the draft aside meanwhile, since the op's types are still to come.
// So is the attribute that says whether a module keeps names: it keeps them for now.
func (r *reader) regionList() (regions []*ir.Region) {
	if !r.Accept('(') {
		return nil
	}
	d := r.draft
	d.uses, d.attrs, d.targets, d.operands, d.results = slices.Clone(d.uses), slices.Clone(d.attrs), slices.Clone(d.targets), nil, nil
	scope := regionScope{keepNames: r.scope.keepNames || d.row.Opcode == opdef.OpModule, inModule: d.row.Traits&ir.SymbolTable != 0}
	for more := true; more; more = r.Accept(',') {
		regions = append(regions, new(ir.Region))
		r.region(regions[len(regions)-1], scope, nil)
	}
	r.Expect(')', " to end region list")
	r.draft = d
	return regions
}

func (r *reader) genericType() {
	d := &r.draft
	r.Expect(':', " followed by operation type")
	offset := r.Offset()
	t := r.ReadType()
	if t.Kind() != ir.TypeFunction {
		r.FailAt(offset, "expected function type")
	}
	if len(t.Inputs()) != len(d.uses) {
		plural := "s"
		if len(d.uses) == 1 {
			plural = ""
		}
		r.FailAt(offset, "expected %d operand type%s but had %d", len(d.uses), plural, len(t.Inputs()))
	}
	d.operands = r.resolveAll(d.operands, d.uses, t.Inputs(), offset)
	r.addResults(t.Results()...)
}

func (r *reader) createGeneric(regions []*ir.Region) *ir.Op {
	d := &r.draft
	op := ir.OpSpec{Info: d.row.Info(), Operands: d.operands, Results: d.results, Attrs: r.attrs(), Targets: d.targets, Regions: regions}
	if err := shareOperands(r.Ctx, &op); err != nil {
		r.FailAt(d.offset, "'%s' op %v", d.row.Name, err)
	}
	r.builder.Pos = r.pos(d.offset)
	return r.builder.Create(op)
}
