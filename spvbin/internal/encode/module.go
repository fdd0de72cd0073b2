package encode

import (
	"slices"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/base/parallel"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// outSection is a part of the binary. They stand in this order.
type outSection uint8

const (
	outCapabilities outSection = iota
	outExtensions
	outImports
	outMemoryModel
	outEntryPoints
	outExecutionModes
	outSources
	outNames
	outProcesses
	outDecorations
	outGlobals
	outFunctions
	outGraphEntryPoints
	outGraphs
	outSections
)

// An encoder writes one module. After the first error it writes rubbish and soon stops, so
// that its methods need not return one.
type encoder struct {
	ctx       *ir.Context
	source    *diag.Source
	module    *ir.Op
	requires  ir.VCE
	keepNames bool
	positions bool

	at       *ir.Op // where an error would be, and the origin of what is written
	err      *diag.Diagnostic
	warnings diag.List

	sections [outSections]outWords
	stack    []uint32 // unfinished instructions; each waits for those above it
	lastID   uint32
	nesting  int
	hasSplit bool

	spareCursor stream.Cursor // for its memory

	shared      map[string]uint32       // types and constants, by their words
	key         []byte                  // scratch space for shared
	numbers     map[uint32]*numberTable // by the id of their type
	strings     map[string]uint32
	imports     map[string]uint32
	decorations map[rowAttrs][]ir.Decoration
	undecorated []*opdef.Row      // by the ID of a dictionary: a row for which it holds no decoration
	constants   []encodedConstant // by the ID of an attribute, or of an op's dictionary
	line        outLine           // in force in the function being written

	origins *stream.Origins // or nil
	owners  []owner         // by id, for origins

	typeEncoding
	symbolEncoding
	graph  flatGraph
	values ir.ValueTable[uint32] // the ids in the function, graph or spirv.SpecConstantOp being written
}

func newEncoder(m *ir.Module, module *ir.Op, positions bool) *encoder {
	types, attrs := m.Context.Counts()
	return &encoder{
		ctx: m.Context, source: m.Source, module: module, at: module,
		keepNames: module.Attr(opdef.KeepNames) != nil, positions: positions,
		typeEncoding: typeEncoding{void: m.Context.None(), types: make([]encodedType, types)},
		shared:       make(map[string]uint32, types), numbers: map[uint32]*numberTable{}, constants: make([]encodedConstant, attrs),
		strings: map[string]uint32{}, imports: map[string]uint32{}, decorations: map[rowAttrs][]ir.Decoration{},
		undecorated: make([]*opdef.Row, attrs),
	}
}

func (e *encoder) failf(format string, args ...any) {
	if e.err == nil {
		e.err = e.source.Errorf(e.at.Pos(), format, args...)
	}
}

func (e *encoder) warnf(format string, args ...any) {
	if len(e.warnings) < limit.Errors {
		warning := e.source.Errorf(e.at.Pos(), format, args...)
		warning.Severity, warning.BeyondMLIR = diag.Warning, true
		e.warnings = append(e.warnings, warning)
	}
}

// descend reports whether one more definition may wait for another. If so, call ascend after it.
func (e *encoder) descend() bool {
	if e.nesting == limit.DependencyNesting {
		e.failf("types and symbols depend on later ones more deeply than the limit of %d", limit.DependencyNesting)
	}
	if e.err == nil {
		e.nesting++
	}
	return e.err == nil
}

func (e *encoder) ascend() { e.nesting-- }

func (e *encoder) newID() uint32 {
	e.lastID++
	return e.lastID
}

func (e *encoder) encodeModule() []byte {
	var found bool
	if e.requires, found = e.module.Attr("vce_triple").VCE(); !found {
		e.failf("module must have 'vce_triple' attribute to be serializeable")
	}
	if e.positions {
		e.requireDebugExtension()
	}
	e.warnOfLostDecorations(e.module)
	e.encodeRequirements()
	e.emit(outMemoryModel, spec.OpMemoryModel, e.module.Attr("addressing_model").Enum(), e.module.Attr("memory_model").Enum())
	e.encodeSymbols()
	if e.at = e.module; e.hasSplit {
		e.requireLongComposites()
	}
	if e.err != nil {
		return nil
	}
	if e.origins != nil {
		e.fillOrigins()
	}
	return e.bytes()
}

// requireDebugExtension does as MLIR does before it writes positions.
func (e *encoder) requireDebugExtension() {
	const extension = "SPV_KHR_non_semantic_info"
	if slices.Contains(e.requires.Extensions, extension) {
		return
	}
	var target *ir.Attr
	for op := e.module; op != nil && target == nil; op = op.Parent() {
		target = op.Attr("spirv.target_env")
	}
	if offered, _ := target.Get("triple").VCE(); !slices.Contains(offered.Extensions, extension) {
		e.failf("%s extension not available", extension)
	}
	e.requires.Extensions = append(e.requires.Extensions, extension)
}

func (e *encoder) encodeRequirements() {
	for _, capability := range e.requires.Capabilities {
		e.emit(outCapabilities, spec.OpCapability, uint32(capability))
	}
	for _, extension := range e.requires.Extensions {
		e.emitText(outExtensions, spec.OpExtension, extension)
	}
}

func (e *encoder) requireLongComposites() {
	const extension = "SPV_INTEL_long_composites"
	if !slices.Contains(e.requires.Capabilities, spec.CapabilityLongCompositesINTEL) {
		e.emit(outCapabilities, spec.OpCapability, uint32(spec.CapabilityLongCompositesINTEL))
	}
	if !slices.Contains(e.requires.Extensions, extension) {
		e.emitText(outExtensions, spec.OpExtension, extension)
	}
}

func (e *encoder) bytes() []byte {
	const generator, schema = 0, 0
	parts := [][]uint32{{spec.Magic, uint32(e.requires.Version), generator, e.lastID + 1, schema}}
	for i := range e.sections {
		parts = append(parts, e.sections[i].chunks()...)
	}
	offsets := make([]int, len(parts)+1)
	for i, part := range parts {
		offsets[i+1] = offsets[i] + 4*len(part)
	}
	const bytesPerWorker = 1 << 20
	data := make([]byte, offsets[len(parts)])
	parallel.Each(len(parts), parallel.Workers(len(data)/bytesPerWorker), func(_, i int) {
		stream.AppendBytes(data[:offsets[i]], parts[i])
	})
	return data
}
