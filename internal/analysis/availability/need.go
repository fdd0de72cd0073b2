// Package availability says which versions, capabilities and extensions a module needs.
//
// There are two views. A survey gives the specification's, as spirv-val applies it; warnings
// rest on that one. [OfOp] and [TypeLister] give MLIR 22's, which differs in places and leaves
// much out. [Deduce] starts from MLIR's and adds what the specification's still asks for.
package availability

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A Need lists alternatives, any one of which meets it. The zero Need is always met.
type Need struct {
	Since        spec.Version // this version or a later one
	Until        spec.Version // this version or an earlier one
	Capabilities []spec.Capability
	Extensions   []string
}

func anyOf(capabilities ...spec.Capability) Need { return Need{Capabilities: capabilities} }

func (n Need) alwaysMet() bool {
	return n.Since == spec.V1_0 || n.Until == spec.V1_6 ||
		n.Since == spec.VersionNone && n.Until == spec.VersionNone && len(n.Capabilities)+len(n.Extensions) == 0
}

// Remedy says how to change a module's requires so that it meets n.
func (n Need) Remedy() string {
	var ways []string
	if len(n.Capabilities) > 0 {
		ways = append(ways, "add the capability "+Join(n.Capabilities, " or "))
	}
	if len(n.Extensions) > 0 {
		ways = append(ways, "add the extension "+Join(n.Extensions, " or "))
	}
	if n.Since != spec.VersionNone {
		ways = append(ways, "raise the version to "+n.Since.String())
	}
	if n.Until != spec.VersionNone {
		ways = append(ways, "lower the version to "+n.Until.String())
	}
	return strings.Join(ways, ", or ")
}

// Join lists capabilities or extensions by name.
func Join[T spec.Capability | string](items []T, separator string) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = fmt.Sprint(item)
	}
	return strings.Join(names, separator)
}

// An Env is what a module declares or a target offers, with all that this implies.
type Env struct {
	version      spec.Version
	capabilities map[spec.Capability]bool
	extensions   map[string]bool
}

// Declared returns what a module that requires v may use.
func Declared(v ir.VCE) *Env {
	env := &Env{v.Version, map[spec.Capability]bool{}, map[string]bool{}}
	env.enable(v.Capabilities...)
	for _, extension := range v.Extensions {
		env.extensions[extension] = true
	}
	return env
}

// Offered returns what a module may require of a target that is described by v.
func Offered(v ir.VCE) *Env {
	env := Declared(v).withCoreExtensions()
	for _, capability := range v.Capabilities {
		env.enable(impliedInMLIR(capability)...)
	}
	return env
}

func (e *Env) withCoreExtensions() *Env {
	for extension, since := range coreExtensions {
		if e.version >= since {
			e.extensions[extension] = true
		}
	}
	return e
}

func (e *Env) enable(capabilities ...spec.Capability) {
	for _, capability := range capabilities {
		if !e.capabilities[capability] {
			e.capabilities[capability] = true
			e.enable(capability.Implies()...)
		}
	}
}

// Has reports whether a capability is declared or implied.
func (e *Env) Has(capability spec.Capability) bool { return e.capabilities[capability] }

func (e *Env) hasExtension(extension string) bool { return e.extensions[extension] }

// Meets reports whether e has one of the alternatives of n.
func (e *Env) Meets(n Need) bool {
	return n.alwaysMet() || n.Since != spec.VersionNone && e.version >= n.Since || n.Until != spec.VersionNone && e.version <= n.Until ||
		slices.ContainsFunc(n.Capabilities, e.Has) || slices.ContainsFunc(n.Extensions, e.hasExtension)
}

// TargetAttr is the attribute that describes a target, for the op that has it and all inside.
const TargetAttr = "spirv.target_env"

// TargetOf returns the target that is described nearest to op, if there is one.
func TargetOf(op *ir.Op) (ir.VCE, bool) {
	for ; op != nil; op = op.Parent() {
		if target, found := op.Attr(TargetAttr).Get("triple").VCE(); found {
			return target, true
		}
	}
	return ir.VCE{}, false
}

// RequiresAttr is the attribute that holds the requires of a spirv.module.
const RequiresAttr = "vce_triple"

// Requires returns what a spirv.module declares, if it does.
func Requires(module *ir.Op) (ir.VCE, bool) { return module.Attr(RequiresAttr).VCE() }
