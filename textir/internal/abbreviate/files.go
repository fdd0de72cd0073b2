package abbreviate

import (
	"fmt"
	"strconv"

	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/names"
)

// Files are the #file that stand for long names of files. A binary names a file once, however
// many lines it has, and so must its text.
type Files struct {
	Definitions []byte
	byName      map[string]string
	spellings   map[*ir.Attr]string // by location
}

// FindFiles picks the aliases for the lines that a module keeps, in the order in which it uses them.
func FindFiles(m *ir.Module) Files {
	var f Files
	f.visit(m.Root, false)
	return f
}

// Spelling returns the #file:line:column of a location, or "" if its file has no alias.
func (f *Files) Spelling(location *ir.Attr) string { return f.spellings[location] }

func (f *Files) visit(op *ir.Op, kept bool) {
	kept = names.AreKept(op, kept)
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			for inner := block.First(); inner != nil; inner = inner.Next() {
				if location := inner.Loc(); kept && location != nil && len(location.Text()) > limit.AliasSpelling {
					f.add(location)
				}
				if inner.Region() != nil && (kept || inner.Has(ir.SymbolTable)) {
					f.visit(inner, kept)
				}
			}
		}
	}
}

func (f *Files) add(location *ir.Attr) {
	if location.LocationKind() != ir.LocationFile || len(location.Elems()) > 0 || f.spellings[location] != "" {
		return
	}
	if f.byName == nil {
		f.byName, f.spellings = map[string]string{}, map[*ir.Attr]string{}
	}
	file := location.Text()
	name := f.byName[file]
	if name == "" {
		if name = "#file"; len(f.byName) > 0 {
			name += strconv.Itoa(len(f.byName))
		}
		f.byName[file] = name
		f.Definitions = append(spelling.AppendString(append(f.Definitions, name+" = "...), file), '\n')
	}
	line, column := location.LineColumn()
	f.spellings[location] = fmt.Sprintf("%s:%d:%d", name, line, column)
}
