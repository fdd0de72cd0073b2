// Package test holds the tests of the whole toolchain: lit files in its folders, goldens
// in testdata, and properties of round trips.
package test

import (
	"testing"

	"github.com/spvir/spvir/lit"
	"github.com/spvir/spvir/tool"
)

func TestLit(t *testing.T) { lit.Test(t, ".", lit.Config{Tools: tool.Standard()}) }

// The walk-through ends in one of these.
func TestLitExamples(t *testing.T) { lit.Test(t, "../examples", lit.Config{Tools: tool.Standard()}) }
