package grammar

import "github.com/spvir/spvir/textir/internal/scan"

// An Enclosed is what follows "loc", or the name of a location.
type Enclosed struct {
	Location *Location `parser:"'(' @@"`
	Closed   bool      `parser:"@')'"`
}

type Location struct {
	CallSite *CallSite  `parser:"'callsite' @@ |"`
	Fused    *Fused     `parser:"'fused' @@ |"`
	Atom     scan.Token `parser:"@Atom"`
	Named    *Enclosed  `parser:"@@?"`
}

type CallSite struct {
	Callee *Location `parser:"'(' @@"`
	Caller *Location `parser:"'at' @@"`
	Closed bool      `parser:"@')'"`
}

type Fused struct {
	Metadata *Attr       `parser:"('<' @@ '>')?"`
	Opened   bool        `parser:"@'['"`
	Parts    []*Location `parser:"(@@ (',' @@)*)?"`
	Closed   bool        `parser:"@']'"`
}

// isKeyword reports whether the grammar asks for an atom by its text.
func isKeyword(text string) bool {
	return text == "callsite" || text == "fused" || text == "at"
}
