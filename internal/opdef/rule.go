package opdef

import (
	"fmt"

	"github.com/spvir/spvir/ir"
)

// A Rule checks one op. The verifier puts "'spirv.Name' op " before the message of any
// error but a *Fault.
type Rule func(op *ir.Op, scope *Scope) error

// A Scope is what surrounds the op that is being checked.
type Scope struct {
	Context  *ir.Context
	Function *ir.Op            // the nearest function-like op, or nil
	Symbols  map[string]*ir.Op // those of the nearest symbol table
	// FromBinary lets a rule refuse what MLIR's tests want accepted in text, although it is invalid.
	FromBinary bool
}

// A Fault is an error with its whole message, and perhaps about another op.
type Fault struct {
	At      *ir.Op // nil for the op that is being checked
	Message string
	Note    string
	NoteAt  *ir.Op
}

func (f *Fault) Error() string { return f.Message }

// Faultf returns an error at an op, whose message does not begin with the op's name.
func Faultf(at *ir.Op, format string, args ...any) *Fault {
	return &Fault{At: at, Message: fmt.Sprintf(format, args...)}
}

// All returns the rule that checks each of rules in turn; nil ones are skipped.
func All(rules ...Rule) Rule {
	return func(op *ir.Op, scope *Scope) error {
		for _, rule := range rules {
			if rule == nil {
				continue
			}
			if err := rule(op, scope); err != nil {
				return err
			}
		}
		return nil
	}
}

// OpFault is an error at any op, whose message begins with its name.
func OpFault(at *ir.Op, format string, args ...any) *Fault {
	return Faultf(at, "'%s' op "+format, append([]any{at.Name()}, args...)...)
}
