package filecheck

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/spvir/spvir/internal/base/limit"
)

// An expression is the value of a numeric block.
type expression interface {
	eval(*variables) (*big.Int, error)
}

type (
	constant       struct{ n *big.Int }
	numberVariable string
	operation      struct {
		function    function
		left, right expression
	}
)

type function uint8

const (
	add function = iota
	sub
	mul
	div
	minimum
	maximum
)

var functionNames = []string{"add", "sub", "mul", "div", "min", "max"}

func (c constant) eval(*variables) (*big.Int, error) { return c.n, nil }

func (name numberVariable) eval(vars *variables) (*big.Int, error) {
	v, err := vars.get(string(name))
	if err == nil && v.number == nil {
		err = fmt.Errorf("%s is a string variable; write [[%[1]s]]", name)
	}
	return v.number, err
}

func (o operation) eval(vars *variables) (*big.Int, error) {
	a, err := o.left.eval(vars)
	if err != nil {
		return nil, err
	}
	b, err := o.right.eval(vars)
	if err != nil {
		return nil, err
	}
	switch o.function {
	case add:
		return new(big.Int).Add(a, b), nil
	case sub:
		return new(big.Int).Sub(a, b), nil
	case mul:
		if a.BitLen()+b.BitLen() > limit.CheckProductBits {
			return nil, fmt.Errorf("product of more than %d bits", limit.CheckProductBits)
		}
		return new(big.Int).Mul(a, b), nil
	case div:
		if b.Sign() == 0 {
			return nil, errors.New("division by zero")
		}
		return new(big.Int).Quo(a, b), nil
	}
	if (a.Cmp(b) < 0) == (o.function == minimum) {
		return a, nil
	}
	return b, nil
}
