package extended

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// A conversion is "%%", or flags, width and precision, a vector's length, "l" for 64 bits, and a letter.
var conversion = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%%|%[-+ #0]*\d*(?:\.\d*)?(?:v(\d))?(l{0,2})([diouxXaAeEfFgGp])(l?)`)
})

// checkDebugPrintf warns of arguments that do not fit the format. That is valid, so binaries pass.
func checkDebugPrintf(c *check.Context, in *stream.Inst) {
	def := c.Def(in.ID(firstOperand))
	if shape.Expect(c, in, result, shape.Void) && def.Opcode != spec.OpString {
		c.Errorf(in, "the format of DebugPrintf must be an OpString, but %v is an %v", def, def.Opcode)
	}
	if !c.Origin.IsIR || c.Faulty(in) {
		return
	}
	format, _ := def.String(0)
	wanted := slices.DeleteFunc(conversion().FindAllStringSubmatch(format, -1), func(match []string) bool { return match[0] == "%%" })
	arguments := in.From(firstOperand + 1)
	if len(wanted) != len(arguments) {
		c.Warnf(in, "the format %.80q has %d conversions, but is given %d to print", format, len(wanted), len(arguments))
		return
	}
	for i, match := range wanted {
		if want, got := printed(match), c.TypeOf(stream.ID(arguments[i])); !want.Holds(got) {
			c.Warnf(in, "%s in the format prints %v, but argument %d is %v", match[0], want, i+1, got)
		}
	}
}

// printed returns what a conversion takes. Booleans and narrow numbers are widened for it.
func printed(match []string) shape.Shape {
	lanes, letter := match[1], match[3]
	form := func(s shape.Shape) shape.Shape {
		if lanes == "" {
			return s
		}
		return s.Vector(uint32(lanes[0] - '0'))
	}
	switch {
	case letter == "p":
		return shape.Either(shape.Pointer, shape.Int.Bits(64))
	case strings.Contains("aAeEfFgG", letter):
		return form(shape.Float)
	case match[2] != "" || match[4] != "" && letter == "u":
		return form(shape.Int.Bits(64))
	}
	return shape.Either(form(shape.Int.Bits(8, 16, 32)), form(shape.Bool))
}
