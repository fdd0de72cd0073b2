package spec

import "slices"

// AttrName returns the name of the decoration's attribute in MLIR text, such as
// "descriptor_set", or "" if the decoration is unknown.
func (d Decoration) AttrName() string {
	if i, ok := slices.BinarySearch(kinds[KindDecoration].values, uint32(d)); ok {
		return decorationAttrs[i]
	}
	return ""
}

// DecorationByAttrName is the reverse of AttrName. It also takes the snake-case forms of aliases.
func DecorationByAttrName(name string) (Decoration, bool) {
	if e := findByName(KindDecoration.Enumerants(), decorationAttrNames, name); e != nil {
		return Decoration(e.Value), true
	}
	return 0, false
}
