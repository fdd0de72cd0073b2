package convert

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"unsafe"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/textfile"
	"github.com/spvir/spvir/internal/cli/infile"
)

// A Piece is what one job takes: a file, or one part of a text file.
type Piece struct {
	Name   string
	Format *Format
	Data   []byte // of the whole file

	Source     *diag.Source // nil for a [Binary]
	Start, End int
}

// Text returns the piece's part of its source.
func (p Piece) Text() string { return p.Source.Text()[p.Start:p.End] }

// Open reads an input as one of formats.
func (s *Session) Open(name string, formats []*Format) (Piece, error) {
	name, data, err := infile.Read(s.Env, name)
	if err != nil {
		return Piece{}, err
	}
	return NewPiece(name, data, formats)
}

// NewPiece returns a whole file, in the one of formats that its content or else its name
// stands for, or in the first. It keeps data, which must not change.
func NewPiece(name string, data []byte, formats []*Format) (Piece, error) {
	refuse := func(message string) (Piece, error) {
		return Piece{}, diag.TextSource(name, "").Errorf(0, "%s", message)
	}
	if what := foreignKind(data); what != "" {
		return refuse("this is " + what)
	}
	p := Piece{Name: name, Format: cmp.Or(byContent(formats, data), bySuffix(formats, name), formats[0]), Data: data}
	switch {
	case p.Format == Binary && (formats[0] != Text || Binary.Recognise(data) || !mayBeModuleText(data)):
		return p, nil
	case p.Format == Binary: // a command that prefers text takes it under any name
		p.Format = Text
	case Binary.Recognise(data):
		return refuse("this is a SPIR-V binary, not text; use --deserialize to read it")
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return Piece{}, fmt.Errorf("%s: %w", name, err)
	}
	p.Source, p.End = diag.TextSource(name, unsafe.String(unsafe.SliceData(text), len(text))), len(text)
	return p, nil
}

// mayBeModuleText tells a misnamed text from an empty or damaged binary.
func mayBeModuleText(data []byte) bool {
	text, _ := textfile.Decode(data)
	return len(bytes.TrimSpace(text)) > 0 && bytes.IndexByte(text, 0) < 0
}

// foreignKind names the files that are met in place of a module, by how they begin.
func foreignKind(data []byte) string {
	for _, kind := range [...]struct{ start, what string }{
		{"ML\xefR", "MLIR bytecode, which is not supported; print it as text with mlir-opt"},
		{"version https://git-lfs.", "a Git LFS pointer, not the file that it stands for; fetch that with 'git lfs pull'"},
		{"DXBC", "a DirectX shader, not SPIR-V; compile it with 'dxc -spirv'"},
		{"BC\xc0\xde", "LLVM bitcode, not SPIR-V"},
		{"\x7fELF", "an ELF file, not SPIR-V"},
		{"\x1f\x8b", "a gzip file; unpack it first"},
		{"#version ", "GLSL source, not SPIR-V; compile it first"},
	} {
		if bytes.HasPrefix(data, []byte(kind.start)) {
			return kind.what
		}
	}
	return ""
}

// split cuts a text at each marker that is neither inside a string nor the start of a longer rule.
func (p Piece) split(marker string) []Piece {
	if marker == "" || p.Format != Text {
		return []Piece{p}
	}
	var parts []Piece
	text := p.Source.Text()
	for at := p.Start; ; {
		found := strings.Index(text[at:p.End], marker)
		if found < 0 {
			return append(parts, p)
		}
		found += at
		at = found + len(marker)
		lineStart := p.Start + strings.LastIndexByte(text[p.Start:found], '\n') + 1
		if !endsInString(text[lineStart:found]) && !strings.HasPrefix(text[at:], "-") {
			part := p
			part.End, p.Start = found, at
			parts = append(parts, part)
		} else if length := strings.IndexByte(text[at:p.End], '\n'); length >= 0 {
			at += length
		} else {
			at = p.End
		}
	}
}

func endsInString(line string) bool {
	inside := false
	for i := 0; i < len(line); i++ {
		switch line[i] {
		case '\\':
			i++
		case '"':
			inside = !inside
		}
	}
	return inside
}
