package ir

// Remake returns an attribute like a, with another type, elements and entries in place of
// those that it has. Entries keep the order given.
func (c *Context) Remake(a *Attr, t *Type, elems []*Attr, entries []NamedAttr) *Attr {
	if a.kind == AttrArray {
		return c.ArrayAttr(elems...)
	}
	key := a.attrKey
	key.typ = t
	return c.attr(key, elems, entries)
}

// RedefineStruct is [Context.IdentifiedStruct], but always returns a new struct without a body.
// One that had this name and number before must no longer be used.
func (c *Context) RedefineStruct(name string, distinct int) *Type {
	s := &TypeSpec{Kind: TypeStruct, Name: name, Distinct: distinct}
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.types, string(s.appendKey(nil)))
	return c.internType(s)
}
