package filecheck

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/base/limit"
)

// A numericBlock is [[#FORMAT,NAME: == VALUE]]. Each part is optional.
type numericBlock struct {
	format format
	name   string
	value  expression
}

// parseNumeric reads the text after "[[#", for the given line of the check file.
func (p *parser) parseNumeric(text string, line int) (block numericBlock, err error) {
	if spec, rest, ok := strings.Cut(text, ","); ok && !strings.Contains(spec, "(") {
		if block.format, err = parseFormat(spec); err != nil {
			return block, err
		}
		text = rest
	}
	name, value, defines := strings.Cut(text, ":")
	if !defines {
		value = text
	}
	e := expressionParser{parser: p, rest: value, line: line}
	if constrained := e.eat("=="); constrained || !e.atEnd() {
		if block.value, err = e.sum(); err != nil {
			return block, err
		}
		if !e.atEnd() {
			return block, fmt.Errorf("unexpected '%s' in numeric expression", e.rest)
		}
	}
	if block.format.verb == 0 {
		if e.formatsConflict {
			return block, errors.New("implicit format conflict between variables, need an explicit format specifier")
		}
		block.format = cmp.Or(e.format, format{verb: 'u', precision: block.format.precision})
	}
	if defines {
		block.name = strings.Trim(name, blanks)
		err = p.declareNumber(block.name, numberDeclaration{block.format, line})
	}
	return block, err
}

func (p *parser) declareNumber(name string, declaration numberDeclaration) error {
	switch earlier, known := p.numbers[name]; {
	case !isName(name):
		return fmt.Errorf("invalid name '%s' in numeric variable definition", name)
	case p.stringNames[name]:
		return fmt.Errorf("string variable with name '%s' already exists", name)
	case !known:
		p.numbers[name] = declaration
	case earlier.format != declaration.format:
		return errors.New("format different from previous variable definition")
	}
	return nil
}

type expressionParser struct {
	*parser
	rest     string
	line     int
	operands int

	format          format // of the variables used
	formatsConflict bool
}

func (e *expressionParser) atEnd() bool {
	e.rest = strings.TrimLeft(e.rest, blanks)
	return e.rest == ""
}

func (e *expressionParser) eat(token string) (ok bool) {
	e.rest, ok = strings.CutPrefix(strings.TrimLeft(e.rest, blanks), token)
	return ok
}

func (e *expressionParser) sum() (expression, error) {
	left, err := e.operand()
	for err == nil {
		o := operation{function: add, left: left}
		if e.eat("-") {
			o.function = sub
		} else if !e.eat("+") {
			break
		}
		o.right, err = e.operand()
		left = o
	}
	return left, err
}

func (e *expressionParser) sumUpTo(closer string) (expression, error) {
	sum, err := e.sum()
	if err == nil && !e.eat(closer) {
		return nil, fmt.Errorf("missing '%s' in numeric expression", closer)
	}
	return sum, err
}

func (e *expressionParser) operand() (expression, error) {
	if e.operands++; e.operands > limit.CheckOperands {
		return nil, fmt.Errorf("numeric expression has more than %d operands", limit.CheckOperands)
	}
	if e.eat("(") {
		return e.sumUpTo(")")
	}
	if e.eat("@LINE") {
		e.useFormat(format{verb: 'u'})
		if e.line == 0 {
			return numberVariable("@LINE"), nil // which is never defined
		}
		return constant{big.NewInt(int64(e.line))}, nil
	}
	name := e.rest[:nameLength(e.rest)]
	e.rest = e.rest[len(name):]
	switch {
	case name == "":
		return e.number()
	case e.eat("("):
		return e.call(name)
	}
	declaration, known := e.numbers[name]
	if !known {
		declaration.format.verb = 'u'
		e.numbers[name] = declaration
	}
	if e.line != 0 && declaration.line == e.line {
		return nil, fmt.Errorf("numeric variable '%s' defined earlier in the same CHECK directive", name)
	}
	e.useFormat(declaration.format)
	return numberVariable(name), nil
}

func (e *expressionParser) useFormat(f format) {
	e.format = cmp.Or(e.format, f)
	e.formatsConflict = e.formatsConflict || e.format != f
}

func (e *expressionParser) number() (expression, error) {
	unsigned := strings.TrimPrefix(e.rest, "-")
	text := e.rest[:len(e.rest)-len(unsigned)+runLength(unsigned, isNameByte)]
	n, ok := new(big.Int).SetString(text, 0)
	if !ok || strings.ContainsAny(text, "_O") {
		return nil, fmt.Errorf("invalid operand '%s' in numeric expression", e.rest)
	}
	e.rest = e.rest[len(text):]
	return constant{n}, nil
}

func (e *expressionParser) call(name string) (expression, error) {
	i := slices.Index(functionNames, name)
	if i < 0 {
		return nil, fmt.Errorf("call to undefined function '%s'", name)
	}
	left, err := e.sumUpTo(",")
	if err != nil {
		return nil, err
	}
	right, err := e.sumUpTo(")")
	return operation{function(i), left, right}, err
}
