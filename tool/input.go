package tool

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/textfile"
	"github.com/spvir/spvir/internal/cli/infile"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A piece is what one conversion takes: a binary, a text file, or one part of a text file.
type piece struct {
	name       string
	data       []byte       // of a binary
	source     *diag.Source // of a text
	start, end int
}

// readInput returns the name to show for an input, and its content, which holds until release.
func (v *invocation) readInput(name string) (shown string, data []byte, release func(), err error) {
	if name == standardIO {
		data, err = infile.Read(v.stdin)
		name, release = "<stdin>", func() {}
	} else {
		data, release, err = infile.Open(v.path(name))
	}
	if errors.Is(err, infile.ErrTooLarge) {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return name, data, release, err
}

func isBinary(data []byte) bool {
	return len(data) >= 4 && (binary.LittleEndian.Uint32(data) == spec.Magic || binary.BigEndian.Uint32(data) == spec.Magic)
}

// textPiece returns a whole text file. It keeps data, which must not change.
func textPiece(name string, data []byte) (piece, error) {
	if isBinary(data) {
		return piece{}, diag.BinarySource(name, func(int) string { return "" }).
			Errorf(diag.At(0), "this is a SPIR-V binary, not text; use --deserialize to read it")
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return piece{}, fmt.Errorf("%s: %w", name, err)
	}
	return piece{name: name, source: diag.TextSource(name, unsafe.String(unsafe.SliceData(text), len(text))), end: len(text)}, nil
}

func (p piece) text() string { return p.source.Text()[p.start:p.end] }

// split cuts a text at each marker that is neither inside a string nor the start of a longer rule.
func (p piece) split(marker string) []piece {
	if marker == "" || p.source == nil {
		return []piece{p}
	}
	var parts []piece
	text := p.source.Text()
	for at := p.start; ; {
		found := strings.Index(text[at:p.end], marker)
		if found < 0 {
			return append(parts, p)
		}
		found += at
		at = found + len(marker)
		lineStart := p.start + strings.LastIndexByte(text[p.start:found], '\n') + 1
		if !endsInString(text[lineStart:found]) && !strings.HasPrefix(text[at:], "-") {
			part := p
			part.end, p.start = found, at
			parts = append(parts, part)
		} else if length := strings.IndexByte(text[at:p.end], '\n'); length >= 0 {
			at += length
		} else {
			at = p.end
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

// readText reads a piece of text, and tells Khronos's assembly from a mere mistake.
func (v *invocation) readText(p piece) (*ir.Module, error) {
	m, err := v.read.Read(p.source, p.start, p.end)
	if err != nil {
		if offset, found := textfile.FindAssembly(p.text()); found {
			return nil, p.source.Errorf(diag.At(p.start+offset),
				"this is Khronos's SPIR-V assembly, not MLIR text; assemble it with spirv-as, then use --deserialize")
		}
	}
	return m, err
}
