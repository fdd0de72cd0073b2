// Package version tells which version of the module a command was built from.
package version

import "runtime/debug"

// String returns the module's version, or "(devel)" where the build recorded none.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
