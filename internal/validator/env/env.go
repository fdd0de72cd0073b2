// Package env lists the environments that a module can be meant for.
package env

import (
	"fmt"
	"strings"

	"github.com/spvir/spvir/spec"
)

// An Env is a client API in one version. The zero Env is SPIR-V's own rules, in any version.
type Env uint8

// The environments, each API's from the oldest on.
const (
	Universal Env = iota
	SPIRV1_0
	SPIRV1_1
	SPIRV1_2
	SPIRV1_3
	SPIRV1_4
	SPIRV1_5
	SPIRV1_6
	Vulkan1_0
	Vulkan1_1
	Vulkan1_1SPIRV1_4
	Vulkan1_2
	Vulkan1_3
	Vulkan1_4
	OpenCL1_2Embedded
	OpenCL1_2
	OpenCL2_0Embedded
	OpenCL2_0
	OpenCL2_1Embedded
	OpenCL2_1
	OpenCL2_2Embedded
	OpenCL2_2
	OpenGL4_0
	OpenGL4_1
	OpenGL4_2
	OpenGL4_3
	OpenGL4_5
)

var table = [...]struct {
	name    string
	version spec.Version
}{
	{"universal", spec.V1_6},
	{"spv1.0", spec.V1_0}, {"spv1.1", spec.V1_1}, {"spv1.2", spec.V1_2}, {"spv1.3", spec.V1_3},
	{"spv1.4", spec.V1_4}, {"spv1.5", spec.V1_5}, {"spv1.6", spec.V1_6},
	{"vulkan1.0", spec.V1_0}, {"vulkan1.1", spec.V1_3}, {"vulkan1.1spv1.4", spec.V1_4},
	{"vulkan1.2", spec.V1_5}, {"vulkan1.3", spec.V1_6}, {"vulkan1.4", spec.V1_6},
	{"opencl1.2embedded", spec.V1_0}, {"opencl1.2", spec.V1_0}, {"opencl2.0embedded", spec.V1_0}, {"opencl2.0", spec.V1_0},
	{"opencl2.1embedded", spec.V1_0}, {"opencl2.1", spec.V1_0}, {"opencl2.2embedded", spec.V1_2}, {"opencl2.2", spec.V1_2},
	{"opengl4.0", spec.V1_0}, {"opengl4.1", spec.V1_0}, {"opengl4.2", spec.V1_0}, {"opengl4.3", spec.V1_0}, {"opengl4.5", spec.V1_0},
}

// Lookup returns the environment with a name such as "vulkan1.3".
func Lookup(name string) (Env, error) {
	var names []string
	for e, row := range table {
		if row.name == name {
			return Env(e), nil
		}
		names = append(names, row.name)
	}
	return Universal, fmt.Errorf("unknown target environment %q; the known ones are %s", name, strings.Join(names[1:], ", "))
}

// String returns the name that [Lookup] takes.
func (e Env) String() string { return table[e.known()].name }

// Version returns the newest SPIR-V that the environment takes.
func (e Env) Version() spec.Version { return table[e.known()].version }

func (e Env) known() Env {
	if int(e) >= len(table) {
		return Universal
	}
	return e
}

// IsVulkan reports whether Vulkan's rules apply.
func (e Env) IsVulkan() bool { return Vulkan1_0 <= e && e <= Vulkan1_4 }

// IsOpenCL reports whether OpenCL's rules apply.
func (e Env) IsOpenCL() bool { return OpenCL1_2Embedded <= e && e <= OpenCL2_2 }

// IsEmbedded reports whether the environment is OpenCL's embedded profile.
func (e Env) IsEmbedded() bool { return strings.HasSuffix(e.String(), "embedded") }

// IsOpenGL reports whether OpenGL's rules apply.
func (e Env) IsOpenGL() bool { return OpenGL4_0 <= e && e <= OpenGL4_5 }
