package ir

import "github.com/spvir/spvir/spec"

// A VCE is a version with capabilities and extensions: what a module requires or a
// target offers. It is written #spirv.vce<v1.3, [Shader], [SPV_KHR_multiview]>.
type VCE struct {
	Version      spec.Version
	Capabilities []spec.Capability
	Extensions   []string
}

// VCEAttr returns v as an attribute.
func (c *Context) VCEAttr(v VCE) *Attr {
	var capabilities, extensions []*Attr
	for _, capability := range v.Capabilities {
		capabilities = append(capabilities, c.EnumAttr(spec.KindCapability, uint32(capability)))
	}
	for _, extension := range v.Extensions {
		extensions = append(extensions, c.StringAttr(extension))
	}
	return c.RecordAttr("vce",
		NamedAttr{"version", c.I32Attr(int64(v.Version))},
		NamedAttr{"capabilities", c.ArrayAttr(capabilities...)},
		NamedAttr{"extensions", c.ArrayAttr(extensions...)})
}

// IsRecord reports whether a is written #spirv.mnemonic<...>.
func (a *Attr) IsRecord(mnemonic string) bool { return a.Kind() == AttrRecord && a.text == mnemonic }

// VCE is the reverse of [Context.VCEAttr]; ok is false for any other attribute.
func (a *Attr) VCE() (v VCE, ok bool) {
	if !a.IsRecord("vce") {
		return v, false
	}
	v.Version = spec.Version(a.Get("version").Bits())
	for _, capability := range a.Get("capabilities").Elems() {
		v.Capabilities = append(v.Capabilities, spec.Capability(capability.Enum()))
	}
	for _, extension := range a.Get("extensions").Elems() {
		v.Extensions = append(v.Extensions, extension.Text())
	}
	return v, true
}
