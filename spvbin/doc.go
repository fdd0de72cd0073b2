// Package spvbin converts between SPIR-V binaries and the IR.
//
// Begin with [Decode] and [Encode]. A valid module that goes through both comes back with
// the same meaning, names, decorations and source lines; only its ids, the order of what
// has no order, and unused types and constants may differ. The same input always gives
// the same output.
package spvbin
