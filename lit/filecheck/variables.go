package filecheck

import (
	"fmt"
	"math/big"
	"strings"
)

// A value is a number or, where that is nil, a text.
type value struct {
	text   string
	number *big.Int
}

type variables struct {
	local  map[string]value
	global map[string]value // named $NAME
}

func newVariables() *variables { return &variables{map[string]value{}, map[string]value{}} }

func (v *variables) table(name string) map[string]value {
	if strings.HasPrefix(name, "$") {
		return v.global
	}
	return v.local
}

func (v *variables) set(name string, to value) { v.table(name)[name] = to }

func (v *variables) get(name string) (value, error) {
	found, ok := v.table(name)[name]
	if !ok {
		return found, fmt.Errorf("undefined variable: %s", name)
	}
	return found, nil
}

func (v *variables) forgetLocal() { v.local = map[string]value{} }

// nameLength returns the length of the variable name that s starts with.
func nameLength(s string) int {
	bare := strings.TrimPrefix(s, "$")
	n := runLength(bare, isNameByte)
	if n == 0 || isDigit(bare[0]) {
		return 0
	}
	return n + len(s) - len(bare)
}

func isName(s string) bool { return s != "" && nameLength(s) == len(s) }
