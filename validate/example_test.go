package validate_test

import (
	"fmt"
	"log"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/spvasm"
	"github.com/spvir/spvir/validate"
)

// A module can be valid SPIR-V, and still not one that Vulkan takes.
func Example() {
	binary, err := spvasm.Assemble("pixel.spvasm", `
OpCapability Shader
OpCapability Linkage
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main"
OpExecutionMode %main OriginUpperLeft
%void = OpTypeVoid
%signature = OpTypeFunction %void
%main = OpFunction %void None %signature
%entry = OpLabel
OpReturn
OpFunctionEnd`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("universal:", validate.Binary("pixel.spv", binary))
	for _, d := range diag.ListOf(validate.Options{Env: validate.Vulkan1_3}.Binary("pixel.spv", binary)) {
		fmt.Println("Vulkan:", d.Position())
	}
	// Output:
	// universal: <nil>
	// Vulkan: pixel.spv: word 7
}
