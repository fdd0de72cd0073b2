package read

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/compact/expand"
	"github.com/spvir/spvir/textir/internal/names"
	"github.com/spvir/spvir/textir/internal/nametable"
	"github.com/spvir/spvir/textir/internal/phrase"
	"github.com/spvir/spvir/textir/internal/scan"
)

// A label is what the name of a block stands for. The block is in no region until it is defined.
type label struct {
	block  *ir.Block
	name   string
	offset int // of the first mention
}

// A regionScope describes the region that is being read. Values are visible in the regions
// inside their own; blocks are not.
type regionScope struct {
	start      int // in the text
	depth      int
	firstBlock int // how many labels the regions around it have
	keepNames  bool
	inModule   bool
	module     expand.Module // the nearest, for compact text
	finish     func()        // if not nil, runs before the labels are checked
}

// body reads the region of an op that has been created. The arguments of its signature
// become those of the first block, if they have names.
func (r *reader) body(op *ir.Op, arguments []phrase.Argument) *ir.Op {
	region := new(ir.Region)
	op.AddRegion(region)
	r.region(region, regionScope{keepNames: names.AreKept(op, r.scope.keepNames), inModule: op.Has(ir.SymbolTable)}, arguments)
	return op
}

// moduleBody creates the op in the draft with the one block that follows.
func (r *reader) moduleBody() *ir.Op {
	op := r.body(r.create(), nil)
	if op.Body() == nil {
		op.Region().AddBlock()
	}
	return op
}

func (r *reader) region(region *ir.Region, scope regionScope, arguments []phrase.Argument) {
	if r.scope.depth >= limit.RegionNesting {
		r.FailAt(r.Offset(), "regions nest deeper than the limit of %d", limit.RegionNesting)
	}
	r.Expect('{', " to begin a region")
	outer, outerBlock, outerValues := r.scope, r.builder.Block, r.values.Len()
	scope.start, scope.depth, scope.firstBlock = r.End(), outer.depth+1, r.blocks.Len()
	if scope.module = outer.module; scope.inModule {
		scope.module = expand.Module{Body: region}
	}
	r.scope = scope
	if len(arguments) > 0 || r.Peek() != '}' {
		r.entryBlock(region, arguments)
		r.ops()
	}
	for !r.Accept('}') {
		r.blockHeader(region)
		r.ops()
	}
	if scope.finish != nil {
		scope.finish()
	}
	r.moveEntriesLast(region)
	r.checkLabels()
	r.blocks.Truncate(scope.firstBlock)
	r.values.Truncate(outerValues)
	r.scope = outer
	r.builder.AtEnd(outerBlock)
}

func (r *reader) ops() {
	for next := r.Peek(); next != '^' && next != '}'; next = r.Peek() {
		if next == 0 {
			r.FailBefore(r.Offset(), "expected operation name in quotes, or the '}' that ends the region")
		}
		r.statements()
	}
}

func (r *reader) entryBlock(region *ir.Region, arguments []phrase.Argument) {
	named, offset := len(arguments) > 0 && arguments[0].Name != "", r.Offset()
	if r.Peek() != '^' {
		r.builder.AtEnd(region.AddBlock())
	} else {
		r.blockHeader(region)
		// The label may be there only to carry a name or decorations.
		if entry := region.First(); named && (len(entry.Args()) > 0 || entry.Attrs == nil && !r.scope.keepNames) {
			r.FailAt(offset, "invalid block name in region with named arguments")
		}
	}
	if !named {
		return
	}
	for _, arg := range arguments {
		if earlier := r.values.Find(nametable.KeyOf(arg.Name), 0); earlier != nil {
			scan.Fail(r.ErrorAt(arg.Offset, "region entry argument '%s' is already in use", arg.Name).
				Notef(diag.At(int(earlier.offset)), "previously referenced here"))
		}
		r.addArgument(arg)
	}
}

// blockHeader reads a label with its arguments, and makes ops go to its block.
func (r *reader) blockHeader(region *ir.Region) {
	offset := r.Offset()
	block, name := r.blockName()
	if block.Region() != nil {
		r.FailAt(offset, "redefinition of block '%s'", name)
	}
	region.Insert(block, nil)
	r.builder.AtEnd(block)
	if r.scope.keepNames {
		block.Name = names.Kept(name, names.LabelPrefix)
	}
	if r.Accept('(') {
		for more := r.Peek() != ')'; more; more = r.Accept(',') {
			r.blockArgument()
		}
		r.Expect(')', "")
	}
	if attrs := r.ReadDict(); len(attrs.Entries()) > 0 {
		block.Attrs = attrs
	}
	r.Expect(':', " after block name")
}

func (r *reader) blockArgument() {
	arg := phrase.Argument{Offset: r.Offset(), Name: r.Name('%')}
	if arg.Name == "" {
		r.FailBefore(arg.Offset, "expected SSA operand")
	}
	r.Expect(':', " and type for SSA operand")
	arg.Typ = r.ReadType()
	attrs := r.ReadDict()
	arg.Loc = r.ReadLocation()
	r.addArgument(arg).SetAttrs(attrs)
}

func (r *reader) addArgument(arg phrase.Argument) *ir.Value {
	v := r.builder.Block.AddArg(arg.Typ, r.pos(arg.Offset))
	v.SetLoc(arg.Loc)
	if r.scope.keepNames {
		v.SetName(names.Kept(arg.Name, names.ArgumentPrefix))
	}
	r.define(binding{arg.Name, int32(arg.Offset), 1}, v)
	return v
}

// blockName reads the name of a block of this region, which may be defined later.
func (r *reader) blockName() (*ir.Block, string) {
	offset := r.Offset()
	name := r.Name('^')
	if name == "" {
		r.FailBefore(offset, "expected block name")
	}
	name = r.labelNumber(name)
	key := nametable.KeyOf(name)
	known := r.blocks.Find(key, r.scope.firstBlock)
	if known == nil {
		known = r.blocks.Add(key, label{new(ir.Block), name, offset})
	}
	return known.block, name
}

// successor adds an edge without arguments to the draft.
func (r *reader) successor() *ir.Target {
	block, _ := r.blockName()
	d := &r.draft
	d.targets = append(d.targets, ir.Target{Block: block})
	return &d.targets[len(d.targets)-1]
}

// target adds an edge to the draft: ^block(%a, %b : f32, i32).
func (r *reader) target() {
	target := r.successor()
	if !r.Accept('(') {
		return
	}
	offset := r.Offset()
	if uses := r.useList(); len(uses) > 0 {
		r.Expect(':', " in operand list")
		target.Args = r.resolveAll(nil, uses, r.typeList(make([]*ir.Type, 0, 8)), offset)
	}
	r.Expect(')', "")
}

func (r *reader) checkLabels() {
	var undefined []int
	for i := r.scope.firstBlock; i < r.blocks.Len(); i++ {
		if label := r.blocks.At(i); label.block.Region() == nil {
			undefined = append(undefined, label.offset)
		}
	}
	r.failAtEach(undefined, "reference to an undefined block")
}
