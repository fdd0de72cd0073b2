package ir

// LocationKind says which form of loc(...) an [AttrLocation] is.
type LocationKind uint8

// The kinds of location, each with its methods.
const (
	LocationUnknown  LocationKind = iota
	LocationFile                  // Text (the file), LineColumn; Elems: the end of a range, if any
	LocationName                  // Text; Elems: the location that is named, if any
	LocationCallSite              // Elems: the callee and the caller
	LocationFused                 // Elems; Text is the spelling of the metadata, if any
)

// FileLocation returns the location of a source line, which a binary holds as OpLine.
// A range has its end as a further FileLocation.
func (c *Context) FileLocation(file string, line, column uint32, end ...*Attr) *Attr {
	bits := uint64(line)<<32 | uint64(column)
	return c.attr(attrKey{kind: AttrLocation, variant: uint8(LocationFile), text: file, bits: bits}, end, nil)
}

// Location returns a location of any other kind.
func (c *Context) Location(kind LocationKind, text string, parts ...*Attr) *Attr {
	return c.attr(attrKey{kind: AttrLocation, variant: uint8(kind), text: text}, parts, nil)
}

// LocationKind returns the form of a location.
func (a *Attr) LocationKind() LocationKind { return LocationKind(a.orAbsent().variant) }

// LineColumn returns the line and the column of a [LocationFile].
func (a *Attr) LineColumn() (line, column uint32) { return uint32(a.Bits() >> 32), uint32(a.Bits()) }
