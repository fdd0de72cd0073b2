package textir

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/ir"
)

// A label is what the name of a block stands for. The block is in no region until it is defined.
type label struct {
	block  *ir.Block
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
}

// body reads the region of an op that has been created. The arguments of its signature
// become those of the first block, if they have names.
func (r *reader) body(op *ir.Op, arguments []argument) *ir.Op {
	region := new(ir.Region)
	op.AddRegion(region)
	r.region(region, regionScope{keepNames: keepsNames(op, r.scope.keepNames), inModule: op.Has(ir.SymbolTable)}, arguments)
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

func (r *reader) region(region *ir.Region, scope regionScope, arguments []argument) {
	if r.scope.depth >= limit.RegionNesting {
		r.failAt(r.Offset(), "regions nest deeper than the limit of %d", limit.RegionNesting)
	}
	r.expect('{', " to begin a region")
	outer, outerBlock, outerValues := r.scope, r.builder.Block, len(r.values.entries)
	scope.start, scope.depth, scope.firstBlock = r.End(), outer.depth+1, len(r.blocks.entries)
	r.scope = scope
	if len(arguments) > 0 || r.Peek() != '}' {
		r.entryBlock(region, arguments)
		r.ops()
	}
	for !r.Accept('}') {
		r.blockHeader(region)
		r.ops()
	}
	r.checkLabels()
	r.blocks.truncate(scope.firstBlock)
	r.values.truncate(outerValues)
	r.scope = outer
	r.builder.AtEnd(outerBlock)
}

func (r *reader) ops() {
	for next := r.Peek(); next != '^' && next != '}'; next = r.Peek() {
		if next == 0 {
			r.failBefore(r.Offset(), "expected operation name in quotes, or the '}' that ends the region")
		}
		r.statements()
	}
}

func (r *reader) entryBlock(region *ir.Region, arguments []argument) {
	named, offset := len(arguments) > 0 && arguments[0].name != "", r.Offset()
	if r.Peek() != '^' {
		r.builder.AtEnd(region.AddBlock())
	} else {
		r.blockHeader(region)
		// The label may be there only to carry a name or decorations.
		if entry := region.First(); named && (len(entry.Args()) > 0 || entry.Attrs == nil && !r.scope.keepNames) {
			r.failAt(offset, "invalid block name in region with named arguments")
		}
	}
	if !named {
		return
	}
	for _, arg := range arguments {
		if earlier := r.values.find(keyOf(arg.name), 0); earlier != nil {
			fail(r.errorAt(arg.offset, "region entry argument '%s' is already in use", arg.name).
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
		r.failAt(offset, "redefinition of block '%s'", name)
	}
	region.Insert(block, nil)
	r.builder.AtEnd(block)
	if r.scope.keepNames {
		block.Name = keptName(name, labelPrefix)
	}
	if r.Accept('(') {
		for more := r.Peek() != ')'; more; more = r.Accept(',') {
			r.blockArgument()
		}
		r.expect(')', "")
	}
	if attrs := r.readDict(); len(attrs.Entries()) > 0 {
		block.Attrs = attrs
	}
	r.expect(':', " after block name")
}

func (r *reader) blockArgument() {
	arg := argument{offset: r.Offset(), name: r.Name('%')}
	if arg.name == "" {
		r.failBefore(arg.offset, "expected SSA operand")
	}
	r.expect(':', " and type for SSA operand")
	arg.typ = r.readType()
	attrs := r.readDict()
	arg.loc = r.readLocation()
	r.addArgument(arg).SetAttrs(attrs)
}

func (r *reader) addArgument(arg argument) *ir.Value {
	v := r.builder.Block.AddArg(arg.typ, r.pos(arg.offset))
	v.SetLoc(arg.loc)
	if r.scope.keepNames {
		v.SetName(keptName(arg.name, argumentPrefix))
	}
	r.define(binding{arg.name, int32(arg.offset), 1}, v)
	return v
}

// blockName reads the name of a block of this region, which may be defined later.
func (r *reader) blockName() (*ir.Block, string) {
	offset := r.Offset()
	name := r.Name('^')
	if name == "" {
		r.failBefore(offset, "expected block name")
	}
	key := keyOf(name)
	known := r.blocks.find(key, r.scope.firstBlock)
	if known == nil {
		known = r.blocks.add(key, label{new(ir.Block), offset})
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
		r.expect(':', " in operand list")
		target.Args = r.resolveAll(nil, uses, r.typeList(make([]*ir.Type, 0, 8)), offset)
	}
	r.expect(')', "")
}

func (r *reader) checkLabels() {
	var undefined []int
	for _, entry := range r.blocks.entries[r.scope.firstBlock:] {
		if entry.value.block.Region() == nil {
			undefined = append(undefined, entry.value.offset)
		}
	}
	r.failAtEach(undefined, "reference to an undefined block")
}
