// Package private lets an exported struct have fields for this module alone, which are no promise.
package private

// Fields is embedded under an unexported alias. T is a struct with exported fields.
type Fields[T any] struct{ fields T }

func (f *Fields[T]) private() *T { return &f.fields }

// Of returns the fields of a struct that embeds [Fields].
func Of[T any](holder interface{ private() *T }) *T { return holder.private() }
