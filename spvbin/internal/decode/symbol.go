package decode

import (
	"strconv"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A symbolNamer gives out names that differ from each other.
type symbolNamer struct {
	taken map[string]bool
	next  map[string]int // the number to try first after a prefix
}

func newSymbolNamer() symbolNamer { return symbolNamer{map[string]bool{}, map[string]int{}} }

// claim reports whether name was free.
func (n symbolNamer) claim(name string) bool {
	free := !n.taken[name]
	n.taken[name] = true
	return free
}

// numbered returns a free name that is prefix and a number, which is at least first.
func (n symbolNamer) numbered(prefix string, first int) string {
	for number := max(n.next[prefix], first); ; number++ {
		if name := prefix + strconv.Itoa(number); n.claim(name) {
			n.next[prefix] = number + 1
			return name
		}
	}
}

// like returns name if that is free, and otherwise name_N.
func (n symbolNamer) like(name string) string {
	if n.claim(name) {
		return name
	}
	return n.numbered(name+"_", 1)
}

// nameSymbols gives a symbol to every id that always has one. Those that are called what
// they ask for go first, so that no name that is made for another takes theirs.
func (d *decoder) nameSymbols() error {
	d.symbols = newSymbolNamer()
	d.nameEntryFunctions()
	var waiting []*idEntry
	for _, global := range d.layout.globals {
		entry := d.resultOf(global.Inst)
		if entry == nil || entry.symbol() != nil || !alwaysHasSymbol(entry.Opcode, entry.notes != nil) {
			continue
		}
		if name := firstName(entry.notes); name != "" && d.symbols.claim(name) {
			d.setSymbol(entry, name)
		} else {
			waiting = append(waiting, entry)
		}
	}
	for _, entry := range waiting {
		d.makeUpSymbol(entry)
	}
	return nil
}

// nameEntryFunctions calls a function that has no name like its entry point. MLIR knows no
// other name for an entry point, so portable text does that even if it has one.
func (d *decoder) nameEntryFunctions() {
	for _, inst := range d.layout.entryPoints {
		operands, err := operandsOf(inst)
		if err != nil {
			continue // reported when the entry point is declared
		}
		if !operands[0].isID() {
			operands = operands[1:]
		}
		entry, name := d.find(operands[0].id()), operands[1].text
		if entry == nil || entry.Opcode != spec.OpFunction && entry.Opcode != spec.OpGraphARM || entry.symbol() != nil {
			continue
		}
		if own := firstName(entry.notes); name != "" && (own == "" || own == name || d.options.Portable) && d.symbols.claim(name) {
			d.setSymbol(entry, name)
		}
	}
}

func alwaysHasSymbol(opcode spec.Opcode, hasNotes bool) bool {
	switch opcode {
	case spec.OpConstant, spec.OpConstantTrue, spec.OpConstantFalse, spec.OpConstantComposite, spec.OpConstantNull, spec.OpUndef,
		spec.OpConstantCompositeReplicateEXT, spec.OpGraphConstantARM, spec.OpSpecConstantOp, spec.OpString, spec.OpExtInstImport:
		return hasNotes
	}
	return !opdef.DeclaresType(opcode.Instruction())
}

func firstName(notes *idNotes) string {
	if notes == nil || len(notes.names) == 0 {
		return ""
	}
	return notes.names[0]
}

func (d *decoder) setSymbol(entry *idEntry, name string) {
	entry.writableNotes().symbol = d.ctx.SymbolAttr(name)
}

func (d *decoder) makeUpSymbol(entry *idEntry) {
	name := firstName(entry.notes)
	if name == "" && !d.options.Portable {
		name = d.pointeeName(entry)
	}
	if name != "" {
		d.setSymbol(entry, d.symbols.like(name))
	} else {
		d.setSymbol(entry, d.symbols.numbered(opdef.MadeUpPrefix(entry.Opcode), 0))
	}
}

// pointeeName returns the name of the struct that a variable holds, or "". A block without
// an instance name is known by that in the source.
func (d *decoder) pointeeName(variable *idEntry) string {
	if variable.Opcode != spec.OpVariable {
		return ""
	}
	if pointee := d.binary.Type(variable.Type).Pointee(); pointee.IsStruct() {
		return firstName(d.resultOf(pointee.Inst).notes)
	}
	return ""
}

// symbolAttrs returns attrs with the symbol, the debug name and the decorations of an id.
func (d *decoder) symbolAttrs(row *opdef.Row, entry *idEntry, attrs ...ir.NamedAttr) (*ir.Attr, error) {
	attrs = append(attrs, attrEntry("sym_name", d.ctx.StringAttr(entry.symbol().Text())))
	if d.needsNameAttr(entry) {
		attrs = append(attrs, attrEntry(opdef.Name, d.ctx.StringAttr(entry.notes.name())))
	}
	return d.decorate(row, d.ctx.DictAttr(attrs...), entry.notes)
}

// needsNameAttr reports whether the symbol alone would give an id the wrong debug name.
func (d *decoder) needsNameAttr(entry *idEntry) bool {
	symbol, name := entry.symbol().Text(), entry.notes.name()
	switch {
	case d.options.Portable:
		return false
	case opdef.IsMadeUp(symbol):
		return name != ""
	case name == "" && entry.Opcode == spec.OpFunction:
		return false // the symbol repeats the name of its entry point
	}
	return name != symbol
}
