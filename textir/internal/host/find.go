package host

import (
	"strings"

	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/textir/internal/scan"
)

// A bracket is one that is open. Between braces, ops and the keys of a dictionary look alike:
// both begin an item, which lasts until the next.
type bracket struct {
	offset int
	closer byte
	angles int // how many "<" are open; they may also be operators, so that is only a guess
	owner  *Op // the item in which it stands
	item   *Op // the latest inside it, or else its owner
}

type finder struct {
	*scan.Cursor
	outline     *Outline
	open        []bracket // the first stands for the text
	definitions map[string][]*Op
	types       []string // the aliases of SPIR-V types, which may complete one another's structs
}

// Find outlines the wanted modules. It fails, as a [scan.Cursor] does, if the brackets do not balance.
func Find(c scan.Cursor, wanted func(module *Op) bool) *Outline {
	f := finder{Cursor: &c, outline: new(Outline), definitions: map[string][]*Op{}}
	top := &f.outline.Top
	f.open = []bracket{{closer: '}', owner: top, item: top}}
	for f.Peek() != 0 {
		f.token()
	}
	if last := f.open[len(f.open)-1]; len(f.open) > 1 {
		f.FailAt(last.offset, "this '%c' is never closed", f.Text[last.offset])
	}
	_, uses := top.keep(wanted, f.types)
	f.outline.Aliases = needed(f.definitions, uses)
	return f.outline
}

func (f *finder) token() {
	start, in := f.Offset(), &f.open[len(f.open)-1]
	if len(f.open) == 1 && f.AtMetadata() {
		f.outline.Metadata = append(f.outline.Metadata, start)
	}
	switch token := f.Scan(); token.Kind {
	case lexer.Invalid: // a dialect may have tokens of its own
		f.Seek(max(int(token.Offset), start+1))
	case lexer.Mark:
		f.mark(token.Text[0], start)
	case lexer.Hash, lexer.Bang:
		f.alias(token.Text, start)
	case lexer.Word, lexer.String:
		if in.closer == '}' {
			f.name(token, in)
		}
	}
}

func (f *finder) mark(mark byte, offset int) {
	switch in := &f.open[len(f.open)-1]; mark {
	case '<':
		in.angles++
	case '>':
		in.angles = max(in.angles-1, 0)
	case '(', '[', '{':
		if len(f.open) > 4*limit.RegionNesting { // a generic op has two to a region
			f.FailAt(offset, "regions nest deeper than the limit of %d", limit.RegionNesting)
		}
		f.open = append(f.open, bracket{offset: offset, closer: ")]}"[strings.IndexByte("([{", mark)], owner: in.item, item: in.item})
	case ')', ']', '}':
		if len(f.open) == 1 {
			f.FailAt(offset, "this '%c' closes nothing", mark)
		} else if mark != in.closer {
			f.FailAt(offset, "expected '%c'", in.closer)
		}
		f.open = f.open[:len(f.open)-1]
	}
}

// alias notes a definition or a use.
func (f *finder) alias(name string, offset int) {
	in := &f.open[len(f.open)-1]
	switch {
	case strings.Contains(name, "."):
	case len(f.open) > 1 || f.Peek() != '=':
		in.item.uses = append(in.item.uses, name)
	default:
		in.item, in.angles = &Op{Start: offset}, 0
		f.definitions[name] = append(f.definitions[name], in.item)
		if f.Accept('='); strings.HasPrefix(f.Text[f.Offset():], "!"+scan.DialectPrefix) {
			f.types = append(f.types, name)
		}
	}
}

// name looks at a word or a string that may begin an item.
func (f *finder) name(token lexer.Token, in *bracket) {
	name, next := lexer.Unquote(token.Text), f.Peek()
	if next == '=' && (name == "sym_name" || name == TargetAttr) && len(f.open) > 1 {
		f.key(name, in)
		return
	}
	if name == "module" && token.Kind == lexer.Word {
		name = BuiltinModule
	}
	isOp := strings.Contains(name, ".") && (token.Kind == lexer.String) == (next == '(')
	isModule := name == SPIRVModule && strings.IndexByte("=,}", next) < 0
	if !isOp || in.owner.Name == SPIRVModule || in.angles > 0 && !isModule {
		return
	}
	in.item, in.angles = &Op{Name: name, Start: int(token.Offset), parent: in.owner}, 0
	if ahead := f.Scanner; next == '@' && hasSymbol(name) {
		in.item.Symbol = lexer.Unquote(ahead.Scan().Text)
	}
	if isModule {
		in.item.attach()
	}
}

func hasSymbol(name string) bool {
	return name == SPIRVModule || name == BuiltinModule || name == GPUModule
}

// key notes an entry of the dictionary of an op.
func (f *finder) key(name string, in *bracket) {
	op := in.owner
	if f.open[len(f.open)-2].owner == op { // a dictionary further inside
		return
	}
	f.Accept('=')
	switch ahead := f.Scanner; {
	case name == "sym_name" && hasSymbol(op.Name):
		op.Symbol = lexer.Unquote(ahead.Scan().Text)
	case name == TargetAttr && op.Name != SPIRVModule:
		in.item = &Op{parent: op}
		op.Target, op.targetUses = f.Offset(), &in.item.uses
	}
}
