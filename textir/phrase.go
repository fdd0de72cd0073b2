package textir

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/spec"
)

// A phrasebook holds what the goroutines that read one text share.
type phrasebook struct {
	ctx               *ir.Context
	source            *diag.Source
	text              string // the source up to the end of the chunk
	start             int
	allowUnregistered bool
}

func newPhrasebook(ctx *ir.Context, source *diag.Source, start, end int, allowUnregistered bool) *phrasebook {
	return &phrasebook{ctx: ctx, source: source, text: source.Text()[:end], start: start, allowUnregistered: allowUnregistered}
}

// phrases reads types, attributes, locations and signatures, for one goroutine.
type phrases struct {
	lexer.Scanner
	*phrasebook
}

func (b *phrasebook) newPhrases() *phrases {
	return &phrases{Scanner: lexer.New(b.text, b.start), phrasebook: b}
}

type argument struct {
	name       string // as written, with its %; "" in a declaration and for a result
	offset     int
	typ        *ir.Type
	attrs, loc *ir.Attr // nil if not written
}

type signature struct {
	arguments, results []argument
	typ                *ir.Type
}

func (p *phrases) readType() *ir.Type                  { panic("not written yet") }
func (p *phrases) atType() bool                        { panic("not written yet") }
func (p *phrases) readAttr(expected *ir.Type) *ir.Attr { panic("not written yet") }
func (p *phrases) readDict() *ir.Attr                  { panic("not written yet") }
func (p *phrases) readEnum(kind spec.Kind) *ir.Attr    { panic("not written yet") }
func (p *phrases) readLocation() *ir.Attr              { panic("not written yet") }
func (p *phrases) readSignature() signature            { panic("not written yet") }
func (p *phrases) readModuleHeader() []ir.NamedAttr    { panic("not written yet") }
func (p *phrases) readAlias()                          { panic("not written yet") }
func (p *phrases) finishAliases()                      { panic("not written yet") }
func enumerantHint(kind spec.Kind, text string) string { panic("not written yet") }
