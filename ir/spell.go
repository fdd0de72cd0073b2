package ir

import "fmt"

// String returns the spelling of t.
func (t *Type) String() string { return fmt.Sprint("type", t.id, t.spelling.Load()) }

// String returns the spelling of a.
func (a *Attr) String() string { return fmt.Sprint("attr", a.id) }
